"""What people do with the pages, in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from judge.media.writing import write_video
from judge.records.trace import Step
from judge.records.verdict import Defect
from judge.store.ratings import RatingStore
from tests.support.batches import write_board
from tests.support.cli import run_judge
from tests.support.media import moving_clip, moving_frames
from tests.web.made_up import record

SMOOTHNESS = "shot.motion_smoothness"


def player_time(page):
    expect(page.locator("video")).to_have_js_property("readyState", 4)
    expect(page.locator("video")).to_have_js_property("seeking", False)
    return page.locator("video").evaluate("video => video.currentTime")


def drag(page, selector, start, end):
    area = page.locator(selector).bounding_box()
    points = [(area["x"] + x * area["width"], area["y"] + y * area["height"]) for x, y in (start, end)]
    page.mouse.move(*points[0])
    page.mouse.down()
    page.mouse.move(*points[1], steps=3)
    page.mouse.up()


def start_rating(page, site, name):
    page.goto(f"{site.base_url}/rate")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start").click()
    page.wait_for_selector("#rating")
    page.wait_for_load_state()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_upload_verdict_rating_and_disagreement(page, site, own, tmp_path):
    frames = list(moving_frames(seconds=4))
    frozen = [(second, frames[24][1] if 1 <= second < 2 else pixels) for second, pixels in frames]
    clip = write_video(tmp_path / "secretgen_镜头1.mp4", frozen, fps=24)

    page.goto(str(site.base_url))
    page.set_input_files("[name=artefact]", clip)
    page.get_by_role("textbox", name="Prompt").fill("A square slides across the set.")
    page.get_by_role("button", name="None").click()
    page.check(f"[value='{SMOOTHNESS}']")
    page.get_by_role("button", name="Judge").click()
    page.locator("#results a").click()

    (verdict,) = own.store.page().verdicts
    assert verdict.defects[0].start == pytest.approx(1, abs=0.1)
    expect(page.locator(".bands [aria-current] .band")).to_have_text(str(verdict.band))
    expect(page.locator(".trace")).to_contain_text("optical_flow")
    assert player_time(page) == 0
    page.locator(".defect").first.click()
    assert player_time(page) == pytest.approx(verdict.defects[0].start, abs=0.01)

    page.get_by_role("button", name="Put up for rating").click()
    expect(page.get_by_role("status")).to_contain_text("3")
    start_rating(page, site, "Rater 1")
    for hidden in ("secretgen", verdict.id, verdict.item, verdict.defects[0].reason, "/verdicts"):
        assert hidden not in page.content()
    player_time(page)
    drag(page, ".person .track", (0.75, 0.5), (0.9, 0.5))
    drag(page, ".overlay", (0.2, 0.3), (0.6, 0.8))
    press(page, "1 Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("needs a tag and a reason")
    press(page, "q /")
    page.keyboard.type("It sticks near the end, 1 time.")
    press(page, "Control+Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing is left to rate")

    (rating,) = RatingStore(own.store.database).all()
    (mark,) = rating.marks
    assert (rating.band, rating.reason) == (1, "It sticks near the end, 1 time.")
    assert [mark.tag] == rating.tags == [next(iter(own.dimensions[SMOOTHNESS].tags))]
    assert (mark.start, mark.end, *mark.box) == pytest.approx((3, 3.6, 0.2, 0.3, 0.6, 0.8), abs=0.02)

    page.goto(f"{site.base_url}/disagreements")
    expect(page.locator(".disagreement")).to_contain_text("The judge looked and missed it")
    expect(page.locator(".lane.judge .span")).to_have_count(len(verdict.defects))
    page.locator(".lane.person .span").click()
    assert player_time(page) == pytest.approx(mark.start, abs=0.01)
    expect(page.locator(".box.person")).to_be_visible()

    page.goto(f"{site.base_url}/review/{rating.id}")
    page.get_by_label("Reviewer").fill("Reviewer 1")
    page.get_by_label("Why").fill("Nothing sticks there.")
    page.get_by_role("button", name="Send back").click()
    expect(page.locator(".notice").first).to_contain_text("Sent back by reviewer 1")
    assert RatingStore(own.store.database).progress()["open"] == 3


def test_rating_an_episode_and_a_storyboard_by_keyboard_alone(page, site, own, clip, tmp_path):
    second = moving_clip(tmp_path / "second.mp4", seconds=3, size=(180, 320))
    first_of = {dimension.stage: dimension.id for dimension in own.dimensions}
    episode = record(own, {"artefact": [clip, second]}, dimension=first_of["episode"])
    board = record(own, {"artefact": write_board(tmp_path / "b.csv", "林推开门。")}, dimension=first_of["storyboard"])
    site.post("/review/ask", data={"id": episode.id})
    start_rating(page, site, "r1")
    press(page, "] Shift+ArrowRight i b ArrowRight Shift+ArrowDown Enter Shift+ArrowRight o 2 w Enter /")
    page.keyboard.type("b is wrong")
    site.post("/review/ask", data={"id": board.id})
    with page.expect_navigation():
        press(page, "Control+Enter")
    press(page, "ArrowDown ArrowDown b 3 q /")
    page.keyboard.insert_text("第二镜多余。")
    with page.expect_navigation():
        press(page, "Control+Enter")

    (of_episode,), (of_board,) = (rating.marks for rating in RatingStore(own.store.database).all())
    assert (of_episode.file, of_episode.start, of_episode.end) == (1, 1, 2)
    assert of_episode.box == (0.37, 0.35, 0.67, 0.67)
    assert (of_board.shot, of_board.box, of_board.start) == (2, None, None)


def test_a_bad_upload_is_explained(page, site, tmp_path):
    (tmp_path / "broken.mp4").write_text("not a video")
    page.goto(str(site.base_url))
    page.set_input_files("[name=artefact]", tmp_path / "broken.mp4")
    page.get_by_role("button", name="Judge").click()
    expect(page.get_by_role("alert")).to_have_text("broken.mp4 is not a picture, video or sound.")
    expect(page.get_by_role("button", name="Judge")).to_be_enabled()


def test_the_page_as_one_file_plays_without_a_service(page, own, clip, tmp_path):
    shown = own.lab.run(own.plan(clip)[0], "shot", "frame", {"at": 1.0})
    sent = [{"role": "user", "content": [{"type": "picture", "sha256": shown.result.images[0].sha256}]}]
    asked = Step(kind="model", round=1, sent=sent, said={"content": "</script>Seen."}, cost_usd=0.0123)
    defect = Defect(tag="freeze", reason="It stops.", start=1.25, end=1.5, box=(0.1, 0.2, 0.5, 0.9), evidence=[1])
    verdict = record(own, {"artefact": clip}, defects=[defect], steps=[shown, asked])
    environment = os.environ | {"JUDGE_HOME": str(own.settings.home)}
    written = run_judge("trace", verdict.id, "--html", cwd=tmp_path, env=environment).stdout.strip()

    asked_for = []
    page.on("request", lambda request: asked_for.append(request.url))
    page.goto((tmp_path / written).as_uri())
    page.locator(".defect").click()
    assert player_time(page) == pytest.approx(1.25, abs=0.01)
    expect(page.locator(".box")).to_be_visible()
    expect(page.locator(".trace")).to_contain_text("$0.0123")
    for picture in page.locator(".trace img").all():
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    assert page.locator(".trace img").count() == 2
    assert [url for url in asked_for if not url.startswith("data:")] == [page.url]
