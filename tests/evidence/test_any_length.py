"""A verdict does not depend on a clip's length, and a long one is seen to its end."""

import tracemalloc

import numpy as np
import pytest

from judge.analysis.summary import mean_of
from judge.media.writing import write_video
from tests.motion.footage import film, view, with_figure

DIMENSIONS = ["shot.motion_smoothness", "shot.motion_texture", "shot.image_quality"]


def stroll(second):
    return with_figure(view(), 10 + 23 * second)


def verdicts_on(judge, folder, *lengths):
    return [judge.score_all(film(folder, stroll, seconds, name=seconds), DIMENSIONS) for seconds in lengths]


def test_scores_and_their_mean_do_not_grow_with_the_frames(judge, tmp_path):
    short, long = verdicts_on(judge, tmp_path, 1, 10)
    assert [verdict.band for verdict in short] == [verdict.band for verdict in long]
    assert all(1 <= verdict.score <= 5 for verdict in short + long)
    assert mean_of(short).score == pytest.approx(mean_of(long).score, abs=0.2)


def test_nothing_jumps_at_five_seconds(judge, tmp_path):
    for under, over in zip(*verdicts_on(judge, tmp_path, 4.9, 5.1), strict=True):
        assert (under.status, under.band) == ("scored", over.band)
        assert under.score == pytest.approx(over.score, abs=0.1)
        assert under.judge == over.judge
        assert under.judge.rubric == judge.dimensions[under.dimension].hash


def test_ten_minutes_are_seen_to_the_end_without_being_held(judge, tmp_path):
    """Small and slow, to be cheap. `make bench` does it at 1080x1920."""

    def scene(second):
        return np.rot90(view(seed=int(second // 150)))[::4, ::4] * (not 590 <= second < 592)

    path = write_video(tmp_path / "episode.mp4", ((n / 2, scene(n / 2)) for n in range(1200)), fps=2)
    episode = {"artefact": path, "stage": "episode"}
    judge.tool("shots", film(tmp_path, stroll, 0.2))  # Imports are not counted.
    tracemalloc.start()
    try:
        found = judge.tool("shots", episode).findings
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [(gap.start, gap.end) for gap in found if gap.kind == "black_gap"] == [(590, 592)]
    assert peak < 40e6  # The frames, at the size that they are read, come to 200 MB.
    seen = judge.tool("overview", episode, sheets=1)
    assert seen.images[-1].shows[-1].end == 600
    assert "12 frames from" in seen.summary
    assert "What lies between them is not shown" in seen.summary
