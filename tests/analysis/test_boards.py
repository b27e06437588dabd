import numpy as np
import pytest

from benchmarks.board_coverage import coverage
from judge.analysis.boards.board import board
from judge.errors import BadInput
from judge.records.measurement import Measurement
from tests.support.results import DIMENSION, verdict


def run(model, scores, dimension=DIMENSION, take=None, **fields):
    """One item a drama. None is an item that is not there."""
    labels = {"model": model} | ({"take": take} if take else {})
    return [
        verdict(
            f"{model}{n}-{take}", score, dimension, labels=labels | {"drama": f"d{n}", "style": "ab"[n % 2]}, **fields
        )
        for n, score in enumerate(scores)
        if score is not None
    ]


def entries(found, name=DIMENSION, **part):
    table = next(table for table in found.tables if (table.name, table.slice) == (name, part))
    return {entry.generator: entry for entry in table.entries}


def test_failing_at_the_worst_items_wins_nothing(catalogue):
    scores = [4, 5, 4, 3, 4, 5, 1, 1, 2, 2, 3]
    lossy = run("b", [*scores[:6], "error", "error", "inconclusive", None])
    lossy.append(
        verdict("gone", "not_applicable", failed="refused", labels={"model": "b", "drama": "d10", "style": "a"})
    )
    found = board(run("a", scores) + lossy, catalogue)
    a, b = (entries(found)[name] for name in "ab")
    assert (b.scored, b.failed, b.abstained, b.missing, a.scored, a.missing) == (6, 3, 1, 1, 11, 0)
    assert (a.mean, b.mean) == pytest.approx((np.mean(scores), np.mean(scores[:6])))
    assert (a.rank, b.rank, a.tied_with) == (1, 1, ["b"])
    assert "Coverage differs" in found.warnings[0]


def test_pairing_tells_apart_generators_whose_intervals_overlap(catalogue):
    base = np.array([1.2, 4.2, 2.0, 3.6, 1.5, 4.0, 2.8, 3.1])
    wobble = np.array([0.1, -0.1, 0.05, -0.05] * 2)
    found = board(run("a", base) + run("b", base + 0.4 + wobble) + run("c", base + wobble), catalogue)
    ranked = entries(found)
    assert ranked["b"].interval[0] < ranked["a"].interval[1]
    assert [(ranked[name].rank, ranked[name].tied_with) for name in "bac"] == [(1, []), (2, ["c"]), (2, ["a"])]
    assert not found.warnings


def test_too_few_dramas_give_no_interval_and_no_rank(catalogue):
    found = entries(board(run("a", [4, 5, 4, 4]) + run("b", [1, 2, 1, 1]), catalogue))["a"]
    assert (found.mean, found.interval, found.rank) == (4.25, None, None)
    assert "5 values of `drama`" in found.reason


def test_only_first_takes_count_unless_asked(catalogue):
    rows = run("a", [2, 2]) + run("a", [5, 5, 5], take="2") + run("b", [3, 3], take="0") + run("b", [5], take="1")
    found = board(rows, catalogue)
    assert ([entry.mean for entry in entries(found).values()], found.later_takes) == ([3, 2], 4)
    assert entries(board(rows, catalogue, all_takes=True))["a"].mean == pytest.approx(3.8)


def test_judges_and_rubric_versions_are_not_mixed(catalogue):
    old, new = run("a", [1, 1]), run("b", [5, 5], rubric="r2")
    found = board(old + new, catalogue)
    assert (found.generators, found.rubrics) == (["b"], {DIMENSION: "r2"})
    assert "another version" in found.warnings[0]
    assert board(old + new, catalogue, rubrics=["r1"]).generators == ["a"]
    with pytest.raises(BadInput, match="--judge"):
        board(old + run("b", [5], judge="other"), catalogue)


def test_a_stage_weighs_alike_the_default_dimensions_that_all_have(catalogue):
    rows = (
        run("a", [2, 2, 2]) + run("a", [4], "shot.av_sync") + run("a", [5], "shot.framing") + run("a", [5], "compass.x")
    )
    rows += run("b", [3]) + run("b", [5], "shot.av_sync") + run("writer", [4], "storyboard.restraint")
    found = board(rows, catalogue, slices=["style"])
    assert {name: entry.mean for name, entry in entries(found, "shot").items()} == {"b": 4, "a": 3}
    assert (entries(found, "shot/F")["b"].mean, entries(found, "shot/F")["b"].missing) == (None, 1)
    assert entries(found, "compass.x")["a"].mean == 5
    assert entries(found, style="a")["a"].scored == 2


def test_keyframe_metrics_are_ranked_and_nulls_are_not_zeros(catalogue):
    def row(n, **fields):
        return Measurement(
            item_id=f"i{n}", tool="keyframe_match", summary="", labels={"model": "a", "drama": str(n)}, **fields
        )

    found = board(
        [row(0, values={"HR": 1, "KOC": 0.5}), row(1, values={"HR": 0, "KOC": None}), row(2, status="error")], catalogue
    )
    hit, order = entries(found, "HR")["a"], entries(found, "KOC")["a"]
    assert (hit.mean, hit.scored, hit.failed, order.mean, order.scored, order.not_applicable) == (0.5, 2, 1, 0.5, 1, 1)


def test_a_mistyped_label_is_named(catalogue):
    with pytest.raises(BadInput, match="Nearest: style"):
        board(run("a", [3]), catalogue, slices=["stlye"])


def test_intervals_hold_the_truth():
    # So few runs can only tell a broken interval; the benchmark has the figure.
    held = coverage(runs=200, seed=3, dramas=6, shots=(2, 2))
    assert held["percentile"] < 0.9 < min(held["means"], held["differences"]) <= max(held.values()) < 0.99
