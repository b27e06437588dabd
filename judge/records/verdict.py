"""A verdict: what users act on."""

from datetime import UTC, datetime
from typing import Literal
from uuid import uuid4

from pydantic import Field

from judge.records.place import Place, Record, Rounded

Status = Literal["scored", "not_applicable", "inconclusive", "error"]
Answer = Literal["pass", "fail", "unsure", "not_applicable"]
Severity = Literal["minor", "moderate", "major", "fatal"]

BEST_BAND = 5
USABLE_LINE = 3.0
BAND_OF: dict[Severity, int] = {"minor": 4, "moderate": 3, "major": 2, "fatal": 1}
"""The highest band that a defect of each severity leaves."""


class Defect(Place):
    tag: str
    reason: str
    severity: Severity | None = None
    against: Place | None = None
    evidence: list[int] = []
    """Numbers of the trace steps that show it."""


class CheckResult(Record):
    id: str
    question: str
    answer: Answer = "unsure"
    decided_by: Literal["model", "measurement"] = "model"
    core: bool = False
    probability: Rounded | None = None
    """The embedded model's probability that the check passes."""
    note: str | None = None
    """Why it is unsure or does not apply."""


class JudgedBy(Record):
    model: str
    rubric: str
    prompt: str
    version: str


class Usage(Record):
    rounds: int = 0
    tool_calls: int = 0
    input_tokens: int | None = 0
    """Null when the provider did not count them."""
    output_tokens: int | None = 0
    cost_usd: float | None = None
    """Null when the model's price is unknown."""
    seconds: Rounded = 0.0


class Vote(Record):
    """One of the judgements behind a verdict with repeats or several models."""

    model: str
    status: Status
    band: int | None = None
    reason: str


class Verdict(Record):
    id: str = Field(default_factory=lambda: uuid4().hex)
    item_id: str
    dimension: str
    status: Status
    band: int | None = None
    score: Rounded | None = None
    tags: list[str] = []
    reason: str
    defects: list[Defect] = []
    checks: list[CheckResult] = []
    labels: dict[str, str] = {}
    upstream: list[str] = []
    judge: JudgedBy
    usage: Usage = Field(default_factory=Usage)
    item: str | None = None
    """Key of the stored item: its files and context."""
    failed: str | None = None
    """Why the generation gave nothing to judge."""
    reused_from: str | None = None
    """The earlier verdict whose judgement this one repeats."""
    votes: list[Vote] = []
    spread: int | None = None
    """The highest band among the votes less the lowest; null with fewer than two bands."""
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
