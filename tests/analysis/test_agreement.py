import krippendorff
import numpy as np
import pytest
from scipy import stats

from judge.analysis.agreement.agree import agree
from judge.analysis.agreement.matching import match
from judge.analysis.calibration import apply, calibrate
from judge.errors import BadInput
from judge.records.place import Place
from judge.records.rating import Mark
from judge.records.result import Finding, Picture, Result
from judge.records.trace import Step, Trace
from judge.records.verdict import Defect
from tests.support.results import DIMENSION, ratings, verdict


def study(seed, items=40, bias=0.0, noise=0.6, **fields):
    rng = np.random.default_rng(seed)
    truth = rng.uniform(1, 4.3, items)
    people = np.clip(np.round(truth[:, None] + rng.normal(0, 0.7, (items, 3))), 1, 5)
    judged = np.clip(truth + bias + rng.normal(0, noise, items), 1, 5)
    verdicts = [verdict(f"i{n}", score, labels={"model": f"g{n % 4}"}, **fields) for n, score in enumerate(judged)]
    return verdicts, [r for n, row in enumerate(people) for r in ratings(f"i{n}", *row)], judged, people


@pytest.mark.parametrize("seed", range(5))
def test_figures_equal_scipys_and_krippendorffs(catalogue, seed):
    verdicts, rated, judged, people = study(seed)
    report = agree(verdicts, rated, catalogue)
    found, mean = report.dimensions[DIMENSION], people.mean(1)
    each = [stats.spearmanr(people[:, n], np.delete(people, n, 1).mean(1))[0] for n in range(3)]
    by_generator = [scores.reshape(-1, 4).mean(0) for scores in (judged, mean)]
    assert found.n == 40
    assert found.srcc == pytest.approx(stats.spearmanr(judged, mean)[0])
    assert found.plcc == pytest.approx(stats.pearsonr(judged, mean)[0])
    assert found.intervals["plcc"] == pytest.approx(tuple(stats.pearsonr(judged, mean).confidence_interval()))
    assert (found.bias, found.mae) == pytest.approx(((judged - mean).mean(), abs(judged - mean).mean()))
    assert found.human_baseline == pytest.approx(np.mean(each))
    assert found.alpha == pytest.approx(krippendorff.alpha(people.T, level_of_measurement="interval"))
    assert found.generators.plcc == pytest.approx(stats.pearsonr(*by_generator)[0])
    assert report.stages["shot"].srcc == report.axes["Q"].srcc == found.srcc

    gaps = np.random.default_rng(seed).random(people.size) < 0.3
    found = agree(verdicts, [r for r, gone in zip(rated, gaps, strict=True) if not gone], catalogue).dimensions[
        DIMENSION
    ]
    people[gaps.reshape(people.shape)] = np.nan
    assert found.alpha == pytest.approx(krippendorff.alpha(people.T, level_of_measurement="interval"))


@pytest.mark.parametrize(
    ("judged", "people", "why"),
    [
        ([1, 2], [1, 2], "Too few"),
        ([3] * 5, [1, 2, 3, 4, 5], "judge's scores are constant"),
        ([1, 2, 3, 4], [2] * 4, "People's"),
    ],
)
def test_a_constant_or_small_sample_is_null_with_a_reason(catalogue, judged, people, why):
    verdicts = [verdict(f"i{n}", score) for n, score in enumerate(judged)]
    found = agree(verdicts, [r for n, s in enumerate(people) for r in ratings(f"i{n}", s)], catalogue).dimensions[
        DIMENSION
    ]
    assert (found.srcc, found.plcc, found.human_baseline, found.alpha) == (None,) * 4
    assert why in found.reason
    assert "two raters" in found.reasons["human_baseline"]


def test_abstentions_doubles_refusals_and_strays_are_counted_apart(catalogue):
    verdicts = [verdict("a", 4), verdict("b", "inconclusive"), verdict("unrated", 2)]
    rated = [
        *ratings("a", 2, 5),
        *ratings("a", 4),
        *ratings("a", 1, sent_back="no"),
        *ratings("b", 1),
        *ratings("x", 3),
    ]
    report = agree(verdicts, rated, catalogue)
    found = report.dimensions[DIMENSION]
    assert (found.n, found.bias, found.abstained.count, report.doubled) == (1, 0, 1, 1)
    assert (report.unmatched.items, report.unmatched.verdicts) == (["x"], 1)


def test_ids_match_loosely_only_where_there_is_no_doubt():
    verdicts = [verdict(name, 3) for name in ("images/Cat", "007", "a/shot1", "b/shot1", "a/shot2", "shot3")]
    names = ("cat.JPG", "7", "shot1", "b/shot2", "a/shot3", "b/shot3")
    found = match(verdicts, [rating for name in names for rating in ratings(name, 3)])
    assert [pair.verdict.item_id for pair in found.pairs] == ["images/Cat", "007"]
    assert found.unmatched.ambiguous == ["shot1"]
    assert not match([verdict("up", 3, item="one")], ratings("up", 3, item="another")).pairs


def test_dimensions_that_only_differ_in_level_give_a_stage_no_correlation(catalogue):
    rng, verdicts, rated = np.random.default_rng(0), [], []
    for n in range(200):
        name, level = ((DIMENSION, 1), ("shot.av_sync", 4))[n % 2]
        verdicts.append(verdict(f"i{n}", level + rng.random(), name))
        rated += ratings(f"i{n}", *level + rng.random(2), dimension=name)
    report = agree(verdicts, rated, catalogue)
    assert abs(report.stages["shot"].srcc) < 0.2
    assert all(found.people_disagree for found in report.dimensions.values())


