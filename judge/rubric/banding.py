"""From answered checks to a band, by the rubric's severities."""

from judge.phrasing import capital
from judge.records.judgement import Judgement
from judge.records.verdict import BAND_OF, BEST_BAND, Defect
from judge.rubric.settling import Outcome

# No answer to the remaining checks could make such an artefact usable.
FORCED_BAND = 2
_DEFECTS_IN_REASON = 3

NEEDS_A_STRONGER_MODEL = "A stronger model (--model) is needed."


def judgement_from(outcomes: list[Outcome]) -> Judgement:
    """The worst defect gives the band: blemishes do not add up."""
    defects = sorted(
        (d for outcome in outcomes for d in outcome.defects), key=lambda d: (_band(d), d.file, d.start or 0)
    )
    checks = [outcome.result for outcome in outcomes]
    band = min(map(_band, defects), default=BEST_BAND)
    found = " ".join(dict.fromkeys(defect.reason for defect in defects[:_DEFECTS_IN_REASON]))
    if (more := len(defects) - _DEFECTS_IN_REASON) > 0:
        found += f" There {'is' if more == 1 else 'are'} {more} more."
    open_core = [check for check in checks if check.core and check.answer == "unsure"]
    if open_core and band > FORCED_BAND:
        causes = " ".join(dict.fromkeys(capital(check.note) for check in open_core[:3] if check.note))
        reason = f"Undecided: {open_core[0].question} {causes} {NEEDS_A_STRONGER_MODEL} {found}"
        return Judgement(band=None, reason=" ".join(reason.split()), defects=defects, checks=checks)
    passed = sum(check.answer == "pass" for check in checks)
    reason = found or f"No defect was found; {passed} check{'s' * (passed != 1)} passed."
    return Judgement(band=band, score=_expected_band(outcomes), reason=reason, defects=defects, checks=checks)


def _band(defect: Defect) -> int:
    return BAND_OF[defect.severity or "minor"]


def _expected_band(outcomes: list[Outcome]) -> float:
    """The expectation of the worst level, were the checks to fail independently."""
    expected, none_worse = 0.0, 1.0
    for outcome in sorted(outcomes, key=lambda outcome: outcome.level):
        expected += none_worse * outcome.doubt * outcome.level
        none_worse *= 1 - outcome.doubt
    return expected + none_worse * BEST_BAND
