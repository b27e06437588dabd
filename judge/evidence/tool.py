"""The tool contract: one typed function with a docstring, from which the model's schema is made."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema, create_model

from judge.errors import BadCall, explain
from judge.evidence.feed import Feed
from judge.evidence.networks import Network
from judge.items.item import Context
from judge.records.place import Box, is_box
from judge.records.result import Result
from judge.records.stage import Stage


def _checked(box: Box) -> Box:
    if not is_box(box):
        raise ValueError("a box is [x0, y0, x1, y1] in 0..1 of the picture, with x0 < x1 and y0 < y1")
    return box


_BOX_HELP = "[x0, y0, x1, y1] in 0..1 of the picture"
BoxArgument = Annotated[
    Box,
    AfterValidator(_checked),
    WithJsonSchema({"type": "array", "items": {"type": "number"}, "description": _BOX_HELP}),
]
Seconds = Annotated[float, Field(ge=0, description="Seconds on the file's clock")]
FileIndex = Annotated[int, Field(ge=0, description="Which of the artefact's files, from 0")]


@dataclass(frozen=True, eq=False)
class Tool:
    function: Callable[..., Result]
    stages: tuple[Stage, ...]
    findings: tuple[str, ...]
    feeds: tuple[type[Feed], ...]
    networks: tuple[Network[Any], ...]
    reads: tuple[str, ...]
    uses: tuple[str, ...]
    alters_pixels: bool
    only_shows: bool
    asks_model: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        _bench, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (hints[p.name], ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self._arguments.model_json_schema()

    def parse(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Typed arguments, with the defaults filled in. Models often send null for "not given"."""
        try:
            return dict(self._arguments.model_validate({k: v for k, v in arguments.items() if v is not None}))
        except ValidationError as error:
            raise BadCall(f"Bad arguments for {self.name}: {explain(error)}") from None

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": self.description,
            "stages": list(self.stages),
            "arguments": self.schema,
            "findings": list(self.findings),
            "alters_pixels": self.alters_pixels,
        }


def tool(
    *,
    stages: tuple[Stage, ...],
    findings: tuple[str, ...] = (),
    feeds: tuple[type[Feed], ...] = (),
    networks: tuple[Network[Any], ...] = (),
    reads: tuple[str, ...] = (),
    uses: tuple[str, ...] = (),
    alters_pixels: bool = False,
    only_shows: bool = False,
    asks_model: bool = False,
) -> Callable[[Callable[..., Result]], Tool]:
    """Makes a tool of `function(bench: Bench, **arguments) -> Result`.

    All that the result depends on is declared here, for it is the cache's key. `Bench` gives nothing else.

    Args:
        stages: Where the tool is offered.
        findings: The kinds of finding that it can give. Rubrics are checked against them.
        feeds: Filled for each of the artefact's files, in one pass with other tools' feeds.
        networks: Those that it loads itself, beyond its feeds'.
        reads: The context fields that it sees. "script" and "storyboard" give the parsed ones.
        uses: The tools that it runs.
        alters_pixels: Its pictures are retouched, so pixel-sensitive dimensions bar it.
        only_shows: It measures nothing: only what its pictures show counts as examined.
        asks_model: It calls `bench.ask`. Its results are never cached.
    """
    if unknown := set(reads) - Context.model_fields.keys():
        raise TypeError(f"No such context field: {', '.join(sorted(unknown))}")

    def declare(function: Callable[..., Result]) -> Tool:
        return Tool(function, stages, findings, feeds, networks, reads, uses, alters_pixels, only_shows, asks_model)

    return declare
