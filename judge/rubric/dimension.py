"""The rubric format: one YAML file holds all that is particular to a dimension."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, model_validator

from judge.errors import unknown
from judge.hashing import digest
from judge.records.stage import STAGES, Stage
from judge.records.verdict import BAND_OF, Severity

Need = Literal[
    "audio", "two_frames", "two_files", "two_shots", "grid",
    "prompt", "script", "storyboard", "durations", "dialogue", "on_screen_text", "camera", "framing", "style",
    "characters", "character_images", "voices", "scenes", "scene_images", "props", "keyframes", "requested_audio",
]  # fmt: skip
Each = Literal[
    "character", "scene", "prop", "line", "beat", "text", "keyframe", "shot", "sound",
    "claim", "subject", "action", "place",
]  # fmt: skip

SHIPPED = "shipped"
"""The validation context of our own rubrics. The tests compile their patterns, so that a command starts sooner."""


def _known_needs(need: str) -> str:
    for name in need.split(" or "):
        if name not in get_args(Need):
            raise ValueError(unknown("need", name, get_args(Need)))
    return need


def _compiles(pattern: str, info: ValidationInfo) -> str:
    try:
        if info.context != SHIPPED:
            re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None
    return pattern


Needs = list[Annotated[str, AfterValidator(_known_needs)]]
"""All must be met. One entry may offer a choice: "prompt or characters"."""
Patterns = list[Annotated[str, AfterValidator(_compiles)]]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Text = Annotated[str, Field(min_length=1), AfterValidator(str.strip)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=False)


class Measure(Strict):
    """Settles a check by a tool's findings. Each severity is the least size that earns it; a smaller one passes."""

    tool: Name
    finding: Name
    minor: float | None = None
    moderate: float | None = None
    major: float | None = None
    fatal: float | None = None

    @property
    def steps(self) -> list[tuple[float, Severity]]:
        return [(size, severity) for severity in BAND_OF if (size := getattr(self, severity)) is not None]

    @model_validator(mode="after")
    def _sizes_rise(self) -> Self:
        sizes = [size for size, _ in self.steps]
        if not sizes or sizes != sorted(set(sizes)):
            raise ValueError("give a size for at least one of minor, moderate, major and fatal, rising in that order")
        return self


class Look(Strict):
    """How the embedded model answers a check: yes or no on one picture at a time. Any picture's yes passes."""

    kind: Name
    """The reliability card says, kind by kind, whether the model may answer."""
    ask: list[Text] = Field(min_length=1)
    """Wordings of one question, whose answers are averaged. They may hold {subject} and {prompt}."""
    up_to: Severity | None = None
    """A very firm no raises the check's severity as far as this."""


class Check(Strict):
    id: Name
    question: Text
    """Yes means that it passes. With `each`, {subject} stands for the character, line and so on."""
    tag: Name
    core: bool = False
    each: Each | None = None
    when: Needs = []
    measure: Measure | None = None
    look: Look | None = None
    severity: Severity = "moderate"
    """What a failure costs when a model, not a measurement, finds it."""
    excused_by: Patterns = []
    """An entry of `intended` that matches makes the check not apply."""
    asked_by: Patterns = []
    """The same for a clause of the prompt, unless that clause is a denial."""

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        if ("{subject}" in self.question) != bool(self.each):
            raise ValueError("the question holds {subject} if, and only if, the check has `each`")
        return self


class Tag(Strict):
    meaning: Text
    advice: Text
    """One line on what to change."""
    fix_at: Stage
    """The stage at which to change it."""


class Dimension(Strict):
    id: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$")]
    stage: Stage
    """Taken from the id when that begins with a stage."""
    aliases: list[str] = []
    axis: Literal["F", "C", "P", "Q", "E"]
    title: Text
    asks: Text
    leaves: Text
    """What it leaves to its neighbours, so that no defect is charged twice."""
    default: bool = True
    """Whether it is judged when no dimension is named."""
    needs: Needs = []
    routed: list[Name] = []
    callable: list[Name] | None = None
    """Tools that the model may call besides the routed and the picture-showing ones; by default, all."""
    pixel_sensitive: bool = False
    bands: dict[Annotated[int, Field(ge=1, le=5)], Text] = Field(min_length=5)
    tags: dict[Name, Tag] = Field(min_length=1)
    checks: list[Check] = Field(min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _stage_from_id(cls, data: Any) -> Any:
        if isinstance(data, dict) and (prefix := str(data.get("id")).partition(".")[0]) in STAGES:
            return {**data, "stage": prefix}
        return data

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        for index, check in enumerate(self.checks):
            if check.tag not in self.tags:
                raise ValueError(f"checks.{index}.tag: {unknown('tag', check.tag, self.tags)}")
            if check.measure and check.measure.tool not in self.routed:
                raise ValueError(f"checks.{index}.measure.tool: {check.measure.tool} must be listed under `routed`")
            if any(check.id == earlier.id for earlier in self.checks[:index]):
                raise ValueError(f"checks.{index}.id: {check.id} is used twice")
        if not any(check.core for check in self.checks):
            raise ValueError("checks: at least one must be core")
        return self

    @cached_property
    def hash(self) -> str:
        return digest(self.model_dump(mode="json"))[:16]

    def describe(self) -> dict[str, Any]:
        fields = self.model_dump(mode="json")
        return fields | {"tags": list(self.tags), "tag_details": fields["tags"], "hash": self.hash}
