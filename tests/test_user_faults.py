"""Faults that users of other evaluators have met, where they cut across the product's parts."""

import shutil

import cv2
import numpy as np
import pytest

from judge.analysis.summary import summarise
from judge.media.pictures import fit
from judge.media.writing import write_video
from tests.conftest import ROOT
from tests.support.media import moving_frames
from tests.support.people import lead, view


def warped(portrait):
    ys, xs = np.indices(portrait.shape[:2], np.float32)
    push = 8 * np.exp(-(((xs - 225) / 55) ** 2) - ((ys - 115) / 65) ** 2)
    return cv2.remap(portrait, xs + push * np.sin(ys / 7), ys + push * np.sin(xs / 7), cv2.INTER_LINEAR)


@pytest.mark.parametrize("side", [480, 1080])
def test_a_warped_face_is_placed_at_any_size(judge, tmp_path, side):
    def judged(name, portrait_at):
        frames = ((n / 12, fit(view(portrait_at(n / 12), n), side)) for n in range(30))
        return judge.score(write_video(tmp_path / name, frames, fps=12), "shot.character_appearance")

    whole, bent = lead(), warped(lead())
    clean, flawed = judged("a.mp4", lambda _: whole), judged("b.mp4", lambda t: bent if 1 <= t < 1.5 else whole)
    assert clean.band == 5 > flawed.band
    assert flawed.defects[0].start == pytest.approx(1, abs=0.25)
    assert flawed.defects[0].box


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
