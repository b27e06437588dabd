"""Several hearings of one request, by repeats or by several models, made into one verdict."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean, median_low
from typing import Any

from judge.records.judgement import Judgement
from judge.records.trace import Step
from judge.records.verdict import Status, Usage, Vote


@dataclass
class Heard:
    model: str
    status: Status
    judgement: Judgement
    steps: list[Step]
    usage: Usage


def tally(hearings: list[Heard]) -> tuple[dict[str, Any], list[Step]]:
    """The verdict's fields, and the steps of its trace."""
    if len(hearings) == 1:
        only = hearings[0]
        return dict(only.judgement) | {"status": only.status, "usage": only.usage}, only.steps
    steps = _renumbered(hearings)
    votes = [Vote(model=h.model, status=h.status, band=h.judgement.band, reason=h.judgement.reason) for h in hearings]
    bands = [vote.band for vote in votes if vote.band is not None]
    if 2 * len(bands) > len(votes):
        # The lower middle, so that the band is one that a model gave, with that model's defects and reason.
        chosen = next(heard for heard in hearings if heard.judgement.band == median_low(bands))
        score = fmean(heard.judgement.score for heard in hearings if heard.judgement.score is not None)
        said = f"The median of {len(votes)} votes"
    else:
        status = Counter(vote.status for vote in votes if vote.band is None).most_common(1)[0][0]
        chosen, score = next(heard for heard in hearings if heard.status == status), None
        said = f"No band has a majority of the {len(votes)} votes behind it" if bands else "The votes"
    fields: dict[str, Any] = dict(chosen.judgement)
    fields |= {"status": chosen.status, "score": score, "votes": votes}
    fields["reason"] += f" {said}: {', '.join(str(vote.band or vote.status) for vote in votes)}."
    spread = max(bands) - min(bands) if len(bands) > 1 else None
    return fields | {"spread": spread, "usage": _summed([heard.usage for heard in hearings])}, steps


def _renumbered(hearings: list[Heard]) -> list[Step]:
    """One hearing after another; each defect keeps pointing at its own steps."""
    steps: list[Step] = []
    for vote, heard in enumerate(hearings):
        for step in heard.steps:
            step.n, step.vote = step.n + len(steps), vote
        for defect in heard.judgement.defects:
            defect.evidence = [n + len(steps) for n in defect.evidence]
        steps += heard.steps
    return steps


def _summed(usages: list[Usage]) -> Usage:
    columns = {name: [getattr(usage, name) for usage in usages] for name in Usage.model_fields}
    return Usage(**{name: None if None in values else sum(values) for name, values in columns.items()})
