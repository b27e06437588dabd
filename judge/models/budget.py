"""What one verdict may spend, and has spent."""

import time
from dataclasses import dataclass, field

from judge.records.trace import Step
from judge.records.verdict import Usage
from judge.settings import Settings


@dataclass
class Budget:
    """When a limit is reached the looking stops. The model still decides, on what it has seen."""

    limits: Settings
    rounds: int = 0
    tool_calls: int = 0
    pictures: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """None once a request's price is unknown."""
    uncounted: bool = False
    """Whether some reply came without its token counts."""
    free_tokens: int = 0
    """Those spent on reading a long item in parts, which the limit is not meant to cut short."""
    started: float = field(default_factory=time.monotonic)

    def charge(self, step: Step) -> None:
        self.pictures += len(step.result.images) if step.result else 0
        self.input_tokens += step.input_tokens or 0
        self.output_tokens += step.output_tokens or 0
        self.uncounted |= step.request is not None and step.said is not None and step.input_tokens is None
        if step.input_tokens is not None or self.uncounted:
            self.cost_usd = None if self.cost_usd is None or step.cost_usd is None else self.cost_usd + step.cost_usd

    def start_over(self, pictures: int) -> None:
        """A new conversation begins, with that many pictures. What was spent stays in the usage."""
        self.pictures, self.free_tokens = pictures, self.input_tokens + self.output_tokens

    def spent(self) -> str | None:
        """The name of a limit that bars another tool call."""
        limits = self.limits
        reached = {
            "tool calls": self.tool_calls >= limits.max_tool_calls,
            "pictures": self.pictures >= limits.max_pictures,
            "tokens": self.input_tokens + self.output_tokens - self.free_tokens >= limits.max_tokens,
            "time": self.rounds > 1 and time.monotonic() - self.started >= limits.max_seconds,
        }
        return next((name for name, is_reached in reached.items() if is_reached), None)

    def allows_round(self) -> bool:
        return self.rounds < self.limits.max_rounds and not self.spent()

    def usage(self) -> Usage:
        counts = {name: getattr(self, name) for name in Usage.model_fields if name != "seconds"}
        if self.uncounted:
            counts |= {"input_tokens": None, "output_tokens": None}
        return Usage(**counts, seconds=time.monotonic() - self.started)
