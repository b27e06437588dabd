"""Scores per axis and overall. Only scored verdicts enter a mean; the others are counted beside it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from judge.records.place import Record, Rounded
from judge.records.verdict import USABLE_LINE, Verdict
from judge.rubric.catalogue import Catalogue

AXES = {
    "F": "input fidelity",
    "C": "internal consistency",
    "P": "plausibility",
    "Q": "visual quality",
    "E": "cinematic expressiveness",
}


class Mean(Record):
    score: Rounded | None
    usable: bool | None
    """No band is under the usable line, as in triage: a good mean does not make up for a frozen picture."""
    scored: int = 0
    not_applicable: int = 0
    inconclusive: int = 0
    error: int = 0


class Summary(Record):
    overall: Mean
    axes: dict[str, Mean]


def mean_of(verdicts: Sequence[Verdict]) -> Mean:
    scores = [verdict.score for verdict in verdicts if verdict.score is not None]
    score = fmean(scores) if scores else None
    counts: Counter[str] = Counter(verdict.status for verdict in verdicts)
    bands = [verdict.band for verdict in verdicts if verdict.band]
    return Mean(score=score, usable=min(bands) >= USABLE_LINE if bands else None, **counts)


def summarise(verdicts: Sequence[Verdict], catalogue: Catalogue) -> Summary:
    by_axis = {
        axis: [v for v in verdicts if v.dimension in catalogue and catalogue[v.dimension].axis == axis] for axis in AXES
    }
    return Summary(overall=mean_of(verdicts), axes={axis: mean_of(some) for axis, some in by_axis.items() if some})
