"""Users' text stays text, pages obey the keys, and another site gets nothing."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect
from sqlalchemy import event

from judge import Judge
from judge.hashing import file_digest
from judge.records.result import Finding, Result
from judge.records.trace import Step
from judge.records.verdict import CheckResult, Defect
from judge.store.ratings import RatingStore
from tests.support.batches import write_board
from tests.support.filling import fill_with_verdicts
from tests.support.models import RulesOnly
from tests.support.service import serving
from tests.web.made_up import record

MARKUP = "\"'><img class=made src=x>{{7*7}}"
KEY = "a-key-for-the-tests-0123456789"
PAGES = ("/", "/verdicts", "/batches", "/triage", "/board", "/chain", "/rate", "/review", "/agreement")
PAGES += ("/disagreements", "/calibration")


def test_markup_stays_text(page, site, own, clip, tmp_path):
    named, tag = (
        shutil.copy(clip, tmp_path / f"{MARKUP}.mp4"),
        next(iter(own.dimensions["shot.motion_smoothness"].tags)),
    )
    found = Result(summary=MARKUP, values={"subtitle": MARKUP}, findings=[Finding(kind=MARKUP, note=MARKUP)])
    said = Step(kind="model", sent=[{"role": "user", "content": MARKUP}], said={"content": MARKUP}, note=MARKUP)
    context = {"prompt": MARKUP, "on_screen_text": MARKUP, "dialogue": [{"speaker": MARKUP, "line": MARKUP}]}
    board = write_board(tmp_path / "board.csv", "Lin reads <img class=made src=x>")
    text = record(own, {"artefact": board}, dimension=next(iter(own.dimensions)).id, reason=MARKUP)
    verdict = record(
        own,
        {"artefact": named, "context": context, "labels": {"model": MARKUP, MARKUP: MARKUP}, "upstream": "board"},
        score=2,
        reason=MARKUP,
        defects=[Defect(tag=MARKUP, reason=MARKUP, start=0, end=1, box=(0.1, 0.1, 0.5, 0.5))],
        checks=[CheckResult(id="c", question=MARKUP, note=MARKUP)],
        steps=[Step(kind="tool", tool=MARKUP, arguments={MARKUP: MARKUP}, result=found), said],
    )
    given = {"band": 4, "tags": [tag], "reason": MARKUP, "marks": [{"start": 1, "note": MARKUP}]}
    rating = site.post("/v1/ratings", json=given | {"verdict_id": verdict.id, "rater": MARKUP}).json()
    site.post("/review/ask", data={"id": verdict.id})
    page.context.add_cookies([{"name": "judge_rater", "value": "r2", "url": str(site.base_url)}])
    one_file = site.get(f"/verdicts/{verdict.id}/download").text
    assert "<img class=made" not in one_file
    assert "&lt;img class=made" in one_file
    own_pages = (f"/verdicts/{verdict.id}", f"/compare?id={verdict.id}&id={text.id}", f"/review/{rating['id']}")
    for address in (*(path for path in PAGES if path not in ("/batches", "/calibration")), *own_pages):
        assert page.goto(f"{site.base_url}{address}").status == 200, address
        assert page.locator("img.made").count() == 0, address
        assert MARKUP in page.locator("main").text_content(), address


def test_pages_obey_the_keys(page, tmp_path, clip):
    judge = Judge(model=RulesOnly(), home=tmp_path / "home", api_keys=[KEY])
    verdict = record(judge, {"artefact": clip}, reason="It is even.")
    private = (f"/verdicts/{verdict.id}", f"/verdicts/{verdict.id}/download", f"/items/{verdict.item}/thumbnail")
    with serving(judge, worker=False) as http:
        for address in (*PAGES, *private, f"/media/{file_digest(clip)}/video"):
            assert http.get(address).status_code == 401, address
            assert http.get(address, headers={"Authorization": f"Bearer {KEY}"}).status_code == 200, address
        assert http.put("/v1/files/", content=b"x").status_code == 401

        assert page.goto(f"{http.base_url}{private[0]}").status == 401
        for key, words in (("wrong", "not one of its keys"), (KEY, "It is even.")):
            page.get_by_label("API key").fill(key)
            page.get_by_role("button", name="Sign in").click()
            expect(page.locator("main")).to_contain_text(words)
        expect(page.locator("video")).to_have_js_property("readyState", 4)
        assert page.evaluate("document.cookie") == ""
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_label("API key")).to_be_visible()
        assert page.goto(str(http.base_url)).status == 401

        for elsewhere in ("//other.invalid", "/\\other.invalid", "https://other.invalid", "/\t/other.invalid"):
            assert http.post("/login", data={"key": KEY, "then": elsewhere}).headers["location"] == "/"


def test_another_site_can_neither_post_nor_read(page, site, own, clip, tmp_path):
    verdict = record(own, {"artefact": clip})
    (tmp_path / "index.html").write_text(
        f"<img src='{site.base_url}/media/{file_digest(clip)}/still'>"
        f"<form method=post action='{site.base_url}/review/ask'><button name=id value={verdict.id}>Go</button></form>"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as other:
        threading.Thread(target=other.serve_forever, args=(0.02,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}")
        other.shutdown()
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 0
    assert page.evaluate("url => fetch(url).then(r => r.text(), () => null)", f"{site.base_url}/verdicts") is None
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("another site")
    assert RatingStore(own.store.database).progress()["open"] == 0


def test_a_list_does_no_more_work_as_verdicts_grow(site, own):
    """Counts SQLite's own instructions, which no load on the machine moves."""
    steps = []
    event.listen(own.store.engine, "checkout", lambda raw, *_: raw.set_progress_handler(lambda: steps.append(1), 10))

    def work():
        steps.clear()
        for query in ("", "?band=3", "?dimension=shot.d0&status=error", "?model=m1&band=5", "?item_id=i7&band="):
            assert site.get(f"/verdicts{query}").status_code == 200
        assert site.get("/").status_code == 200
        return len(steps)

    fill_with_verdicts(own.store, 300)
    few = work()
    fill_with_verdicts(own.store, 6000, first=300)
    assert 0 < work() <= few * 1.1
