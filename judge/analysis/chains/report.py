"""What `judge chain` finds."""

from judge.records.place import Record
from judge.records.stage import Stage


class Sighting(Record):
    item_id: str
    stage: Stage
    dimension: str
    verdict_id: str
    band: int
    tags: list[str]
    reason: str
    generator: str | None


class Trail(Record):
    """One defect, from where it first shows to where it last does."""

    theme: str
    """What it concerns, such as character or scene."""
    origin: Stage
    first: Sighting
    carried_to: Stage
    later: list[Sighting]
    """In the order of production."""
    unchecked: list[str]
    """Upstream items that are not in the results, or got no score on this theme: it may have begun there."""


class StageCount(Record):
    stage: Stage
    items: int
    began: int
    inherited: int
    """Sightings here of defects that began earlier."""
    reached: dict[str, int]
    """Of those that began here, how many show at each later stage."""


class Cost(Record):
    stage: Stage
    pairs: int
    change: float | None
    """In bands: with the second generator, less with the first."""
    interval: tuple[float, float] | None
    reason: str | None = None


class Swap(Record):
    """Runs that differ at this stage only. `first` is the one that did better downstream."""

    stage: Stage
    first: str
    second: str
    costs: list[Cost]


class ChainReport(Record):
    judge: str
    defects: list[Trail]
    """Those that carried furthest first."""
    stages: list[StageCount]
    swaps: list[Swap]
    warnings: list[str]
