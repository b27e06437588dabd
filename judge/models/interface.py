"""All that the loop knows of a model: given the conversation, it either calls tools or decides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from judge.errors import JudgeError
from judge.evidence.case import Case
from judge.evidence.tool import Tool
from judge.models.budget import Budget
from judge.records.judgement import Judgement
from judge.records.result import Picture
from judge.records.trace import Step, Trace
from judge.rubric.checklist import Entry
from judge.rubric.dimension import Dimension


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)
    id: str = ""
    fault: str | None = None
    """Why it cannot be run, such as arguments that are not JSON."""


class Malformed(JudgeError):
    """The reply in the last round is no verdict. The message goes back to the model."""


@dataclass
class Ledger:
    """Where each step is written down and paid for."""

    trace: Trace
    budget: Budget

    def record(self, step: Step) -> Step:
        step.round = step.round or self.budget.rounds or None
        self.budget.charge(step)
        return self.trace.add(step)


@dataclass
class Brief:
    """What a model is given. It must pass on no file name, id or label of `case.item`."""

    case: Case
    dimension: Dimension
    checklist: list[Entry]
    opening: list[Step]
    """The results of `Model.opening`. They come first in the trace, so their numbers hold across dimensions."""
    measurements: list[Step]
    tools: Sequence[Tool]
    """Every tool of the stage, the same for all its dimensions."""
    allowed: frozenset[str]
    """Those that this dimension lets the model call."""
    ledger: Ledger
    show: Callable[[Call], Step]
    """Runs a tool for the model's adapter, outside the model's own calls, and records the step."""


class Session(Protocol):
    """One conversation. It records each request as a step of kind `model`, or `verdict` for `decide`."""

    def look(self) -> list[Call]:
        """One round with tools on offer. No call means that it has seen enough."""

    def observe(self, results: Sequence[tuple[Call, Step]]) -> None:
        """One step for each call of the last round, refused ones included."""

    def decide(self, objections: Sequence[str] = (), passed_over: Sequence[str] = ()) -> Judgement:
        """A request of its own, with the tools withdrawn. Raises `Malformed` or `ModelFailure`.

        Args:
            objections: What was wrong with its last verdict.
            passed_over: Major measured findings that its last verdict was silent on.
        """


class Model(Protocol):
    name: str
    concurrency: int
    """How many verdicts are worth working on at once."""
    reads_retellings: bool
    """False if it goes by findings and its own yes or no, so that a tool's retelling would cost minutes for nothing."""

    def identity(self) -> str:
        """Stands for all that could change its answers: weights or endpoint, options, and its adapter's code."""

    def opening(self, case: Case, dimension: Dimension) -> list[Call]:
        """The pictures that it is shown before it calls anything."""

    def begin(self, brief: Brief) -> Session: ...

    def answer(self, question: str, pictures: Sequence[Picture], ledger: Ledger) -> str:
        """A free answer from a fresh context, for tools that ask."""
