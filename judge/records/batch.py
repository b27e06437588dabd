"""A batch: what was asked for, how far it is, and its results page by page."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from judge import limits
from judge.records.cost import dollars
from judge.records.measurement import Measurement, Row
from judge.records.place import Record
from judge.records.stored_item import StoredItem
from judge.records.verdict import Verdict

BatchStatus = Literal["running", "paused", "cancelled", "done"]
Order = Literal["arrival", "manifest"]
Names = Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=limits.RESULTS_PER_ITEM // 2)]
MaxCost = Annotated[float | None, Field(ge=0, description="US dollars. The batch pauses before it would spend more.")]


AS_REQUEST = ConfigDict(defer_build=False, extra="forbid")
"""FastAPI needs the schema built; and a mistyped `dimensions` must not judge them all."""


class Asked(Record):
    dimensions: Names = []
    """Ids, paper codes or globs. With neither these nor tools: every dimension of each item's stage."""
    tools: Names = []
    """Tools to run on each item, such as keyframe_match."""
    fresh: bool = False
    """Judge again, even what was judged before."""

    @property
    def wants_verdicts(self) -> bool:
        return bool(self.dimensions or not self.tools)


class BatchRequest(Asked):
    model_config = AS_REQUEST

    items: list[StoredItem] = Field(min_length=1, max_length=limits.ITEMS_PER_BATCH)
    name: str = Field("", max_length=200)
    max_cost: MaxCost = None


class Resumption(Record):
    model_config = AS_REQUEST

    retry_errors: bool = False
    max_cost: MaxCost = None


class Batch(Asked):
    id: str
    name: str
    model: str
    status: BatchStatus
    note: str | None = None
    """Why it is paused or held up."""
    total: int
    """Items."""
    done: int
    results: int
    """Verdicts and measurements so far, errors included."""
    errors: int
    cost_usd: float
    unpriced: int
    """Results whose price is unknown, and missing from `cost_usd`."""
    max_cost: float | None
    workers: int = 0
    """Live workers that have its model and rubrics."""
    created_at: datetime
    follows: str | None = None
    """The batch that began the same work with another version or other rubrics. Its results stand in this one."""

    def cost_in_words(self) -> str:
        if not self.unpriced:
            return dollars(self.cost_usd)
        return f"{dollars(self.cost_usd)} or more" if self.cost_usd else dollars(None)


class BatchPage(Record):
    batches: list[Batch]
    next: int | None
    """Pass as `before` for the next page; null on the last."""


class ResultPage(Record):
    verdicts: list[Verdict]
    measurements: list[Measurement]
    next: int | None
    """Pass as `after` for the next page; null on the last."""
    cursor: int
    """Pass as `after` to get what arrives later."""

    def rows(self) -> list[Row]:
        return [*self.verdicts, *self.measurements]
