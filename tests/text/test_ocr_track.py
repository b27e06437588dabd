from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from judge.analysis.probe.lettering import Sign, overlaid
from judge.items.item import Item
from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.support.media import moving_frames, texture

EXAMPLES = Path(__file__).parents[2] / "examples"
SHOT, EPISODE = "shot.text_consistency", "episode.text_consistency"
SIGN = Sign((0.5, 0.25), 0.1, 3.0, (0.01, 0.0), 0.0, ("#fff3d6", "#8f1710"))


def clip(path, paint, seconds=2.0, seed=0):
    frames = moving_frames(seconds, 12, (480, 270), seed)
    return write_video(path, ((t, np.ascontiguousarray(paint(pixels, t))) for t, pixels in frames), fps=12)


def showing(path, text, seed=0):
    return clip(path, lambda pixels, t: SIGN.on(pixels, text, t), 1.0, seed)


def verdict(judge, item, dimension=SHOT):
    return judge.score_all(item, [dimension])[0]


def asking(artefact, *texts):
    return {"artefact": artefact, "context": {"on_screen_text": list(texts)}}


def test_the_clean_example_gets_five(judge):
    assert verdict(judge, Item.load(EXAMPLES / "clean.yaml")).band == 5


def test_the_flawed_examples_sign_is_caught_once_and_on_its_frame(judge):
    found = verdict(judge, Item.load(EXAMPLES / "flawed.yaml"))
    (defect,) = found.defects
    assert (found.band, defect.tag, defect.start) == (3, "text_changes", pytest.approx(3.0, abs=0.01))
    assert "深夜面馆" in defect.reason
    assert "深夜面官" in defect.reason


def test_a_letter_that_loses_one_stroke_is_a_change(judge, tmp_path):
    path = clip(tmp_path / "a.mp4", lambda pixels, t: SIGN.on(pixels, "BAKERY" if t < 1 else "BAKFRY", t, "BAKERY"))
    (finding,) = judge.tool("ocr_track", path).findings
    assert finding.start == pytest.approx(1.0, abs=0.1)


def test_a_letter_that_is_drawn_anew_with_its_ground_is_a_change(judge, tmp_path):
    def showing_at(second):
        image = Image.new("RGB", (480, 270), (100, 70, 50))
        draw, is_late = ImageDraw.Draw(image), second >= 1
        draw.rectangle((0, 0, 132 if is_late else 68, 270), (75, 48, 30))
        for n, letter in enumerate("OOENERS" if is_late else "OPENERS"):
            draw.text((40 + 60 * n, 90), letter, "white", ImageFont.load_default(72), "mm", stroke_width=2)
        return np.asarray(image)

    (finding,) = judge.tool("ocr_track", clip(tmp_path / "a.mp4", lambda _, t: showing_at(t))).findings
    assert finding.start == pytest.approx(1.0, abs=0.1)


def test_subtitles_one_letter_apart_are_read_and_are_no_change(judge, tmp_path):
    lines = ["I saw the car", "I saw the cat", "Nobody moved"]
    result = judge.tool(
        "ocr_track", clip(tmp_path / "a.mp4", lambda p, t: overlaid(p, lines[int(t / 0.7)], height=0.08)[0])
    )
    tracks = result.values["tracks"]
    assert [(track["text"], track["role"]) for track in tracks] == [(line, "subtitle") for line in lines]
    assert [track["start"] for track in tracks] == pytest.approx([0, 0.75, 1.42], abs=0.13)
    assert not result.findings
    assert not result.gaps


def test_a_character_half_covered_is_no_change(judge, tmp_path):
    """Without its left part, 馆 really is 官."""

    def covered(frame):
        pixels = frame.rgb().copy()
        if frame.time >= 1:
            pixels[40:150, 356:372] = (40, 70, 140)
        return frame.time, pixels

    frames = (covered(frame) for frame in open_media(EXAMPLES / "clean.mp4").frames() if frame.time < 2)
    assert not judge.tool("ocr_track", write_video(tmp_path / "a.mp4", frames, fps=24)).findings


