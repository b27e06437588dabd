"""The general-quality suite: verdicts on the `compass.*` rubrics, on the paper's scale of 0 to 1."""

from collections.abc import Iterable
from statistics import fmean
from typing import TYPE_CHECKING

from judge.evidence.case import Case
from judge.items.item import Context
from judge.loop.compass.audio_visual import audio_visual
from judge.loop.compass.clap import clap_score
from judge.records.keyframes import QualityScore
from judge.records.result import Result
from judge.records.verdict import BAND_OF, BEST_BAND, Verdict
from judge.rubric.dimension import Dimension

if TYPE_CHECKING:
    from judge.loop.engine import Judge

Parts = dict[str, QualityScore]

_BY_BAND = ("static_quality", "dynamic_quality", "spatial_orientation")
_WORST_FIRST = ("error", "unavailable", "inconclusive")


def general_quality(judge: Judge, case: Case) -> Parts:
    context = case.context
    adherence = "video_adherence_minimal" if _is_minimal(context) else "video_adherence_segments"
    names = [*_BY_BAND, "attribute_consistency", "physical_rationality", adherence]
    names += ["audio_adherence"] * (context.prompt_mode != "minimal")
    verdicts = dict(zip(names, judge.score_all(case.item, [f"compass.{name}" for name in names]), strict=True))

    def by_tag(name: str) -> Parts:
        return tag_scores(verdicts[name], judge.dimensions[f"compass.{name}"])

    def of_parts(name: str, parts: Parts) -> QualityScore:
        verdict = verdicts[name]
        if verdict.status in ("not_applicable", "error"):
            return band_score(verdict)
        score = averaged(parts)
        return score.model_copy(update={"verdict_id": verdict.id, "reason": score.reason or verdict.reason})

    attributes = attribute_parts(judge.tool("attribute_match", case.item), by_tag("attribute_consistency"))
    return {
        "static_quality": band_score(verdicts["static_quality"]),
        "dynamic_quality": band_score(verdicts["dynamic_quality"]),
        "attribute_consistency": of_parts("attribute_consistency", attributes),
        "spatial_orientation": band_score(verdicts["spatial_orientation"]),
        "physical_rationality": of_parts("physical_rationality", by_tag("physical_rationality")),
        "video_adherence": of_parts(adherence, by_tag(adherence)),
        "audio_adherence": _audio_adherence(judge, case, verdicts.get("audio_adherence")),
    } | audio_visual(case.files[0], judge.settings.av_encoders)


def _is_minimal(context: Context) -> bool:
    if context.prompt_mode:
        return context.prompt_mode == "minimal"
    return not any(key.at is not None or key.shot or key.role == "representative" for key in context.keyframes)


def on_unit_scale(band: float) -> float:
    return min(1.0, max(0.0, (band - 1) / (BEST_BAND - 1)))


def band_score(verdict: Verdict) -> QualityScore:
    score = None if verdict.score is None else on_unit_scale(verdict.score)
    return QualityScore(score=score, status=verdict.status, reason=verdict.reason, verdict_id=verdict.id)


def tag_scores(verdict: Verdict, dimension: Dimension) -> Parts:
    """Each tag is a part of the metric. It scores the band that its worst defect leaves, once its core is decided."""
    checks = {check.id: check for check in dimension.checks}
    answered = [(checks[name], c) for c in verdict.checks if (name := c.id.partition(".")[0]) in checks]
    parts = {}
    for tag in dimension.tags:
        ours = [(check, result) for check, result in answered if check.tag == tag]
        failed = [BAND_OF[check.severity] for check, result in ours if result.answer == "fail"]
        defects = [defect for defect in verdict.defects if defect.tag == tag]
        # A defect without a severity costs what its check does, and never more than the whole verdict lost.
        unrated = max(min(failed, default=BAND_OF["moderate"]), verdict.band or 1)
        bands = [BAND_OF[d.severity] if d.severity else unrated for d in defects] or [unrated] * bool(failed)
        undecided = [result for check, result in ours if check.core and result.answer == "unsure"]
        found = " ".join(defect.reason for defect in defects[:3])
        if undecided:
            reason = f"Undecided: {undecided[0].question} {undecided[0].note or ''} {found}"
            parts[tag] = QualityScore(status="inconclusive", reason=" ".join(reason.split()))
        elif bands or any(result.answer == "pass" for _, result in ours):
            parts[tag] = QualityScore(score=on_unit_scale(min(bands, default=BEST_BAND)), reason=found)
        else:
            notes = (result.note for _, result in ours if result.note)
            parts[tag] = QualityScore(status="not_applicable", reason=next(notes, "There is nothing to judge."))
    return parts


def averaged(parts: Parts, weights: Iterable[float] | None = None) -> QualityScore:
    """A part that does not apply is left out. Any other without a score leaves the whole without one."""
    for status in _WORST_FIRST:
        if lacking := [name for name, part in parts.items() if part.status == status]:
            reason = f"No score for {', '.join(lacking)}. {parts[lacking[0]].reason}"
            return QualityScore(status=parts[lacking[0]].status, reason=reason, parts=parts)
    weighted = zip(parts.values(), weights or [1.0] * len(parts), strict=True)
    scored = [(part.score, weight) for part, weight in weighted if part.score is not None and weight]
    if not scored:
        return QualityScore(status="not_applicable", reason="None of its parts applies.", parts=parts)
    return QualityScore(score=fmean([s for s, _ in scored], [w for _, w in scored]), parts=parts)


def attribute_parts(measured: Result, by_model: Parts) -> Parts:
    """Half tool and half model, for each category that both can evaluate."""
    parts = {}
    for category, model in by_model.items():
        if measured.status in ("error", "unavailable"):
            by_tool = QualityScore(status=measured.status, reason=measured.summary)
        elif cause := measured.values.get("lacking", {}).get(category):
            by_tool = QualityScore(status="unavailable", reason=cause)
        elif (value := measured.values.get(category)) is None:
            # Leaving the category out must not hide a fault that the model saw in it.
            is_faulty = model.score is not None and model.score < 1
            reason = f"The detector followed no {category}. {model.reason if is_faulty else ''}".strip()
            by_tool = QualityScore(status="inconclusive" if is_faulty else "not_applicable", reason=reason)
        else:
            by_tool = QualityScore(score=value)
        halves = {"tool": by_tool, "model": model}
        absent = next((half for half in halves.values() if half.status == "not_applicable"), None)
        parts[category] = absent.model_copy(update={"parts": halves}) if absent else averaged(halves)
    return parts


def _audio_adherence(judge: Judge, case: Case, verdict: Verdict | None) -> QualityScore:
    if verdict is None:
        return QualityScore(status="not_applicable", reason="A minimal prompt has no audio requirements.")
    checklist = band_score(verdict)
    if checklist.status == "not_applicable":
        return checklist
    parts = {"checklist": checklist, "clap": clap_score(judge.lab.networks, case.files[0], case.context.audio)}
    weight = judge.settings.keyframe_thresholds.audio_weight
    fused = averaged(parts, (weight, 1 - weight))
    return fused.model_copy(update={"verdict_id": verdict.id, "reason": fused.reason or verdict.reason})
