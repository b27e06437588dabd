"""What a triage gives."""

from typing import Literal

from judge.records.place import Record
from judge.records.stage import Stage
from judge.records.verdict import Defect

Action = Literal["regenerate", "review", "keep"]
ACTIONS: tuple[Action, ...] = ("regenerate", "review", "keep")
"""Worst first."""


class Charge(Defect):
    """A defect, with the verdict that found it. Its times are on the clock of the file that it is charged to."""

    dimension: str
    verdict_id: str
    band: int | None
    """The band that it leaves; null if the verdict gave neither a band nor a severity."""
    advice: str | None = None
    fix_at: Stage | None = None
    found_in: str | None = None
    """The episode whose verdict found it, if that is not the item itself."""
    against_item: str | None = None
    """The shot that it differs from."""
    sha256: str | None = None
    """The stored file that shows it."""


class Doubt(Record):
    """Why a person must look."""

    dimension: str | None
    status: Literal["inconclusive", "error", "not_judged"]
    reason: str
    verdict_id: str | None = None
    is_defect: bool = False
    """Something under the line was found, as opposed to something left unchecked."""


class Change(Record):
    dimension: str
    tag: str


class Take(Record):
    item_id: str
    take: str | None
    action: Action
    reason: str
    band: int | None
    """Its lowest."""
    dimension: str | None
    """The one behind the reason."""
    verdict_id: str | None
    defect: Charge | None
    """The worst."""
    defects: list[Charge]
    """Worst first."""
    doubts: list[Doubt]
    not_checked: list[str]
    """Dimensions that were not judged, or that gave no band and are not required."""
    fixed: list[Change] = []
    """Defects of the first take that this one is shown not to have."""
    broke: list[Change] = []
    """Defects of this take that the first is shown not to have."""
    file: str | None = None
    sha256: str | None = None
    """Name and content of its first file; null where the store does not have the item."""


class Shot(Take):
    """A shot, by its best take. An episode has a row only for what no shot of it can be charged with."""

    stage: Stage
    labels: dict[str, str]
    other_takes: list[Take] = []


class Triage(Record):
    judge: str
    line: float
    shots: list[Shot]
    """Worst first."""
    counts: dict[Action, int]
    required: list[str]
    not_checked: dict[str, str]
    """Dimensions that no action vouches for, each with the cause."""
    warnings: list[str]
