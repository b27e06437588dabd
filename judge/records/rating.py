"""A person's rating: the judge's rubric and tags, with the places that they marked."""

from datetime import UTC, datetime
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import Field

from judge.records.place import Place, Record
from judge.records.verdict import BEST_BAND

Name = Annotated[str, Field(min_length=1, max_length=500)]
Reason = Annotated[str, Field(max_length=5000)]


class Mark(Place):
    """A box, a time span or a shot that a person points at."""

    tag: Name | None = None
    note: Reason = ""


class Opinion(Record):
    """What a rater fills in."""

    band: int | None = Field(None, ge=1, le=BEST_BAND)
    """Null: it cannot be rated, and the reason says why."""
    tags: list[Name] = Field([], max_length=50)
    reason: Reason = ""
    marks: list[Mark] = Field([], max_length=200)
    seconds: float | None = Field(None, ge=0, le=1e7)
    """Time spent on it."""


class Rating(Opinion):
    id: str = Field(default_factory=lambda: uuid4().hex)
    item_id: str
    dimension: str
    rater: str
    score: float | None = None
    """On the bands' scale. It is the band, unless the rating comes from a sheet with another scale."""
    item: str | None = None
    """Key of the stored item that was rated."""
    rubric: str | None = None
    duration: float | None = None
    """Seconds of video in the item."""
    line: int | None = None
    """Where it stands in a sheet."""
    sent_back: str | None = None
    """Why a reviewer refused it. It then counts nowhere."""
    reviewer: str | None = None
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC))

    def model_post_init(self, _context: object) -> None:
        if self.score is None and self.band is not None:
            self.score = float(self.band)


class RatingPage(Record):
    ratings: list[Rating]
    next: int | None
    """Pass as `before` for the next page; null on the last."""


class Assignment(Record):
    """One rater's share of rating an item on a dimension."""

    id: str
    item: str
    item_id: str
    dimension: str
    rater: str | None
    state: Literal["open", "taken", "done", "sent_back", "skipped"]
    taken_at: float | None
    """Seconds since the epoch."""
