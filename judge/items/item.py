"""An item: the artefact to judge, and what it was meant to be."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import isnan
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from judge import limits
from judge.errors import BadInput, explain
from judge.items.documents import read_data
from judge.records.stage import Stage

T = TypeVar("T")


def _as_word(value: object) -> object:
    return _word(value) if isinstance(value, str) else value


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _filled(given: object) -> Any:
    """A data frame writes a gap as NaN, and shot 1 as 1.0 once its column has a gap."""
    if not isinstance(given, dict):
        return given
    filled = {key: v for key, v in given.items() if v not in (None, "") and not (isinstance(v, float) and isnan(v))}
    return {key: int(v) if isinstance(v, float) and v.is_integer() else v for key, v in filled.items()}


OneOrMore = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])]
Word = Annotated[T, BeforeValidator(_as_word)]


class Part(BaseModel):
    """Fields that we do not know are kept, so that `judge inspect` can name them."""

    model_config = ConfigDict(
        extra="allow", coerce_numbers_to_str=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: object) -> object:
        if isinstance(data, str | PathLike):
            return cls._from_text(str(data))
        if isinstance(data, dict):
            return {_word(str(key)): value for key, value in _filled(data).items()}
        return data

    @classmethod
    def _from_text(cls, text: str) -> object:
        """What a bare string means where this part is expected."""
        return text

    def ignored(self) -> Iterator[str]:
        yield from self.model_extra or ()
        for name in type(self).model_fields:
            value = getattr(self, name)
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, Part):
                    yield from (f"{name}.{field}" for field in part.ignored())

    def map_files(self, change: Callable[[Path], Path]) -> Self:
        """A copy with every path changed."""

        def visit(value: object) -> object:
            if isinstance(value, list):
                return [visit(entry) for entry in value]
            if isinstance(value, Part):
                return value.map_files(change)
            return change(value) if isinstance(value, Path) else value

        return self.model_copy(
            update={name: visit(getattr(self, name)) for name in self.model_fields_set & type(self).model_fields.keys()}
        )

    def files(self) -> list[Path]:
        found: dict[Path, None] = {}
        for value in vars(self).values():
            for entry in value if isinstance(value, list) else [value]:
                if isinstance(entry, Path):
                    found[entry] = None
                elif isinstance(entry, Part):
                    found |= dict.fromkeys(entry.files())
        return list(found)


class Line(Part):
    speaker: str | None = None
    line: str

    @classmethod
    def _from_text(cls, text: str) -> object:
        spoken = re.fullmatch(r"([^\d:：，,。]{1,30})[:：]\s*(.+)", text, re.DOTALL)
        return {"speaker": spoken[1].strip(), "line": spoken[2]} if spoken else {"line": text}


class Reference(Part):
    """A set or, as `Character`, a person, with the pictures that show how it should look."""

    name: str
    id: str | None = None
    """What a storyboard calls it, if not by its name."""
    description: str | None = None
    images: OneOrMore[Path] = []

    @classmethod
    def _from_text(cls, text: str) -> object:
        return {"name": text}


class Character(Reference):
    voice: Path | None = None


class Keyframe(Part):
    image: Path
    role: Word[Literal["first", "last", "representative"]] | None = None
    shot: int | None = Field(None, ge=1)
    at: float | None = Field(None, ge=0)

    @classmethod
    def _from_text(cls, text: str) -> object:
        return {"image": text}


class Context(Part):
    prompt: str | None = None
    script: Path | None = None
    script_text: str | None = None
    episode: str | None = None
    """Picks a part of the script and the storyboard."""
    storyboard: Path | None = None
    shot: str | None = None
    """Picks the storyboard row that fills in the fields not given here."""
    shots: OneOrMore[str] = []
    """For an episode that lacks some of the storyboard's shots, those that it has, in order."""
    columns: dict[str, str] = {}
    """The storyboard's own name for a field that cannot be guessed, such as {prompt: h3_prompt}."""
    camera: str | None = None
    framing: str | None = None
    duration: float | None = Field(None, gt=0)
    dialogue: OneOrMore[Line] = []
    on_screen_text: OneOrMore[str] = []
    characters: OneOrMore[Character] = []
    scenes: OneOrMore[Reference] = []
    props: OneOrMore[str] = []
    intended: OneOrMore[str] = []
    """What is meant, and never charged as a defect."""
    keyframes: OneOrMore[Keyframe] = []
    structure: Word[Literal["one_take", "multi_shot"]] | None = None
    prompt_mode: Word[Literal["minimal", "segment_specific"]] | None = None
    audio: OneOrMore[str] = []
    """The sounds and music that were asked for."""
    style: Word[Literal["live_action", "animation"]] | None = None
    language: str | None = None
    paradigm: Word[Literal["first_last", "grid", "multi_reference"]] | None = None


class Item(Part):
    id: str | None = None
    stage: Word[Stage] | None = None
    artefact: OneOrMore[Path] = Field([], max_length=limits.FILES_PER_ITEM)
    context: Context = Field(default_factory=Context)
    labels: Annotated[dict[str, str], BeforeValidator(_filled)] = {}
    """Never shown to the judge."""
    upstream: OneOrMore[str] = []
    failed: str | None = None
    """Why the generation gave nothing; stands in place of `artefact`."""

    @model_validator(mode="after")
    def _has_something(self) -> Self:
        if bool(self.artefact) == bool(self.failed):
            raise ValueError("give either `artefact` (a file, or a list of files) or `failed` (why there is none)")
        return self

    @property
    def name(self) -> str:
        return self.id or (self.artefact[0].stem if self.artefact else "failed")

    @classmethod
    def parse(cls, data: Any, source: str = "item", folder: Path | None = None) -> Item:
        """An item from plain data, whose paths are relative to `folder`."""
        try:
            item = cls.model_validate(data)
        except ValidationError as error:
            raise BadInput(f"{source}: {explain(error)}") from None
        return item.map_files(lambda path: folder / path.expanduser()) if folder else item

    @classmethod
    def load(cls, path: str | Path, artefact: list[Path] | None = None) -> Item:
        """Reads a YAML or JSON item. `artefact` stands in for the file's own."""
        path = Path(path)
        data = read_data(path)
        if not isinstance(data, dict):
            raise BadInput(f"{path.name} is not an item: it needs fields such as `artefact` and `context`.")
        if artefact:
            data = {**data, "artefact": [file.absolute() for file in artefact]}
        return cls.parse(data, path.name, path.parent)


ItemLike = Item | dict[str, Any] | str | PathLike[str]
"""An item, its fields, or just the artefact's path."""


def as_item(item: ItemLike) -> Item:
    if isinstance(item, Item):
        return item
    return Item.parse(item if isinstance(item, dict) else {"artefact": item})
