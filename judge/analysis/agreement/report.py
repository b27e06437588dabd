"""What `judge agree` finds. Figures are not rounded; one that cannot be had is null, with the cause in `reasons`."""

from typing import Literal

from judge.analysis.probe.rates import Rate
from judge.records.place import Record
from judge.records.rating import Mark
from judge.records.verdict import Defect

Interval = tuple[float, float]
"""95%."""

Cause = Literal["never_looked", "looked_and_missed", "weighed_differently", "people_disagree", "no_place"]
CAUSES: dict[Cause, str] = {
    "never_looked": "The judge never looked there",
    "looked_and_missed": "The judge looked and missed it",
    "weighed_differently": "The judge saw it and weighed it differently",
    "people_disagree": "People disagree among themselves",
    "no_place": "The rating marks no place",
}


class Point(Record):
    name: str
    """An item's id or a generator."""
    judge: float
    people: float
    n: int
    """Raters of the item, or items of the generator."""
    verdict_id: str | None = None


class Figures(Record):
    n: int
    srcc: float | None = None
    plcc: float | None = None
    bias: float | None = None
    """The judge less people, in bands: above 0 is lenient."""
    mae: float | None = None
    rmse: float | None = None
    intervals: dict[str, Interval] = {}
    """By the figure's name."""
    reasons: dict[str, str] = {}
    """By the figure's name: why it is null."""
    reason: str | None = None
    """Why `srcc` is null."""
    points: list[Point] = []


class Agreement(Figures):
    """Over items, for a dimension, an axis or a stage."""

    generators: Figures
    """The same over generators' means."""
    raters: int
    human_baseline: float | None = None
    """Each rater's Spearman against the mean of the rest, averaged over raters."""
    human_baseline_plcc: float | None = None
    alpha: float | None = None
    """Krippendorff's, for interval data."""
    people_disagree: bool = False
    abstained: Rate
    """Of the rated verdicts, those without a score."""
    statuses: dict[str, int]
    tag_recall: Rate
    """Of the tags that people gave, those that the judge gave too."""
    tag_precision: Rate
    place_recall: Rate
    """Of people's marks, those that a defect of the judge touches."""
    place_precision: Rate


class Unmatched(Record):
    ratings: int = 0
    """Rows whose item has no verdict on that dimension."""
    items: list[str] = []
    lines: list[int] = []
    ambiguous: list[str] = []
    """Rated ids that fit several items."""
    verdicts: int = 0
    """Verdicts that nobody rated."""
    questions: dict[str, int] = {}
    """Rows of each question that is no dimension."""
    blank: list[int] = []
    """Lines with no band."""


class ToolValue(Record):
    dimension: str
    value: str
    """Such as image_quality.sharpness."""
    n: int
    srcc: float | None
    interval: Interval | None
    passes: bool
    reason: str | None = None


class Contest(Record):
    """Two judges on the items that both scored."""

    first: Figures
    second: Figures
    between: float | None
    """Their Spearman with each other."""
    srcc_gain: float | None
    """The second's less the first's."""
    interval: Interval | None
    better: Literal["first", "second", "tie"] | None


class Comparison(Record):
    first: str
    second: str
    dimensions: dict[str, Contest]


class RatedMark(Mark):
    rater: str
    cause: Cause | None = None
    steps: list[int] = []
    """The trace's steps that examined the place."""


class Voice(Record):
    rater: str
    score: float
    tags: list[str]
    reason: str


class Disagreement(Record):
    item_id: str
    dimension: str
    verdict_id: str
    """Also the trace's id."""
    item: str | None
    judge: float
    people: float
    gap: float
    """The judge less people."""
    cause: Cause | None
    """Null if it takes the trace to tell, and that is not in this database."""
    explanation: str
    reason: str
    defects: list[Defect]
    marks: list[RatedMark]
    voices: list[Voice]


class AgreementReport(Record):
    judge: str
    dimensions: dict[str, Agreement]
    axes: dict[str, Agreement]
    stages: dict[str, Agreement]
    unmatched: Unmatched
    doubled: int
    """Further ratings of the same thing by the same rater. Each rater counts once, by their mean."""
    tool_values: list[ToolValue]
    comparison: Comparison | None = None
    disagreements: list[Disagreement]
    """Largest gap first."""
    warnings: list[str]
