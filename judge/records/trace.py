"""A trace: all that was measured, sent to the model and said by it."""

from typing import Any, Literal

from judge.records.place import Record, Rounded
from judge.records.result import Result


class Step(Record):
    n: int = 0
    kind: Literal["measurement", "model", "tool", "verdict"]
    seconds: Rounded = 0.0
    round: int | None = None
    tool: str | None = None
    arguments: dict[str, Any] | None = None
    result: Result | None = None
    cached: bool | None = None
    sent: list[dict[str, Any]] | None = None
    """Chat messages that were new in this request; a picture is `{"type": "picture", "sha256": ...}`."""
    said: dict[str, Any] | None = None
    """The model's reply as it came."""
    note: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    cached_tokens: int | None = None
    """Of the input tokens, those that the provider read from its prompt cache."""
    request: dict[str, Any] | None = None
    """A hosted request's options, such as `tool_choice`. The first of a conversation holds the tools' schemas."""
    vote: int | None = None
    """With repeats or several models, the index of the verdict's vote that the step belongs to."""


class Trace(Record):
    verdict_id: str
    steps: list[Step] = []

    def add(self, step: Step) -> Step:
        step.n = len(self.steps) + 1
        self.steps.append(step)
        return step

    def pictures(self) -> set[str]:
        shown = {picture.sha256 for step in self.steps if step.result for picture in step.result.images}
        return shown | self.sent_files("picture")

    def sent_files(self, *kinds: str) -> set[str]:
        """The hashes of what models were sent: of the kinds `picture`, `video` and `audio`."""
        contents = (message.get("content") for step in self.steps for message in step.sent or ())
        return {
            part["sha256"] for parts in contents if isinstance(parts, list) for part in parts if part["type"] in kinds
        }
