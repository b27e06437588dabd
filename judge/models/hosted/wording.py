"""Picks what a hosted model is told of the item and of each result. The words themselves are in `prompts/`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from judge.evidence.case import Case
from judge.evidence.registry import find_tool
from judge.models.hosted.messages import Message, Part, captioned, shared, text
from judge.models.prompts import quoted, render
from judge.records.result import Finding
from judge.records.stage import Stage
from judge.records.trace import Step
from judge.rubric.dimension import Dimension

# Paths, and fields that only steer our own readers.
_UNTOLD = {"script", "script_text", "storyboard", "episode", "shot", "columns", "prompt_mode", "paradigm"}
_PATHS = {"image", "images", "voice"}
_BLANKS: tuple[object, ...] = (None, "", [], {})
_FINDINGS_PER_KIND = 12
_GAPS_TOLD = 8
_VALUE_CHARACTERS = 2500
_TEXT_CHARACTERS = 60_000


@lru_cache
def system(stage: Stage) -> Message:
    return {"role": "system", "content": shared([text(render("hosted/system", stage=stage))])}


def context_text(case: Case, *, with_storyboard: bool = True) -> str:
    """What the artefact was meant to be."""
    fields = {name: _told(value) for name, value in _fields(case.context).items() if name not in _UNTOLD}
    rows = case.storyboard.rows if case.storyboard and with_storyboard else []
    if case.kind != "text" and case.context.shot and len(rows) == 1 and rows[0].prompt == case.context.prompt:
        rows = []  # It has filled in the fields, and would only repeat them.
    return render(
        "hosted/context",
        fields=fields,
        script=case.script.text if case.script else None,
        rows=[_told(row) for row in rows],
        is_artefact=case.kind == "text",
    )


def _fields(record: BaseModel) -> dict[str, Any]:
    """Only the fields that we know: one that a user added may name the generator."""
    return {name: value for name, value in vars(record).items() if name not in _PATHS and value not in _BLANKS}


def _told(value: Any) -> Any:
    if isinstance(value, list):
        return [_told(one) for one in value]
    return {name: _told(one) for name, one in _fields(value).items()} if isinstance(value, BaseModel) else value


def item_parts(case: Case, stage: Stage, opening: Sequence[Step], native: list[Part], hears: bool) -> list[Part]:
    """The same for every dimension of the item."""
    shots = next((step.result.values.get("shots") for step in opening if step.result and step.tool == "overview"), None)
    parts = [text(render("hosted/item", case=case, stage=stage, context=context_text(case), shots=shots))]
    for step in opening:
        if step.result and step.result.images:
            parts += [text(result_text(step)), *captioned(step.result.images, step.n)]
    has_sound = any(media.has_audio for media in case.files)
    return shared([*parts, *native, text(render("hosted/senses", kind=case.kind, has_sound=has_sound, hears=hears))])


def result_text(step: Step, dimension: Dimension | None = None) -> str:
    """Findings that the dimension has no rule for are marked, so that they are not charged twice."""
    result = step.result
    assert result
    # The summary of a tool that only shows pictures says all that its values do.
    values = {} if result.images and find_tool(result.tool).only_shows else result.values
    doubts = dict.fromkeys(gap.cause for gap in result.gaps if not gap.absent and gap.cause not in result.summary)
    kinds: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(result.findings, key=lambda finding: -finding.size):
        kinds[finding.kind].append(finding)
    largest = [finding for findings in kinds.values() for finding in findings[:_FINDINGS_PER_KIND]]
    told = [
        finding.model_dump(mode="json", exclude_none=True, exclude={"subject"})
        for finding in sorted(largest, key=lambda finding: (finding.file, finding.start or 0, finding.shot or 0))
    ]
    return render(
        "hosted/result",
        step=step,
        result=result,
        findings=told,
        charged=dimension and {check.measure.finding for check in dimension.checks if check.measure},
        untold=len(result.findings) - len(told),
        doubts=list(doubts)[:_GAPS_TOLD],
        values={name: _shortened(value) for name, value in _without_blanks(values).items()},
    )


def _without_blanks(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_blanks(one) for one in value] if any(one is not None for one in value) else []
    if not isinstance(value, dict):
        return value
    return {name: told for name, one in value.items() if (told := _without_blanks(one)) not in _BLANKS}


def _shortened(value: object) -> tuple[object, int]:
    """The value, and into how many it was thinned. A long list keeps its ends and an even spread."""
    length = len(quoted(value))
    if length <= (_TEXT_CHARACTERS if isinstance(value, str) else _VALUE_CHARACTERS):
        return value, 0
    kept = len(value) * _VALUE_CHARACTERS // length if isinstance(value, list) else 0
    if not isinstance(value, list) or kept < 2:
        return None, 0
    return [value[round(n * (len(value) - 1) / (kept - 1))] for n in range(kept)], len(value)
