"""What `judge board` finds."""

from typing import Literal

from judge.records.place import Record

Interval = tuple[float, float]
"""95%."""


class Coverage(Record):
    """Verdicts by outcome. Only the scored enter a mean."""

    scored: int = 0
    failed: int = 0
    """The generation gave nothing, or it could not be judged."""
    abstained: int = 0
    not_applicable: int = 0
    missing: int = 0
    """A rival has a result for the job, and this generator has none."""


class Entry(Coverage):
    generator: str
    mean: float | None
    interval: Interval | None
    reason: str | None = None
    """Why the mean or its interval is null."""
    rank: int | None = None
    """One more than the number of rivals shown to be better. Null if no comparison has an interval."""
    tied_with: list[str] = []


class Difference(Record):
    """The first generator less the second, on the jobs where both were scored."""

    first: str
    second: str
    pairs: int
    mean: float | None
    interval: Interval | None
    outcome: Literal["better", "worse", "tie"] | None


class Table(Record):
    level: Literal["stage", "axis", "dimension", "metric"]
    name: str
    """Such as shot, shot/F, shot.av_sync or KFS."""
    title: str
    stage: str | None
    slice: dict[str, str] = {}
    scale: Interval
    dimensions: list[str]
    """Those in the mean, each with the same weight."""
    entries: list[Entry]
    """Best first."""
    differences: list[Difference]
    warnings: list[str] = []


class Board(Record):
    judge: str
    rubrics: dict[str, str]
    by: str
    over: str
    """The label whose values the bootstrap draws."""
    generators: list[str]
    labels: dict[str, list[str]]
    """What can be sliced by, with up to 50 values of each."""
    later_takes: int
    """Results left out because they are not a first take."""
    tables: list[Table]
    warnings: list[str]
