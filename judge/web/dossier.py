"""All that the page of one verdict shows."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from judge.analysis.triage.pieces import items_in
from judge.records.rating import Rating
from judge.records.stored_item import StoredItem
from judge.records.trace import Step, Trace
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue
from judge.rubric.dimension import Dimension
from judge.store.store import Store
from judge.web.viewing import View, lanes_of


@dataclass(frozen=True)
class Round:
    title: str
    steps: list[Step]

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    @property
    def cost(self) -> float:
        return sum(step.cost_usd or 0 for step in self.steps)


@dataclass(frozen=True)
class Dossier:
    verdict: Verdict
    trace: Trace
    rubric: Dimension | None
    """None if the dimension is no longer in the catalogue."""
    view: View
    ratings: list[Rating] = field(default_factory=list)

    @property
    def lanes(self) -> list[dict[str, Any]]:
        return lanes_of(self.verdict.defects, ((r.rater, mark) for r in self.ratings for mark in r.marks))

    @property
    def rounds(self) -> list[Round]:
        runs = ((key, list(steps)) for key, steps in groupby(self.trace.steps, lambda s: (s.vote, s.round)))
        return [Round(_title(vote, number, steps), steps) for (vote, number), steps in runs]


def rubric_of(dimension: str, catalogue: Catalogue) -> Dimension | None:
    return next((rubric for rubric in catalogue if rubric.id == dimension), None)


def stored_item(store: Store, key: str | None) -> StoredItem | None:
    return items_in(store)(key) if key else None


def _title(vote: int | None, number: int | None, steps: list[Step]) -> str:
    doing = "decide" if any(step.kind == "verdict" for step in steps) else "look"
    title = f"Round {number}: {doing}" if number else "Measure"
    return title if vote is None else f"Vote {vote + 1} · {title}"
