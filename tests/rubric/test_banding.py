import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.records.result import Finding, Gap, Result
from judge.records.trace import Step
from judge.rubric.banding import judgement_from
from judge.rubric.checklist import Entry
from judge.rubric.dimension import Check
from judge.rubric.settling import settle

RULE = {"tool": "meter", "finding": "freeze", "minor": 0.2, "moderate": 0.3, "major": 0.5, "fatal": 3}
MEASURED = Entry("runs", Check(id="runs", question="Runs?", tag="freeze", core=True, measure=RULE))
NEEDS_EYES = Entry("acts", Check(id="acts", question="Acts?", tag="wooden", core=True))


def judged(result, *entries):
    return judgement_from(settle([MEASURED, *entries], [Step(n=1, kind="measurement", tool="meter", result=result)]))


def freezes(*sizes):
    return Result(summary="", findings=[Finding(kind="freeze", size=size, start=1) for size in sizes])


@pytest.mark.parametrize(("size", "band"), [(0.1, 5), (0.2, 4), (0.49, 3), (0.5, 2), (3, 1)])
def test_a_findings_size_gives_the_band(size, band):
    assert judged(freezes(size)).band == band


def test_blemishes_do_not_add_up():
    assert judged(freezes(*[0.25] * 20)).band == 4


@pytest.mark.parametrize(
    "result",
    [
        Result(status="error", summary="it broke"),
        Result(status="unavailable", summary="no weights"),
        Result.not_sure("too dark"),
        Result(summary="", gaps=[Gap(cause="too dark", kind="freeze")]),
    ],
)
def test_a_tool_that_did_not_measure_is_never_a_pass(result):
    judgement = judged(result)
    assert (judgement.band, judgement.checks[0].answer) == (None, "unsure")


def test_an_undecided_core_check_withholds_the_band_unless_a_defect_forces_it():
    assert judged(freezes(), NEEDS_EYES).band is None
    moderate = judged(freezes(0.4), NEEDS_EYES)
    assert (moderate.band, len(moderate.defects)) == (None, 1)
    assert judged(freezes(1), NEEDS_EYES).band == 2


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(0, 20), st.floats(0, 20))
def test_a_larger_defect_never_scores_higher_and_the_score_stays_in_its_band(one, other):
    small, large = (judged(freezes(size)) for size in sorted((one, other)))
    assert large.band <= small.band
    assert large.score <= small.score + 1e-9
    assert abs(large.score - large.band) < 0.5
