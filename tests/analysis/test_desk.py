import shutil
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from judge import Judge
from judge.analysis.desk.desk import Desk
from judge.analysis.desk.doubts import RULES, dashboard
from judge.errors import BadInput
from judge.records.rating import Mark, Opinion, Rating
from tests.support.models import RulesOnly
from tests.support.results import DIMENSION
from tests.support.servers import Postgres, postgres_programs
from tests.support.service import problem_of, serving

FROZEN = {
    "band": 2,
    "tags": ["freeze"],
    "reason": "It stops.",
    "marks": [{"start": 0.5, "end": 1, "box": [0, 0, 0.5, 0.5]}],
}


@pytest.fixture
def postgres_url():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as server:
        yield server.url


on_both_databases = pytest.mark.parametrize("own", [False, True], ids=["sqlite", "postgres"], indirect=True)


@pytest.fixture
def own(request, tmp_path, clip):
    """A judge with one verdict, and its desk."""
    url = request.getfixturevalue("postgres_url") if getattr(request, "param", None) else None
    judge = Judge(model=RulesOnly(), home=tmp_path / "home", database_url=url)
    context = {"prompt": "A square crosses.", "made_by": "acme"}
    item = {"artefact": shutil.copy(clip, tmp_path / "acme-1.mp4"), "labels": {"model": "acme"}, "context": context}
    return judge, judge.score(item, DIMENSION), Desk(judge.store, judge.files, judge.dimensions)


@on_both_databases
def test_three_raters_each_get_it_once_and_blind(own):
    _, verdict, desk = own
    assert (desk.ask([verdict]), desk.ask([verdict])) == (3, 0)
    with ThreadPoolExecutor(6) as pool:
        handed = [work for work in pool.map(desk.next, "abcdef") if work]
    assert len({work.id for work in handed}) == len(handed) == 3
    work = handed[0]
    assert "acme" not in work.model_dump_json()
    assert work.item.item["context"] == {"prompt": "A square crosses."}
    assert desk.next(f" {work.rater.upper()}") == work
    with pytest.raises(BadInput, match="another rater"):
        desk.submit(work.id, handed[1].rater, Opinion(band=5))
    rating = desk.submit(work.id, work.rater, Opinion(**FROZEN))
    assert (rating.item_id, rating.duration, desk.next(work.rater)) == ("acme-1", pytest.approx(2, abs=0.1), None)
    assert desk.ratings.rated_verdicts() == [verdict]


@on_both_databases
def test_work_that_is_sent_back_skipped_or_left_goes_to_another(own, monkeypatch):
    _, verdict, desk = own
    desk.ask([verdict], raters=1)
    rating = desk.submit(desk.next("a").id, "a", Opinion(band=5))
    assert desk.next("b") is None
    for _ in range(2):
        desk.send_back(rating.id, "lead", "The freeze is missed.")
    assert (desk.next("a"), desk.ratings.progress()["open"]) == (None, 1)
    with pytest.raises(BadInput, match="sent back"):
        desk.ratings.add([desk.rating(Opinion(band=5), "a", DIMENSION, item=verdict.item)])
    desk.skip(desk.next("b").id, "b")
    assert desk.next("b") is None
    left = desk.next("c")
    monkeypatch.setattr("judge.store.ratings.HELD_SECONDS", -1)
    assert desk.next("d").id == left.id


def test_ratings_over_http_are_held_to_the_rubric(own):
    judge, verdict, desk = own
    given = FROZEN | {"item_id": "acme-1", "dimension": DIMENSION, "rater": "a"}
    faults = {
        "needs a tag and a reason": {"tags": [], "reason": " "},
        "Nearest: freeze": {"tags": ["freze"]},
        "means no defect": {"band": 5},
        "rating.band: Input should be less": {"band": 6},
        "outside the file": {"marks": [{"start": 1, "end": 9}]},
        "box must be": {"marks": [{"box": [10, 10, 90, 90]}]},
        "no file 1": {"marks": [{"file": 1, "start": 0}]},
        "Unknown dimension": {"dimension": "nonsense"},
    }
    with serving(judge) as http:
        for message, change in faults.items():
            assert message in problem_of(http.post("/v1/ratings", json=given | change), 422)
        assert "Rating 2" in problem_of(http.post("/v1/ratings", json=[given, given | {"tags": []}]), 422)
        assert not desk.ratings.all()
        assert "/v1/ratings" in http.get("/openapi.json").json()["paths"]
        for band in (2, 3):
            assert http.post("/v1/ratings", json=given | {"band": band}).json()["item"] == verdict.item
        assert [rating["band"] for rating in http.get("/v1/ratings").json()["ratings"]] == [3]
        assert http.post("/v1/ratings/requests", json={"verdict_ids": [verdict.id]}).json()["open"] == 2
        work = http.post("/v1/ratings/work", json={"rater": "b"}).json()
        rating = http.post("/v1/ratings", json=FROZEN | {"rater": "b", "work_id": work["id"]}).json()
        assert http.post(f"/v1/ratings/{rating['id']}/send-back", json={"reviewer": "l", "why": "No."}).json()[
            "sent_back"
        ]


HABITS = {
    "too_fast": lambda rating, _: {"seconds": 3},
    "one_band": lambda rating, _: {"score": 3.0},
    "copied_reasons": lambda rating, _: {"reason": "画面中间有明显的卡顿现象"},
    "far_from_others": lambda rating, _: {"score": 1.0 if rating.band > 2 else 5.0},
    "unrelated_order": lambda rating, _: {"score": 5.0 - rating.band},
    "one_tag": lambda rating, _: {"tags": ["stutter"]},
    "thin_reasons": lambda rating, random: {"reason": random.choice(["bad", "不好", "aaaaaaaa"])},
    "no_places": lambda rating, _: {"marks": []},
    "stock_marks": lambda rating, _: {"marks": [Mark(start=0, end=5, box=(0, 0, 1, 1))]},
}


@pytest.mark.parametrize("rule", [rule.__name__ for rule in RULES])
def test_each_rule_flags_its_habit_and_spares_careful_raters(rule):
    random, given = Random(0), []
    for n in range(40):
        for rater in "abcz":
            start = random.uniform(0, 4)
            rating = Rating(
                item_id=f"i{n}",
                dimension=DIMENSION,
                rater=rater,
                duration=5,
                band=min(4, max(1, n % 4 + 1 + random.choice([-1, 0, 0, 0, 1]))),
                tags=[("freeze", "jump")[n % 2]],
                reason=f"The picture breaks at about {start:.4f} s.",
                marks=[Mark(start=start, end=start + 0.5)],
                seconds=random.uniform(20, 60),
            )
            given.append(rating.model_copy(update=HABITS[rule](rating, random)) if rater == "z" else rating)
    careless, *careful = dashboard(given).raters
    assert (careless.rater, [row.flags for row in careful]) == ("z", [[], [], []])
    assert rule in [flag.rule for flag in careless.flags]
