import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import Verdict
from tests.support.batches import ROOT
from tests.support.servers import Running, free_ports, wait_for
from tests.support.service import problem_of, serving

SMOOTH = "shot.motion_smoothness"


def post(http, content, name="clip.mp4", others=(), **fields):
    files = [("artefact", (name, content)), *(("files", other) for other in others)]
    return http.post("/v1/verdicts", files=files, data={"dimension": SMOOTH} | fields)


def test_the_curl_line_gives_a_verdict_that_can_be_read_back(http, clip):
    line = [
        "curl",
        "-s",
        "-F",
        f"artefact=@{clip}",
        "-F",
        f"dimension={SMOOTH}",
        f"localhost:{http.base_url.port}/v1/verdicts",
    ]
    verdict = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    assert (Verdict(**verdict).status, verdict["item_id"]) == ("scored", "clip")
    assert http.get(f"/v1/verdicts/{verdict['id']}").json() == verdict
    assert http.get(f"/v1/verdicts/{verdict['id']}/trace").json()["steps"][0]["kind"] == "measurement"
    assert http.get("/v1/verdicts", params={"dimension": SMOOTH, "limit": 1}).json()["verdicts"] == [verdict]
    assert SMOOTH in [dimension["id"] for dimension in http.get("/v1/dimensions").json()]
    assert "shots" in [tool["name"] for tool in http.get("/v1/tools").json()]
    assert f'judge_verdicts_total{{dimension="{SMOOTH}",status="scored"}}' in http.get("/metrics").text


def test_the_context_names_uploaded_files(http, judge, clip):
    context = json.dumps({"storyboard": "boards/ep1.csv", "shot": 2})
    board = ("ep1.csv", "shot,description\n1,林推门。\n2,A square slides.\n".encode())
    verdict = post(
        http, clip.read_bytes(), "../../第一镜.mp4", [board], context=context, labels='{"model": "g"}'
    ).json()
    assert (verdict["status"], verdict["item_id"], verdict["labels"]) == ("scored", "第一镜", {"model": "g"})
    assert set(judge.store.item(verdict["item"]).files) == {"第一镜.mp4", "ep1.csv"}


@pytest.mark.parametrize(
    ("change", "fields", "cause"),
    [
        (lambda whole: b"", {}, "clip.mp4 is empty"),
        (lambda whole: whole[: len(whole) // 2], {}, "clip.mp4 is cut short"),
        (lambda whole: b"Just some words.", {}, "clip.mp4 is not a picture, video or sound"),
        (bytes, {"dimension": "shot.motion_smothness"}, f"Nearest: {SMOOTH}"),
        (bytes, {"dimension": [SMOOTH, SMOOTH]}, "Give one dimension"),
        (bytes, {"prompt": "He waves."}, "prompt belongs in the field `context`"),
        (bytes, {"context": "{"}, "context.json cannot be read"),
        (bytes, {"context": "[1]"}, "must be a JSON object"),
        (bytes, {"context": '{"prompt": "\\ud800"}'}, "not Unicode"),
        (bytes, {"context": '{"duration": "long"}'}, "context.duration"),
    ],
)
def test_bad_input_gets_a_problem_that_names_the_cause(http, clip, change, fields, cause):
    assert cause in problem_of(post(http, change(clip.read_bytes()), **fields), 422)


def test_other_mistakes_get_problems_too(http):
    assert "No verdict has the id" in problem_of(http.get("/v1/verdicts/none/trace"), 404)
    assert "artefact" in problem_of(http.post("/v1/verdicts", data={"dimension": SMOOTH}), 422)
    assert "limit" in problem_of(http.get("/v1/verdicts?limit=0"), 422)
    problem_of(http.delete("/v1/verdicts"), 405)
    problem_of(http.get("/v1/nothing"), 404)


def test_a_path_or_url_in_a_request_opens_nothing(http, clip, tmp_path):
    (script := tmp_path / "script.md").write_text("LIN: A private line.")
    for place in (str(script), script.as_uri(), f"../../../..{script}", f"{http.base_url}/v1/tools"):
        assert "not among the uploaded" in problem_of(
            post(http, clip.read_bytes(), context=json.dumps({"script": place})), 422
        )
        stored = {"item": {"artefact": place}, "files": {}}
        assert "not among its `files`" in problem_of(http.post("/v1/score", json=stored), 422)
        assert "not among its `files`" in problem_of(http.post("/v1/batches", json={"items": [stored]}), 422)
        assert "not a SHA-256" in problem_of(http.post("/v1/score", json=stored | {"files": {place: place}}), 422)
    as_text = http.post("/v1/verdicts", data={"artefact": str(clip), "dimension": SMOOTH})
    assert "must be an uploaded file" in problem_of(as_text, 422)
    playlist = f"ffconcat version 1.0\nfile '{clip}'\n".encode()
    assert "is not a picture, video or sound" in problem_of(post(http, playlist), 422)


def test_it_answers_while_it_judges_and_pushes_back_when_full(scripted, boards):
    scripted.model.hold_after(0)
    with serving(scripted, waiting_requests=2) as http, ThreadPoolExecutor(6) as pool:

        def ask(board):
            return post(http, board.read_bytes(), board.name, dimension="board.clear")

        asked = [pool.submit(ask, board) for board in boards[:6]]
        wait_for(lambda: "judge_requests_judging 6" in http.get("/metrics").text, "six requests")
        assert http.get("/healthz").json()["status"] == "ok"
        assert http.get("/v1/verdicts").json()["verdicts"] == []
        refused = ask(boards[6])
        assert "Too many verdicts" in problem_of(refused, 429)
        assert int(refused.headers["retry-after"]) > 0
        scripted.model.release()
        assert [answer.result().json()["band"] for answer in asked] == [5] * 6


def test_uvicorn_runs_the_entry_and_logs_lines_of_json(tmp_path):
    (port,) = free_ports(1)
    with Running([sys.executable, "-m", "uvicorn", "server:app", "--port", port], tmp_path / "log", cwd=ROOT) as server:
        server.until_it_says("Uvicorn running")
        subprocess.run(["curl", "-s", f"localhost:{port}/v1/verdicts/none"], capture_output=True, check=True)
        event = json.loads(server.until_it_says('"request"').output.splitlines()[-1])
    assert (event["path"], event["status"], event["level"]) == ("/v1/verdicts/none", 404, "info")