def test_two_judges_are_compared_and_not_pooled(catalogue):
    good, rated, *_ = study(0, 80, noise=0.2)
    poor = study(0, 80, noise=3, judge="poor")[0]
    report = agree(good + poor, rated, catalogue, judge="poor")
    contest = report.comparison.dimensions[DIMENSION]
    assert (report.dimensions[DIMENSION].n, report.comparison.second, contest.better) == (80, "j", "second")
    assert agree(good, rated, catalogue, versus=good).comparison.dimensions[DIMENSION].better == "tie"


@pytest.mark.parametrize(("items", "passing"), [(100, ["flow.jerk"]), (99, [])])
def test_a_tool_value_passes_by_the_papers_rule(catalogue, items, passing):
    verdicts, rated, judged, _ = study(0, items)
    values = {v.id: {"jerk": -judged[n], "other": n % 7, "note": "text"} for n, v in enumerate(verdicts)}

    def trace_of(name):
        return Trace(
            verdict_id=name,
            steps=[Step(kind="measurement", result=Result(tool="flow", summary="", values=values[name]))],
        )

    tested = agree(verdicts, rated, catalogue, trace_of=trace_of).tool_values
    assert (len(tested), [value.value for value in tested if value.passes]) == (2, passing)


def looked(start):
    picture = Picture(sha256="0", caption="", shows=[Place(start=start, end=start)])
    return Step(n=1, kind="tool", tool="frame", result=Result(summary="", images=[picture]))


def measured(tool, *findings):
    return Step(n=1, kind="measurement", tool=tool, result=Result(summary="", findings=list(findings)))


@pytest.mark.parametrize(
    ("steps", "defects", "scores", "is_marked", "cause"),
    [
        ([looked(0.5)], [], (2, 2), True, "never_looked"),
        ([measured("audio_quality")], [], (2, 2), True, "never_looked"),
        ([looked(3.2)], [Defect(tag="freeze", reason="", start=7, end=8)], (2, 2), True, "looked_and_missed"),
        ([measured("optical_flow")], [], (2, 2), True, "looked_and_missed"),
        ([measured("optical_flow", Finding(kind="freeze", start=3, end=3.1))], [], (2, 2), True, "weighed_differently"),
        ([], [Defect(tag="freeze", reason="", start=3.5, end=5)], (2, 2), True, "weighed_differently"),
        ([], [], (1, 1, 5), True, "people_disagree"),
        ([], [], (2, 2), False, "no_place"),
        (None, [], (2, 2), True, None),
    ],
)
def test_the_cause_of_a_disagreement(catalogue, steps, defects, scores, is_marked, cause):
    rated = (
        ratings("a", *scores, tags=["freeze"], marks=[Mark(start=3, end=4)] * is_marked)
        + ratings("b", 4)
        + ratings("c", 3)
    )
    verdicts = [verdict("c", 2), verdict("a", 4, defects=defects), verdict("b", 4)]
    report = agree(
        verdicts, rated, catalogue, trace_of=lambda n: None if steps is None else Trace(verdict_id=n, steps=steps)
    )
    assert [(entry.item_id, entry.cause) for entry in report.disagreements] == [("a", cause), ("c", "no_place")]


def test_tags_and_places_overlap(catalogue):
    defects = [Defect(tag="freeze", reason="", start=1, end=2), Defect(tag="jump", reason="", start=8, end=8)]
    rated = ratings(
        "a", 2, tags=["freeze"], marks=[Mark(start=1.5, end=3), Mark(start=5, end=6), Mark(start=1, file=1)]
    )
    found = agree([verdict("a", 2, tags=["freeze", "jump"], defects=defects)], rated, catalogue).dimensions[DIMENSION]
    shares = (found.tag_recall, found.tag_precision, found.place_recall, found.place_precision)
    assert [(share.count, share.of) for share in shares] == [(1, 1), (1, 2), (1, 3), (1, 2)]


@pytest.mark.parametrize("seed", range(3))
def test_a_calibration_helps_on_new_items_and_keeps_the_band_and_order(catalogue, seed):
    calibration = calibrate(*study(seed, 120, bias=1, noise=0.3)[:2])
    verdicts, rated, *_ = study(seed + 100, 200, bias=1, noise=0.3)
    corrected, _ = apply(calibration, verdicts)
    before, after = (agree(some, rated, catalogue).dimensions[DIMENSION] for some in (verdicts, corrected))
    assert before.mae - after.mae == pytest.approx(calibration.corrections[0].gain, abs=0.2)
    assert abs(after.bias) < 0.2 < 0.7 < before.bias
    assert after.srcc == pytest.approx(before.srcc, abs=0.01)
    assert [(v.band, v.raw_score) for v in corrected] == [(v.band, v.score) for v in verdicts]
    for unfit in (corrected, [verdict("a", 3, rubric="r2")], [verdict("a", 3, judge="other")]):
        with pytest.raises(BadInput, match="fits no verdict"):
            apply(calibration, unfit)


def test_no_correction_is_made_of_too_little_or_of_a_backwards_judge():
    verdicts, rated, *_ = study(0)
    backwards = [v.model_copy(update={"score": 6 - v.score}) for v in verdicts]
    for some, why in ((verdicts[:10], "takes 20"), (backwards, "do not rise")):
        (correction,) = calibrate(some, rated).corrections
        assert not correction.curve
        assert why in correction.reason
