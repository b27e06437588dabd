"""Which dimensions a judge can decide, worked out from the rubrics and its own verdicts."""

from collections.abc import Collection

from judge.records.verdict import Verdict
from judge.rubric.banding import NEEDS_A_STRONGER_MODEL
from judge.rubric.catalogue import Catalogue
from judge.settings import DEFAULT_MODEL


class Reach:
    """A hosted model can decide any dimension. An embedded one needs each core check measured, or on its card."""

    def __init__(self, judge: str, verdicts: Collection[Verdict], catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        is_default = judge == DEFAULT_MODEL.partition(":")[2]
        self._is_limited = is_default or any(NEEDS_A_STRONGER_MODEL in verdict.reason for verdict in verdicts)
        # The card that counts is the one in force when it judged, and its answers show what that allowed.
        self._answered = {
            (verdict.dimension, _check_of(result.id))
            for verdict in verdicts
            for result in verdict.checks
            if result.decided_by == "model" and result.answer in ("pass", "fail")
        }
        self._passed = {v.dimension for v in verdicts if v.status == "scored" and v.checks and not _open_checks(v)}

    def can_decide(self, dimension: str) -> bool:
        if not self._is_limited or dimension not in self._catalogue or dimension in self._passed:
            return True
        core = [check for check in self._catalogue[dimension].checks if check.core and not check.when]
        return all(check.measure or (dimension, check.id) in self._answered for check in core)

    def is_beyond(self, verdict: Verdict) -> bool:
        """It was left open for want of eyes, as with a language that the card lacks, and not for weak evidence."""
        if not self._is_limited or verdict.dimension not in self._catalogue:
            return False
        unmeasured = {check.id for check in self._catalogue[verdict.dimension].checks if not check.measure}
        open_checks = _open_checks(verdict)
        return bool(open_checks) and open_checks <= unmeasured


def _check_of(entry: str) -> str:
    return entry.partition(".")[0]


def _open_checks(verdict: Verdict) -> set[str]:
    return {_check_of(result.id) for result in verdict.checks if result.core and result.answer == "unsure"}