def test_a_sign_that_leaves_the_frame_is_no_change(judge, tmp_path):
    leaving = replace(SIGN, drift=(0.25, 0.0))
    path = clip(tmp_path / "a.mp4", lambda pixels, t: leaving.on(pixels, "CITY HOTEL", t))
    assert verdict(judge, asking(path, "City Hotel")).band == 5


def test_a_sign_seen_from_behind_glass_is_right(judge, tmp_path):
    path = clip(tmp_path / "a.mp4", lambda pixels, t: SIGN.on(pixels, "Grand Cafe", t)[:, ::-1], 1.0)
    assert verdict(judge, asking(path, "Grand Cafe")).band == 5
    assert judge.tool("ocr_track", path).values["tracks"][0]["mirrored"]


def test_a_running_clock_is_no_change(judge, tmp_path):
    path = clip(tmp_path / "a.mp4", lambda pixels, t: SIGN.on(pixels, f"12:0{4 + int(t)}", t, "12:04"))
    assert not judge.tool("ocr_track", path).findings


def test_a_word_broken_apart_is_not_as_intended(judge, tmp_path):
    assert verdict(judge, asking(showing(tmp_path / "a.mp4", "O    PEN"), "OPEN")).band == 3
    assert verdict(judge, asking(showing(tmp_path / "b.mp4", "O P E N"), "OPEN")).band == 5


def test_a_sign_is_held_against_the_intended_text(judge, tmp_path):
    path = showing(tmp_path / "a.mp4", "MARKET")
    assert verdict(judge, asking(path, "market!")).band == 5
    assert verdict(judge, asking(path, "MARKER")).tags == ["wrong_text"]
    assert verdict(judge, asking(path, "MARKET", "PHARMACY")).band == 2
    assert verdict(judge, asking(path, "PHARMACY")).status == "inconclusive"


def test_the_odd_shot_of_an_episode_is_named(judge, tmp_path):
    files = [showing(tmp_path / f"{n}.mp4", text, n) for n, text in enumerate(["BAKEDY", "BAKERY", "BAKERY"])]
    (defect,) = verdict(judge, {"artefact": files}, EPISODE).defects
    assert (defect.file, defect.shot) == (0, 1)
    assert defect.against.shot in (2, 3)
    assert verdict(judge, {"artefact": files[1:]}, EPISODE).band == 5


def test_two_room_numbers_are_two_signs(judge, tmp_path):
    files = [showing(tmp_path / f"{n}.mp4", f"ROOM 30{n}", n) for n in (1, 2)]
    assert not judge.tool("ocr_track", {"artefact": files}).findings


def test_no_text_is_not_measurable(judge, clip_without_text):
    assert judge.tool("ocr_track", clip_without_text).status == "not_measurable"
    assert verdict(judge, clip_without_text).status == "not_applicable"


def test_a_sign_in_two_rows_is_one_text(judge, tmp_path):
    image = Image.fromarray(texture(480, 270) // 3)
    ImageDraw.Draw(image).multiline_text((90, 40), "NIGHT\nMARKET", "white", ImageFont.load_default(40), spacing=14)
    path = clip(tmp_path / "a.mp4", lambda _pixels, _t: np.asarray(image), 1.0)
    assert verdict(judge, asking(path, "Night Market")).band == 5


@pytest.fixture
def clip_without_text(tmp_path):
    return clip(tmp_path / "plain.mp4", lambda pixels, _t: pixels, 1.0)


def test_a_wrapped_subtitle_is_one_text(judge, tmp_path):
    def subtitled(pixels, _second):
        return overlaid(overlaid(pixels, "I never wanted any of", (0.5, 0.78), 0.08)[0], "this", (0.5, 0.89), 0.08)[0]

    (track,) = judge.tool("ocr_track", clip(tmp_path / "a.mp4", subtitled, 1.0)).values["tracks"]
    assert (track["text"], track["role"]) == ("I never wanted any of this", "subtitle")
