"""Did the video follow its keyframes?"""

from typing import TYPE_CHECKING

from judge.errors import BadInput, JudgeError, Unavailable
from judge.evidence.case import open_case
from judge.items.item import Item
from judge.loop.compass.quality import general_quality
from judge.records.keyframes import KeyframeReport
from judge.records.result import Result
from judge.rubric.needs import wrong_artefact

if TYPE_CHECKING:
    from judge.loop.engine import Judge


def keyframe_report(judge: Judge, item: Item, *, quality: bool, plot: bool) -> KeyframeReport:
    if item.failed:
        raise BadInput(f"There is no video to measure: {item.failed}")
    case = open_case(item)
    if wrong := wrong_artefact(case, "shot"):
        raise BadInput(f"The keyframe metrics need {wrong.partition(' (')[0]}.")
    if not case.context.keyframes:
        raise BadInput("The item has no keyframes. List them, or one storyboard grid, under context.keyframes.")
    result, usage = judge.measure("keyframe_match", item, {"plot": True} if plot else None)
    return KeyframeReport(
        **measured(result).values,
        item_id=item.name,
        summary=result.summary,
        findings=result.findings,
        quality=general_quality(judge, case) if quality else None,
        plot=result.images[0].sha256 if plot else None,
        thresholds=judge.settings.keyframe_thresholds,
        labels=item.labels,
        usage=usage,
    )


def measured(result: Result) -> Result:
    if result.status != "ok":
        raise (Unavailable if result.status == "unavailable" else JudgeError)(result.summary)
    return result
