from typing import Annotated, Any

import numpy as np
from pydantic import Field

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.keyframes import METRICS, KeyframeResponse
from judge.records.result import Finding, Gap, Picture, Result

from .feeds.thumbnails import Thumbnails
from .keyframes.faults import KINDS, faults, wrong_structure
from .keyframes.mapping import model_adviser
from .keyframes.responses import Matching, closeness, metrics
from .keyframes.survey import Survey
from .keyframes.timeline import THUMBNAIL, draw_timeline
from .networks.picture_embedder import picture_embedder

_CURVE_POINTS = 60  # Frames embedded for the timeline, beside those that matching needed.
_NOTES_IN_SUMMARY = 4


@tool(
    stages=("shot", "keyframe"),
    findings=KINDS,
    feeds=(Thumbnails,),
    networks=(picture_embedder,),
    reads=("keyframes", "structure", "prompt_mode", "paradigm"),
    uses=("shots",),
    asks_model=True,
)
def keyframe_match(
    bench: Bench,
    at: Annotated[float, Field(ge=0, description="Only compare the frame at this second")] | None = None,
    plot: Annotated[bool, Field(description="Also draw the timeline")] = False,
) -> Result:
    """Looks for each input keyframe in every frame, and says whether it appears, how faithfully, on time, in order,
    for long enough and only once. A picture is just compared with each keyframe."""
    if not bench.context.keyframes:
        return _without_metrics(Result.nothing_there("The item has no input keyframes."))
    survey = Survey(bench, bench.settings.keyframe_thresholds)
    if bench.file(0, at).kind == "picture" or at is not None:
        return _one_frame(survey, at or 0.0)
    matching, mapped_by = survey.matching(model_adviser(bench, survey.inputs))
    responses = matching.responses()
    values, reasons = metrics(responses, survey.plan, bench.context.prompt_mode == "minimal")
    segments, structure = survey.footage.segments(survey.edit), bench.context.structure
    findings = [*faults(matching, responses), *wrong_structure(structure, survey.plan.shot_count, segments)]
    figures = ", ".join(f"{name} {'undefined' if value is None else f'{value:.2f}'}" for name, value in values.items())
    details: dict[str, Any] = {
        "reasons": reasons,
        "keyframes": [response.model_dump(mode="json") for response in responses],
        "segments": [[round(s.start, 3), round(s.end, 3)] for s in segments],
        "mapped_by": mapped_by,
    }
    return Result(
        summary=_summary(responses, figures, findings),
        values=values | details,
        findings=findings,
        gaps=_gaps(matching, responses, structure),
        images=[_timeline(bench, survey, matching, responses, figures)] if plot else [],
    )


def _without_metrics(result: Result) -> Result:
    result.values |= dict.fromkeys(METRICS) | {"reasons": dict.fromkeys(METRICS, result.summary), "keyframes": []}
    return result


def _one_frame(survey: Survey, second: float) -> Result:
    frame = survey.footage.shown_at(second)
    scores, time = survey.of_frame(frame), float(survey.footage.times[frame])
    valid, limits = scores.valid(survey.footage.limits), survey.footage.limits
    pairs = [
        closeness(scores, key, 0, time).model_dump() | {"valid": bool(valid[key, 0])}
        for key in range(len(survey.plan.positions))
    ]
    said = [
        f"Keyframe {n}: cosine {pair['cosine']:.2f}, PSNR {pair['psnr']:.1f} dB, SSIM {pair['ssim']:.2f}."
        for n, pair in enumerate(pairs, 1)
    ]
    rule = f"A match needs a cosine of {limits.cosine:g}, and {limits.psnr:g} dB or an SSIM of {limits.ssim:g}."
    cause = "Only one frame was compared."
    result = _without_metrics(Result(summary=cause, values={"pairs": pairs}, gaps=[Gap(cause=cause)]))
    return result.model_copy(update={"summary": " ".join([*said, rule])})


def _summary(responses: list[KeyframeResponse], figures: str, findings: list[Finding]) -> str:
    found = f"{sum(r.matched for r in responses)} of {len(responses)} keyframe(s) appear where they should."
    more = [f"There are {len(findings) - _NOTES_IN_SUMMARY} more findings."] * (len(findings) > _NOTES_IN_SUMMARY)
    notes = [finding.note for finding in findings[:_NOTES_IN_SUMMARY]]
    return " ".join([found, f"From 0 to 1, where 1 is best: {figures}.", *notes, *more])


def _gaps(matching: Matching, responses: list[KeyframeResponse], structure: str | None) -> list[Gap]:
    present = sum(response.best_time is not None for response in responses)
    unmatched = not any(response.matched for response in responses)
    positioned = matching.plan.by_shot or any(response.role for response in responses)
    absences = [
        (present < 2, "Order needs two keyframes that appear.", ["keyframe_order"]),
        (not (present and positioned), "No keyframe that appears was given a position.", ["keyframe_mistimed"]),
        (unmatched, "No keyframe was matched.", [f"keyframe_{k}" for k in ("altered", "flash", "freeze", "return")]),
        (len(matching.inputs.references) == len(responses), "The keyframes are not a grid.", ["grid_shown"]),
        (structure is None, "The item does not say whether it is one take or several shots.", ["wrong_structure"]),
    ]
    return [Gap(cause=cause, absent=True, kind=kind) for holds, cause, kinds in absences if holds for kind in kinds]


def _timeline(
    bench: Bench, survey: Survey, matching: Matching, responses: list[KeyframeResponse], title: str
) -> Picture:
    count, cuts = len(survey.footage.times), survey.edit["cuts"]
    beside_cuts = [max(0, survey.footage.shown_at(cut) - back) for cut in cuts[:_CURVE_POINTS] for back in (0, 1)]
    sampled = sorted({*np.linspace(0, count - 1, _CURVE_POINTS).round().astype(int).tolist(), *beside_cuts})
    matching.complete([frame for frame in sampled if np.isnan(matching.scores.cosine[:, frame]).any()])
    frames = bench.files[0].frames_at(response.closest.time for response in responses)
    pixels = draw_timeline(matching, responses, [frame.content(THUMBNAIL) for frame in frames], cuts, title)
    return bench.picture(pixels, "Similarity to each keyframe over time")
