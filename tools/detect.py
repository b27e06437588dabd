from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Annotated, Any

from pydantic import Field

from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, tool
from judge.phrasing import capital
from judge.records.place import Place
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VISUAL_STAGES

from .feeds.faces import Faces
from .feeds.things import Things
from .motion.runs import runs
from .networks.detector import detector
from .people.framing_requests import Request, requested
from .people.places import in_words
from .people.shot_sizes import size_name, spoken
from .people.staging import Look, Stagehand
from .segments import segments

_SLACK = 0.5  # Steps of shot size that posture and build account for.
_ENOUGH_OF_A_SHOT = 0.25  # A shot that holds the asked size for this share of its time has it: people and cameras move.
_LEAST_CROPPED = 0.6  # Share of a shot. Less is someone walking in or out.
_SHOTS_IN_SUMMARY = 6


@tool(
    stages=VISUAL_STAGES,
    findings=("wrong_framing", "cropped_head"),
    feeds=(Faces, Things),
    networks=(detector,),
    reads=("framing", "prompt", "characters"),
    uses=("shots",),
)
def detect(
    bench: Bench,
    at: Annotated[float | None, Field(ge=0, description="One second to look at; by default, each shot")] = None,
    file: FileIndex = 0,
) -> Result:
    """Finds people, faces and everyday objects: boxes, counts, who stands on which side and faces which way, the shot
    size against the one that was asked for, and heads cut by the frame."""
    media = bench.file(file, at)
    if at is not None and media.kind == "video":
        shown = media.frame_at(at)
        things = bench.load(detector).find(shown.content(1280), closely=True)
        look = Stagehand(bench, file).look(shown.time, things, Place(file=file))
        return Result(summary=f"At {shown.time:.2f} s: {_listed(look)}.", values=look.described())

    hands = [Stagehand(bench, index) for index in range(len(bench.files))]
    shots = [(s, hands[s.file].looks(s), hands[s.file].glances(s)) for s in segments(bench)]
    if media.kind == "picture" and len(shots) == 1:
        shots[0][0].shot = None
    fullest = [max(looks, key=lambda look: (len(look.figures), len(look.objects))) for _, looks, _ in shots]
    sizes = [_steps(looks, glances) for _, looks, glances in shots]
    findings = [found for s, looks, glances in shots for found in _cropped(bench, s, glances or looks)]
    gaps = []
    if not any(figure.face for _, looks, glances in shots for look in looks + glances for figure in look.figures):
        gaps.append(Gap(cause="No face was found.", kind="cropped_head", absent=True))

    request = Request()
    if bench.stage in ("keyframe", "shot"):
        request = requested(bench.context.framing, bench.context.prompt, [c.name for c in bench.context.characters])
    framing = _framing(bench, request, [s for s, _, _ in shots], sizes)
    findings += [framing] if isinstance(framing, Finding) else []
    gaps += [framing] if isinstance(framing, Gap) else []

    described = [_described(s, look, steps) for (s, _, _), look, steps in zip(shots, fullest, sizes, strict=True)]
    counts: Counter[str] = Counter()
    for look in fullest:
        counts |= Counter(look.counts())
    every_step = [step for steps in sizes for step in steps]
    values = {
        "counts": dict(counts),
        "shot_size": size_name(median(every_step)) if every_step else None,
        "requested": request.words or None,
        "shots": described,
    }
    if not counts and not every_step:
        cause = "No person, face or everyday object was found."
        return Result(status="not_measurable", summary=cause, values=values, gaps=gaps)
    lines = [f"{capital(in_words(bench, s))}: {_listed(look)}." for (s, _, _), look in zip(shots, fullest, strict=True)]
    more = [f"{len(lines) - _SHOTS_IN_SUMMARY} more are under `shots`."] if len(lines) > _SHOTS_IN_SUMMARY else []
    summary = " ".join(lines[:_SHOTS_IN_SUMMARY] + more + [found.note for found in findings[:3]])
    return Result(summary=summary, values=values, findings=findings, gaps=gaps)


def _steps(looks: list[Look], glances: list[Look]) -> list[float]:
    return [step for look in glances + looks if (step := look.step) is not None]


def _described(segment: Place, look: Look, steps: list[float]) -> dict[str, Any]:
    size = {"shot_size": size_name(median(steps)) if steps else None}
    return segment.model_dump(exclude_none=True) | look.described() | size


def _listed(look: Look) -> str:
    people = [
        person["side"] + (f" facing {person['facing']}" if person["facing"] else "")
        for person in look.described()["people"]
    ]
    parts = [f"{len(people)} {'person' if len(people) == 1 else 'people'} ({', '.join(people[:6])})"] if people else []
    parts += [] if look.step is None else [spoken(look.step)]
    objects = [f"{count} {label}" for label, count in look.counts().items() if label != "person"]
    return "; ".join(parts + ([", ".join(objects)] if objects else [])) or "nobody"


def _framing(bench: Bench, request: Request, shots: list[Place], sizes: list[list[float]]) -> Finding | Gap | None:
    """One request stands for the whole artefact, so it is met if any of its shots or panels meets it."""

    def gap(cause: str, absent: bool = False) -> Gap:
        return Gap(cause=cause, kind="wrong_framing", absent=absent)

    unseen_angle = gap(f"The requested angle ({request.angle}) is not measured.") if request.angle else None
    if not request.spans:
        if bench.context.framing and bench.stage in ("keyframe", "shot"):
            return unseen_angle or gap(f'The framing "{bench.context.framing}" names no shot size that is measured.')
        return unseen_angle or gap("No shot size or angle was asked for.", absent=True)
    if not any(sizes):
        return gap(f"There is no face or whole figure to measure the requested {request.words} by.")
    nearest = [
        (sorted(steps, key=lambda step: abs(request.miss(step)))[int(_ENOUGH_OF_A_SHOT * len(steps))], shot)
        for steps, shot in zip(sizes, shots, strict=True)
        if steps
    ]
    step, shot = min(nearest, key=lambda pair: abs(request.miss(pair[0])))
    miss = request.miss(step)
    if abs(miss) < _SLACK:
        return unseen_angle
    if len(nearest) < len(shots) or request.of_a_thing:
        return gap(f"The requested {request.words} may be of a hand or an object, which is not measured.")
    how = "wider" if miss > 0 else "tighter"
    note = f'{capital(in_words(bench, shot))} is {spoken(step)}, {how} than the requested "{request.words}".'
    return Finding(**dict(shot), kind="wrong_framing", size=abs(miss), note=note)


def _cropped(bench: Bench, segment: Place, looks: list[Look]) -> Iterator[Finding]:
    boxes = [look.cropped_face() for look in looks]
    for first, stop in runs([box is not None for box in boxes]):
        if (share := (stop - first) / len(looks)) >= _LEAST_CROPPED:
            place = segment.model_copy(update={"box": boxes[first]})
            if segment.start is not None:
                place.start, place.end = looks[first].time, looks[stop - 1].time
            note = f"The frame's edge cuts through the main face in {in_words(bench, place)}."
            yield Finding(**dict(place), kind="cropped_head", size=share, note=note)
