"""Faults that users of other evaluators have met, where they cut across the product's parts."""

import shutil

import cv2
import numpy as np
import pytest

from judge.analysis.probe.lettering import overlaid
from judge.analysis.summary import mean_of, summarise
from judge.media.pictures import fit
from judge.media.writing import write_video
from judge.records.place import overlap
from tests.conftest import ROOT
from tests.motion.footage import film, lit, walk
from tests.motion.footage import view as set_view
from tests.support.cli import json_lines, run_judge
from tests.support.media import moving_frames
from tests.support.people import lead, view


def warped(portrait):
    ys, xs = np.indices(portrait.shape[:2], np.float32)
    push = 8 * np.exp(-(((xs - 225) / 55) ** 2) - ((ys - 115) / 65) ** 2)
    return cv2.remap(portrait, xs + push * np.sin(ys / 7), ys + push * np.sin(xs / 7), cv2.INTER_LINEAR)


def test_a_warped_face_is_placed_and_costs_the_same_at_any_size(judge, tmp_path):
    def judged(name, side, portrait_at):
        frames = ((n / 12, fit(view(portrait_at(n / 12), n), side)) for n in range(30))
        return judge.score(write_video(tmp_path / f"{name}{side}.mp4", frames, fps=12), "shot.character_appearance")

    whole, bent = lead(), warped(lead())
    clean = [judged("clean", side, lambda _: whole) for side in (480, 1080)]
    small, large = (judged("warped", side, lambda t: bent if 1 <= t < 1.5 else whole) for side in (480, 1080))
    assert [verdict.band for verdict in clean] == [5, 5]
    assert small.band == large.band < 5
    for defect in (small.defects[0], large.defects[0]):
        assert (defect.start, defect.end) == pytest.approx((1, 1.5), abs=0.25)
        assert overlap(defect.box, (0.33, 0.18, 0.62, 0.53)) > 0.3


def test_one_repeated_frame_ranks_below_a_walk(judge, tmp_path):
    def judged(name, scene):
        item = {"artefact": film(tmp_path, scene, 4, name=name), "context": {"prompt": "He walks to the door."}}
        return judge.score_all(item, ["shot.motion_*", "shot.action_completion", "shot.style_consistency"])

    still, moving = judged("still", lambda _: walk(0)), judged("moving", walk)
    spans = {(defect.start, round(defect.end)) for verdict in still for defect in verdict.defects}
    assert spans == {(0, 4)}
    assert mean_of(still).score < mean_of(moving).score
    assert (mean_of(still).usable, mean_of(moving).usable) == (False, True)


def test_a_pan_over_a_still_picture_is_not_a_wave(judge, tmp_path):
    item = {"artefact": film(tmp_path, lambda t: set_view(x=15 * t)), "context": {"prompt": "She waves."}}
    verdict = judge.score(item, "shot.action_completion")
    assert verdict.band <= 2
    assert "No person or thing moves" in verdict.reason


def test_of_two_pans_only_the_one_that_pulses_is_flagged(judge, tmp_path):
    def judged(depth):
        path = film(tmp_path, lambda t: lit(set_view(x=30 * t), 1 + depth * (-1) ** round(t * 24)), name=depth)
        return judge.score_all(path, ["shot.motion_smoothness", "shot.motion_texture"])

    clean, pulsing = judged(0), judged(0.08)
    assert not any("flicker" in tag for verdict in clean for tag in verdict.tags)
    assert any("flicker" in tag for verdict in pulsing for tag in verdict.tags)
    assert mean_of(pulsing).score < mean_of(clean).score


def test_a_single_take_is_one_shot_from_end_to_end(judge, tmp_path):
    path = film(tmp_path, lambda t: walk(0.8 * t), 5)
    assert judge.tool("shots", path).values["files"][0]["lengths"] == [pytest.approx(5, abs=0.01)]
    assert judge.score(path, "shot.motion_smoothness").band == 5


def test_a_small_subtitle_is_right_however_its_spaces_are_read(judge, tmp_path):
    frames = moving_frames(1, 8, (640, 360))
    subtitled = ((t, overlaid(pixels, "Whereareyougoing", height=0.045)[0]) for t, pixels in frames)
    context = {"on_screen_text": ["Where are you going?"], "dialogue": "Lin: Where are you going?"}
    item = {"artefact": write_video(tmp_path / "a.mp4", subtitled, fps=8), "context": context}
    verdict = judge.score(item, "shot.text_consistency")
    assert (verdict.band, verdict.defects) == (5, [])


def test_a_board_counts_clips_that_do_not_decode_and_takes_a_batch_of_one(tmp_path):
    (takes := tmp_path / "takes").mkdir()
    whole = film(tmp_path, walk, 0.5).read_bytes()
    for name in (f"{model}_{shot}" for model in "ab" for shot in range(8)):
        (takes / f"{name}.mp4").write_bytes(whole[:2000] if name in ("b_6", "b_7") else whole)

    def board(pattern, status):
        out = tmp_path / f"{status}.jsonl"
        chosen = ("--pattern", pattern, "-d", "shot.motion_smoothness", "--out", out)
        run_judge("batch", takes, *chosen, "--home", tmp_path / "home", status=status)
        (found,) = json_lines(run_judge("board", out, "--json"))
        return found["tables"][-1]["entries"], found["warnings"]

    entries, warnings = board("{model}_{shot}.mp4", status=3)
    assert {e["generator"]: (e["scored"], e["failed"], e["abstained"]) for e in entries} == {
        "a": (8, 0, 0),
        "b": (6, 2, 0),
    }
    assert any("Coverage differs" in warning for warning in warnings)
    (takes / "b_0.mp4").rename(takes / "only-b.mp4")
    ((alone,), _) = board("only-{model}.mp4", status=0)
    assert (alone["scored"], alone["mean"], alone["interval"]) == (1, entries[0]["mean"], None)
    assert alone["reason"]


def test_a_video_of_one_frame_gets_no_band_for_what_takes_time(judge, tmp_path):
    verdicts = judge.score_all(write_video(tmp_path / "a.mp4", [next(moving_frames())]))
    scored = {verdict.dimension for verdict in verdicts if verdict.band}
    assert [verdict.reason for verdict in verdicts if verdict.status == "error"] == []
    assert scored <= {"shot.image_quality"}
    assert summarise(verdicts, judge.dimensions).overall.scored == len(scored)


def test_an_awkward_name_changes_nothing(tmp_path, judge):
    def measured(name):
        fresh = type(judge)(model=judge.model, home=tmp_path / f"home of {name}")
        copy = shutil.copyfile(ROOT / "examples/flawed.mp4", tmp_path / name)
        return [fresh.tool(tool, copy) for tool in ("optical_flow", "audio_quality", "frame")]

    assert measured("ep 1 (director's cut).mp4") == measured("plain.mp4")
