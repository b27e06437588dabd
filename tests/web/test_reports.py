"""The pages of batches and analyses show what the commands work out."""

import re
from io import BytesIO

import numpy as np
from openpyxl import load_workbook
from scipy.stats import spearmanr

from judge import Judge
from judge.analysis.calibration import Calibration
from judge.hashing import file_digest
from judge.records.verdict import Defect
from judge.store.ratings import RatingStore
from tests.support.batches import RUBRICS, Scripted, write_board
from tests.support.results import DIMENSION, ratings
from tests.support.servers import wait_for
from tests.support.service import serving
from tests.web.made_up import record


def words_of(response, status=200):
    assert response.status_code == status, response.text
    assert "default-src 'none'" in response.headers["content-security-policy"]
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def study(own, clip):
    """Two generators a band apart on 12 dramas, and people who are stricter than the judge."""
    random, scores = np.random.default_rng(0), {}
    for drama in range(12):
        for model, level in (("good", 4.0), ("poor", 3.0)):
            name, score = f"{model}{drama}", round(level + random.uniform(-0.5, 0.5), 2)
            record(own, {"id": name, "artefact": clip, "labels": {"model": model, "drama": drama}}, score)
            scores[name] = score, round(score - 1.2 + random.uniform(-0.3, 0.3), 2)
    return scores


def test_agreement_and_calibration_from_the_desk_or_a_sheet(site, own, clip):
    scores = study(own, clip)
    expected = f"{spearmanr(*zip(*scores.values(), strict=True)).statistic:.2f}"
    assert "Nobody has rated anything yet" in words_of(site.get("/agreement"))

    sheet = "item;question;rater;score\n" + "".join(f"{n};jerkiness;r1;{6 - s[1]}\n" for n, s in scores.items())
    address = site.post("/agreement/sheet", files={"file": ("评分.csv", sheet)}).headers["location"]
    assert "jerkiness" in words_of(site.get(address))
    mapped = words_of(site.get(f"{address}&question=jerkiness&stands_for={DIMENSION}&scale=&reverse=on"))
    assert f" {expected} " in mapped

    RatingStore(own.store.database).add(r for name, s in scores.items() for r in ratings(name, s[1], s[1] + 0.1))
    assert f" {expected} " in words_of(response := site.get("/agreement"))
    assert 'class="dot"' in response.text
    assert 'class="curve"' in site.get("/calibration").text
    assert Calibration.model_validate_json(site.get("/calibration.json").text).corrections[0].gain > 0.5
    gaps = [float(gap) for gap in re.findall(r"Gap \+(\S+)", words_of(site.get("/disagreements?cause=no_place")))]
    assert len(gaps) == 10
    assert gaps == sorted(gaps, reverse=True)
    assert "No such disagreement" in words_of(site.get("/disagreements?cause=never_looked"))
    assert "r1 24" in words_of(site.get("/review"))


def test_board_and_chain(site, own, clip):
    assert "no results yet" in words_of(site.get("/board"))
    study(own, clip)
    assert re.search(r" 1 good .* 2 poor ", words_of(response := site.get("/board")))
    assert 'class="range"' in response.text
    assert "drama 11" in words_of(site.get("/board?slice=drama&over=item"))
    assert "Unknown label" in words_of(site.get("/board?by=studio"))
    assert "No item names its `upstream` items" in words_of(site.get("/chain"))


def test_triage_with_its_sheet_and_markers(site, own, clip):
    defect = Defect(tag="freeze", reason="画面停住了。", severity="major", start=0.5, end=1.5)
    record(own, {"id": "fine", "artefact": clip}, 5)
    record(own, {"id": "镜头2", "artefact": clip}, 2, defects=[defect])
    assert re.search("镜头2 shot regenerate 2 .*画面停住了.* fine shot keep 5", words_of(site.get("/triage")))
    assert "镜头2" not in words_of(site.get("/triage?action=keep"))
    assert "镜头2 shot keep" in words_of(site.get("/triage?line=2&required="))
    assert "Unknown dimension" in words_of(site.get("/triage?required=nothing"))
    rows = list(load_workbook(BytesIO(site.get("/triage.xlsx").content)).active.values)
    assert [row[:2] for row in rows[1:]] == [("镜头2", "regenerate"), ("fine", "keep")]
    assert "00:00:00,500 --> 00:00:01,500" in site.get("/triage.srt?item_id=镜头2").text
    assert "fine shot review – " in words_of(site.get("/triage?required=shot.av_sync")), "Its 5 is another dimension's."


def test_a_batch_is_followed_cancelled_resumed_and_put_up_for_rating(tmp_path):
    judge = Judge(model=Scripted(tmp_path), home=tmp_path / "home", rubrics=RUBRICS)
    board = write_board(tmp_path / "i0.csv", "Lin opens the door.")
    item = {"item": {"artefact": "i0.csv"}, "files": {"i0.csv": file_digest(board)}}
    with serving(judge, worker=False) as http:
        assert http.put("/v1/files/", content=board.read_bytes()).json() == {"sha256": file_digest(board)}
        batch = http.post("/v1/batches", json={"items": [item], "dimensions": ["board.*"], "name": "第1集"}).json()[
            "id"
        ]
        assert "No live worker" in words_of(http.get(f"/batches/{batch}"))
        assert "Items missing here: 1 of 1" in words_of(http.get("/triage"))
        assert "第1集 cancelled" in words_of(http.post(f"/batches/{batch}/cancel", follow_redirects=True))
        assert "第1集" not in words_of(http.get("/batches?status=running"))
    with serving(judge) as http:
        http.post(f"/batches/{batch}/resume", data={"max_cost": ""})
        wait_for(lambda: "第1集 done" in words_of(http.get(f"/batches/{batch}")), "the batch")
        assert http.get(f"/batches/{batch}").text.count('href="/verdicts/') == 2
        asked = http.post("/review/ask", data={"batch": batch, "dimension": "", "raters": 2}, follow_redirects=True)
        assert "Waiting 4" in words_of(asked)


def test_a_bad_address_gets_a_page_that_says_why(site):
    for address, status, words in (
        ("/verdicts/nothing", 404, "No verdict has the id"),
        ("/verdicts?band=9", 422, "band"),
        ("/compare?id=a", 422, "Tick two"),
        ("/board?batch=nothing", 404, "No batch has the id"),
        ("/nowhere", 404, "Not Found"),
    ):
        assert words in words_of(site.get(address), status)
    assert site.get("/v1/verdicts/nothing").headers["content-type"] == "application/problem+json"
