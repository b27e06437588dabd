import numpy as np
import pytest
from judge_tools.motion.pacing import find_pacing
from judge_tools.motion.runs import bursts, runs

from tests.motion.footage import film, lit, view, walk


def dissolve(second):
    share = np.clip((second - 1.25) / 0.5, 0, 1)
    return (walk(second) * (1 - share) + view(seed=1) * share).astype(np.uint8)


@pytest.mark.parametrize(
    ("scene", "cuts"),
    [
        (walk, []),
        (lambda t: walk(t) if t < 1.5 else view(seed=1), [1.5]),
        (lambda t: view(scale=1 if t < 1.5 else 1.6), [1.5]),
        (dissolve, [1.5]),
        (lambda t: lit(view(seed=t > 1.5), min(1, abs(t - 1.5) * 2)), [1.5]),
        (lambda t: lit(walk(t), 4 if 1.5 <= t < 1.6 else 1), []),
        (lambda t: walk(t + (t > 1.5)), []),
        (lambda t: view(x=400 * np.clip(t - 1.5, -0.3, 0.3)), []),
    ],
    ids=["one take", "cut", "closer framing", "dissolve", "fade", "flash", "skip", "whip pan"],
)
def test_joins(judge, tmp_path, scene, cuts):
    values = judge.tool("shots", film(tmp_path, scene)).values
    assert values["cuts"] == values["files"][0]["cuts"] == pytest.approx(cuts, abs=0.1)
    assert sum(values["files"][0]["lengths"]) == pytest.approx(2.5, abs=0.01)


@pytest.mark.parametrize(
    ("lengths", "kinds"),
    [
        ([3, 1.5, 4, 2, 0.6, 5], []),
        ([3, 2, 4, 12, 3, 2.5], []),
        ([15, 14, 15], ["dragging"]),
        ([3, *[0.5] * 6, 2], ["choppy"]),
        ([3, 0.1, 2], ["flash_shot"]),
        ([5.04] * 8, ["metronomic"]),
    ],
)
def test_rhythm(lengths, kinds):
    edit = {"lengths": lengths, "cuts": np.cumsum(lengths)[:-1], "blanks": [], "dissolves": []}
    assert [finding.kind for finding in find_pacing(0, edit)] == kinds


def test_a_hole_between_shots_is_charged_and_a_fade_is_not(judge, tmp_path):
    hole = film(tmp_path, lambda t: lit(walk(t, seed=t > 1.5), not 1.25 <= t < 1.75), name="hole")
    fade = film(tmp_path, lambda t: lit(walk(t, seed=t > 1.5), np.clip(abs(t - 1.5) * 2 - 0.3, 0, 1)), name="fade")
    holed, faded = (judge.score(path, "drama.pacing_transitions") for path in (hole, fade))
    assert [(d.tag, d.start) for d in holed.defects] == [("black_gap", pytest.approx(1.25, abs=0.05))]
    assert (holed.band, faded.band) == (3, 5)


def test_runs_cover_the_true_values_and_bursts_keep_them_all():
    random = np.random.default_rng(0)
    for _ in range(100):
        flags = random.random(random.integers(30)) < 0.5
        spans = runs(flags)
        assert [index for first, stop in spans for index in range(first, stop)] == np.flatnonzero(flags).tolist()
        assert bursts(spans, 0) == [[span] for span in spans]
        assert [span for burst in bursts(spans, 2) for span in burst] == spans
