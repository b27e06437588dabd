from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from judge.media.writing import write_video
from tests.motion.footage import at_rate, film, lit, view, walk, with_figure

EXAMPLES = Path(__file__).parents[2] / "examples"


def stalled(second):
    return walk(second - np.clip(second - 1, 0, 0.5))


def followed(second):
    return with_figure(view(x=30 * second), 20 + 50 * second)


def grainy(pixels, second):
    return (pixels + np.random.default_rng(round(second * 1000)).normal(0, 3, pixels.shape)).clip(0, 255).astype("u1")


def captioned(second, scene=lambda _: view(), height=165):
    line = ("Where were you?", "Out. Walking.", "In this rain?")[int(second / 0.9)]
    return cv2.putText(scene(second).copy(), line, (60, height), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (255,) * 3, 2)


def boiling(second):
    knots = np.random.default_rng(round(second * 1000)).normal(0, 1.0 * (second >= 1), (12, 12, 2))
    warp = np.dstack(np.meshgrid(range(320), range(180))) + cv2.resize(knots, (320, 180))
    return cv2.remap(followed(second), warp.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def past_a_pillar(second):
    pixels, left = view(x=130 * second - 160).copy(), round(320 - 4000 * (second - 1.2))
    pixels[:, max(0, left) : max(0, left + 230)] //= 2
    return pixels


def found(judge, path, **arguments):
    result = judge.tool("optical_flow", path, **arguments)
    assert result.status == "ok", result.summary
    return [(finding.kind, finding.start) for finding in result.findings]


def near(second):
    return pytest.approx(second, abs=0.15)


def test_the_example_twin_is_marked_down_for_its_freeze(judge):
    clean, flawed = (judge.score(EXAMPLES / f"{name}.mp4", "shot.motion_smoothness") for name in ("clean", "flawed"))
    assert (clean.band, flawed.band) == (5, 2)
    assert [(d.tag, d.start, d.end) for d in flawed.defects] == [("freeze", near(1), near(2))]


@pytest.mark.parametrize(
    ("scene", "options", "kind", "start"),
    [
        (stalled, {"crf": 30}, "freeze", 1),
        (lambda t: grainy(stalled(t), t), {}, "freeze", 1),
        (lambda t: walk(1 if 1 <= t < 1.5 else t), {}, "freeze", 1),
        (lambda t: walk(min(t, 2)), {}, "freeze", 2),
        (lambda t: walk(max(t, 1)), {}, "freeze", 0),
        (at_rate(12, stalled), {"fps": 30}, "freeze", 1),
        (stalled, {"fps": 8}, "freeze", 1),
        (lambda t: walk(t + 0.5 * (t >= 1.5)), {}, "jump", 1.5),
        (at_rate(12, lambda t: walk(t + 0.5 * (t >= 1.5))), {}, "jump", 1.5),
        (lambda t: at_rate(6)(t) if 1 <= t < 2 else walk(t), {}, "stutter", 1),
        (at_rate(5), {}, "stutter", 0.1),
        (lambda t: lit(walk(t), 1 + 0.08 * (-1) ** round(t * 24) * (1 <= t < 2)), {}, "flicker", 1),
        (lambda t: lit(followed(t), 1 + 0.1 * np.sin(8 * np.pi * t) * (t >= 1)), {}, "flicker", 1),
        (lambda t: lit(walk(t), 1.3 if 1 <= t < 1.05 else 1), {}, "flicker", 1),
        (boiling, {}, "boiling", 1),
        (lambda t: captioned(t, stalled), {}, "freeze", 1),
        (lambda t: captioned(t, lambda t: walk(t - np.clip(t - 1.5, 0, 0.6))), {}, "freeze", 1.5),
        (lambda t: followed(t + 0.5 * (t >= 1.5)), {}, "jump", 1.5),
    ],
    ids=[
        "harsh encoder", "grain on top", "frames replaced", "to the end", "from the start", "on twos, pulled down",
        "slow gif", "jump", "jump on twos", "stutter", "five a second", "flicker", "pulsing pan",
        "flash", "boiling", "freeze beside a subtitle", "freeze under a subtitle", "jump in a pan",
    ],
)  # fmt: skip
def test_a_defect_is_found_once_and_in_its_place(judge, tmp_path, scene, options, kind, start):
    assert found(judge, film(tmp_path, scene, **options)) == [(kind, near(start))]


def test_a_frame_that_is_given_more_time_is_a_freeze(judge, tmp_path):
    frames = ((n / 24 + 0.6 * (n > 24), walk(n / 24)) for n in range(48))
    assert found(judge, write_video(tmp_path / "variable.mp4", frames, fps=24)) == [("freeze", near(1))]


@pytest.mark.parametrize(
    ("scene", "fps"),
    [
        (at_rate(12), 24),
        (at_rate(8), 24),
        (at_rate(24), 30),
        (at_rate(8), 30),
        (at_rate(30), 24),
        (walk, 6),
        (lambda t: walk(t / 15), 24),
        (lambda t: lit(walk(t / 5), 0.25), 24),
        (lambda t: walk(t, seed=t >= 1.5), 24),
        (lambda t: with_figure(view(x=8 * t), 20 + 50 * (int(t * 8 + 1e-6) / 8)), 24),
        (lambda t: with_figure(view(), 120 - 60 * max(0, 1 - t / 1.5) ** 3), 24),
        (lambda t: lit(walk(t), min(1, t + 0.05)), 24),
        (lambda t: lit(walk(t), np.clip(t - 0.4, 0, 1)), 24),
        (lambda t: captioned(t, lambda t: walk(t / 8)), 24),
        (lambda t: captioned(t, walk, height=40), 24),
    ],
    ids=[
        "twos", "threes", "pull-down", "threes pulled down", "rate lowered", "slow gif", "slow scene", "night",
        "cut",
        "threes over a pan", "comes to rest", "fade in", "from black", "subtitles", "titles",
    ],
)  # fmt: skip
def test_even_motion_is_not_accused(judge, tmp_path, scene, fps):
    assert found(judge, film(tmp_path, scene, fps=fps)) == []


@pytest.mark.parametrize("scene", [captioned, lambda t: grainy(view(), t)], ids=["captions change", "grain"])
def test_a_still_clip_wins_nothing(judge, tmp_path, scene):
    item = {"artefact": film(tmp_path, scene), "context": {"prompt": "He walks to the door."}}
    assert judge.score(item, "shot.motion_texture").band == 1
    assert judge.score(item, "shot.action_completion").band == 1
    assert judge.score(item, "shot.motion_smoothness").band is None


@pytest.mark.parametrize(
    ("context", "fails"),
    [
        ({"intended": "a still picture"}, False),
        ({"prompt": "画面定格在她的脸上"}, False),
        ({"prompt": "Static camera. She waves, still smiling."}, True),
        ({"prompt": "镜头静止，她挥手"}, True),
    ],
)
def test_stillness_is_excused_only_when_it_was_asked_for(judge, tmp_path, context, fails):
    verdict = judge.score({"artefact": film(tmp_path, lambda t: view(), 1), "context": context}, "shot.motion_texture")
    assert bool(verdict.defects) == fails


@pytest.mark.parametrize("scene", [lambda t: view(x=15 * t), lambda t: view(scale=1 + 0.03 * t)], ids=["pan", "zoom"])
def test_a_camera_move_over_a_still_picture_is_no_action(judge, tmp_path, scene):
    result = judge.tool("optical_flow", film(tmp_path, scene))
    assert [finding.kind for finding in result.findings] == ["no_action"]
    assert result.values["camera_motion"] > 4 * result.values["subject_motion"]


def test_a_slow_pan_in_whole_pixels_does_not_freeze(judge, tmp_path):
    assert "freeze" not in dict(found(judge, film(tmp_path, lambda t: view(x=int(t * 2.4)))))


def test_what_sweeps_past_the_lens_is_no_flash(judge, tmp_path):
    assert "flicker" not in dict(found(judge, film(tmp_path, past_a_pillar)))


def test_threes_with_noisy_repeats_do_not_judder(judge, tmp_path):
    def scene(second):
        pixels, frame = at_rate(8, lambda t: walk(1.6 * t))(second).copy(), round(second * 24)
        if frame % 6 in (1, 2):
            pixels[:30, :60] = cv2.addWeighted(pixels[:30, :60], 0.9, view(seed=frame)[:30, :60], 0.1, 0)
        return pixels

    assert found(judge, film(tmp_path, scene, crf=12)) == []


def test_a_span_leaves_out_what_lies_beyond_it(judge, tmp_path):
    path = film(tmp_path, stalled)
    assert found(judge, path, start=2, end=3) == []
    assert found(judge, path, start=1.2, end=1.3) == [("freeze", near(1))]


@pytest.mark.parametrize("tool", ["optical_flow", "camera_motion", "shots"])
def test_one_frame_is_not_measurable(judge, tmp_path, tool):
    result = judge.tool(tool, film(tmp_path, walk, 1 / 24))
    assert (result.status, "one frame" in result.summary) == ("not_measurable", True)


def test_a_dithered_gif_that_merges_its_held_frames(judge, tmp_path):
    first, *rest = (Image.fromarray(stalled(n / 8)) for n in range(24))
    first.save(tmp_path / "clip.gif", save_all=True, append_images=rest, duration=125)
    assert found(judge, tmp_path / "clip.gif") == [("freeze", near(1))]


@pytest.mark.parametrize(
    ("scene", "is_static"),
    [(lambda t: view(seed=int(t * 4 + 1e-6)), True), (lambda t: view(seed=1) if t < 0.12 else walk(t), False)],
    ids=["a quick slideshow", "three frames before a cut"],
)
def test_brief_still_takes_count_only_when_they_add_up(judge, tmp_path, scene, is_static):
    assert ("static" in dict(found(judge, film(tmp_path, scene)))) == is_static
