"""Finds where a judgement contradicts the rubric, the artefact, the evidence or itself. Nothing is clamped."""

from collections.abc import Container, Iterator

from judge.evidence.case import Case
from judge.evidence.registry import find_tool
from judge.loop.placing import complete, shots_shown
from judge.models.interface import Brief
from judge.records.judgement import Judgement
from judge.records.place import Place, is_box
from judge.records.trace import Step
from judge.records.verdict import BAND_OF, BEST_BAND, CheckResult, Defect
from judge.rubric.settling import Outcome

_PAST_THE_END = 0.1
# A frame on a sheet stands for about this many seconds on either side.
_SEEN_SECONDS = 0.5


def objections_to(judgement: Judgement, brief: Brief) -> list[str]:
    """On the way, each defect gets whichever of its file, shot and time follow from the others."""
    found = list(_band_faults(judgement))
    closed = brief.dimension.tags
    for tag in dict.fromkeys([*judgement.tags, *(defect.tag for defect in judgement.defects)]):
        if tag not in closed:
            found.append(f"{tag!r} is not one of this dimension's tags ({', '.join(closed)}).")
    for n, defect in enumerate(judgement.defects, 1):
        found += (f"Defect {n}: {fault}" for fault in _defect_faults(defect, brief))
    return found


def steps_showing(place: Place, steps: list[Step], kinds: Container[str] = ()) -> list[int]:
    """The steps that looked at or measured a place; only those that found one of `kinds` there, if any did."""
    examined = [step for step in steps if any(place.touches(seen, _SEEN_SECONDS) for seen in examined_by(step, place))]
    finding = [s for s in examined if s.result and any(f.kind in kinds and place.touches(f) for f in s.result.findings)]
    return [step.n for step in finding or examined]


def examined_by(step: Step, about: Place) -> list[Place]:
    """What a step's pictures show, or the part of the file in question that its tool measured."""
    if not step.result or not step.tool or step.result.status not in ("ok", "not_measurable"):
        return []
    places: list[Place] = [*step.result.findings, *(place for image in step.result.images for place in image.shows)]
    if step.result.status == "ok" and not find_tool(step.tool).only_shows:
        given = {name: value for name, value in (step.arguments or {}).items() if value is not None}
        start, end = given.get("at", given.get("start")), given.get("at", given.get("end", 1e9))
        places.append(Place(file=given.get("file", about.file), start=start or 0, end=end))
    return places


def passed_over(judgement: Judgement, settled: list[Outcome]) -> list[Defect]:
    """Major measured defects that the judgement says nothing of."""
    major = [d for outcome in settled for d in outcome.defects if d.severity in ("major", "fatal")]
    return [d for d in major if not any(d.touches(named, _SEEN_SECONDS) for named in judgement.defects)]


def nothing_to_judge(checks: list[CheckResult]) -> bool:
    no_core_applies = all(check.answer == "not_applicable" for check in checks if check.core)
    return no_core_applies and all(check.answer != "fail" for check in checks)


def _band_faults(judgement: Judgement) -> Iterator[str]:
    band = judgement.band
    if not judgement.reason.strip():
        yield "The reason is empty."
    if band is None:
        return
    if not 1 <= band <= BEST_BAND:
        yield f"Band {band} is outside 1 to {BEST_BAND}."
    elif band < BEST_BAND and not judgement.defects:
        yield f"Band {band} needs at least one defect."
    elif band == BEST_BAND and (judgement.defects or judgement.tags):
        yield f"Band {BEST_BAND} means no defect, yet a defect or tag is given."
    if band == BEST_BAND and (failed := [c.id for c in judgement.checks if c.core and c.answer == "fail"]):
        yield f"Band {BEST_BAND} contradicts the failed core check {failed[0]}."
    if nothing_to_judge(judgement.checks):
        yield f"Band {band} is given although no core check applies. Answer one, or give a null band."
    for defect in judgement.defects:
        if defect.severity and BAND_OF[defect.severity] < band < BEST_BAND:
            yield f"A {defect.severity} defect means band {BAND_OF[defect.severity]} or lower, not {band}."


def _defect_faults(defect: Defect, brief: Brief) -> list[str]:
    places, shots = filter(None, (defect, defect.against)), shots_shown(brief.opening, len(brief.case.files))
    faults = [f for place in places for f in (complete(place, shots), *_place_faults(place, brief.case)) if f]
    steps = brief.ledger.trace.steps
    if not defect.reason.strip():
        faults.append("its reason is empty.")
    if missing := [n for n in defect.evidence if not 1 <= n <= len(steps)]:
        faults.append(f"there is no step {missing[0]}.")
    if not faults and brief.case.files and not steps_showing(defect, steps):
        faults.append("nothing was looked at or measured there.")
    return faults


def _place_faults(place: Place, case: Case) -> Iterator[str]:
    if not 0 <= place.file < len(case.item.artefact):
        yield f"there is no file {place.file}."
        return
    if place.box and (not case.files or not is_box(place.box)):
        yield "its box must be [x0, y0, x1, y1] in 0..1 of a picture, with x0 < x1 and y0 < y1."
    shots = len(case.storyboard.rows) if case.kind == "text" and case.storyboard else None
    if place.shot is not None and (place.shot < 1 or (shots and place.shot > shots)):
        yield f"there is no shot {place.shot}; shots count from 1."
    times = [second for second in (place.start, place.end) if second is not None]
    if times != sorted(times) or (place.start is None and place.end is not None):
        yield "it must start no later than it ends."
    duration = case.files[place.file].duration if case.files else None
    if times and (min(times) < 0 or (duration is not None and max(times) > duration + _PAST_THE_END)):
        yield f"{place.when()} lies outside the file, which lasts {duration or 0:.2f} s."
