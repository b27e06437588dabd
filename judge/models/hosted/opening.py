"""The first request of a conversation: what all the item's dimensions share, and then what is this one's."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.evidence.case import Case
from judge.models.hosted.messages import Part, captioned, text
from judge.models.hosted.wording import result_text
from judge.models.interface import Brief, Call
from judge.models.prompts import render
from judge.records.trace import Step
from judge.records.verdict import CheckResult
from judge.rubric.checklist import Entry
from judge.rubric.dimension import Dimension
from judge.rubric.settling import settle

# Together, the 20 pictures that Bedrock takes in one message.
_MOST_SHEETS, _MOST_REFERENCES, _MOST_MEASURED_PICTURES = 10, 6, 4
# A dimension that routes one of these is about sound.
_LISTENING_TOOLS = {"audio_quality", "lip_sync", "voiceprint"}
UNHEARD = "The model cannot hear, and no measurement settles this."


@dataclass(frozen=True)
class Room:
    """Pictures in a first request: half of the conversation's, at most."""

    pictures: int

    @property
    def sheets(self) -> int:
        return max(1, min(_MOST_SHEETS, self.pictures // 4))

    @property
    def references(self) -> int:
        return max(1, min(_MOST_REFERENCES, self.pictures // 6))

    @property
    def measured(self) -> int:
        return min(_MOST_MEASURED_PICTURES, self.pictures // 10)


def opening_calls(case: Case, room: Room) -> list[Call]:
    if not case.files:
        return []
    context = case.context
    has_references = context.keyframes or any(part.images for part in (*context.characters, *context.scenes))
    references = [Call("references", {"pictures": room.references})] if has_references else []
    return [*references, Call("overview", {"sheets": room.sheets})]


def is_about_sound(dimension: Dimension) -> bool:
    return not _LISTENING_TOOLS.isdisjoint(dimension.routed)


def split_checklist(brief: Brief, hears: bool) -> tuple[list[CheckResult], list[Entry]]:
    """The whole checklist undecided, and the entries that the model is asked."""
    checks = [entry.undecided() for entry in brief.checklist]
    if is_about_sound(brief.dimension) and not hears:
        for check, outcome in zip(checks, settle(brief.checklist, brief.measurements), strict=True):
            if outcome.result.answer == "unsure":
                check.note = UNHEARD
            elif outcome.result.answer == "not_applicable":
                check.answer, check.decided_by, check.note = "not_applicable", "measurement", outcome.result.note
    asked = [entry for entry, check in zip(brief.checklist, checks, strict=True) if check.note is None]
    return checks, asked


def rubric_text(dimension: Dimension, asked: list[Entry], checks: list[CheckResult], measured: Sequence[Step]) -> str:
    """The sizes that a rubric gives a finding are told only where there is such a finding."""
    found = {(step.tool, finding.kind) for step in measured if step.result for finding in step.result.findings}
    listed = {entry.check.id: entry.check for entry in asked}.values()
    rules = [check for check in listed if check.measure and (check.measure.tool, check.measure.finding) in found]
    unasked = [check for check in checks if check.note and (check.note == UNHEARD or "intended" in check.note)]
    return render("hosted/rubric", dimension=dimension, asked=asked, rules=rules, unasked=unasked)


def measurement_parts(brief: Brief, room: Room) -> list[Part]:
    results = [result_text(step, brief.dimension) for step in brief.measurements]
    parts = [text(render("hosted/measurements", results=results))]
    left = room.measured
    for step in brief.measurements:
        pictures = step.result.images[:left] if step.result else []
        parts += captioned(pictures, step.n)
        left -= len(pictures)
    return parts
