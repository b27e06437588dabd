from collections.abc import Iterator

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.place import padded, within
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VISUAL_STAGES

from .feeds.scenery import Scenery
from .feeds.thumbnails import Thumbnails
from .sets import plan
from .sets.odd_sets import Sets
from .sets.props import popping_props
from .sets.references import against_references
from .sets.takes import no_take, replaced_sets
from .sets.views import ANOTHER_PLACE, SAME_VIEW, View, views

_IN_TAKES, _BETWEEN_SHOTS = ("set_change", "prop_change"), ("odd_set", "set_drift")
_MOST_PROPS = 8  # A file's candidates that are read for text. Real sets seldom give one.


@tool(
    stages=VISUAL_STAGES,
    findings=(*_IN_TAKES, *_BETWEEN_SHOTS, "episode_set_change", "set_mismatch"),
    feeds=(Scenery, Thumbnails),
    reads=(*plan.READS, "structure"),
    uses=("shots", "ocr"),
)
def scene_match(bench: Bench) -> Result:
    """Compares backgrounds, with the people left out: along a take, between the shots or panels that share a set, and
    with the sets' reference pictures. Names the odd one out. It cannot tell two rooms of one design apart."""
    shots = views(bench)
    if not shots:
        return Result.nothing_there("The picture is blank, so there is no set to compare.")
    plans = plan.plans(bench, shots)
    sets = Sets(shots, plans)
    to_references, of_references = against_references(bench, shots, plans)
    outcomes = [
        *(no_take(bench, _IN_TAKES) or _in_takes(bench, shots)),
        *_between_shots(sets),
        *_between_episodes(bench, sets),
        *of_references,
    ]
    findings = [outcome for outcome in outcomes if isinstance(outcome, Finding)]
    places = [[shots[n].place.shot or 1 for n in group] for group in sets.places(list(range(len(shots))))]
    nearest = [round(float(row.max()), 2) for row in sets.alike] if len(shots) > 1 else []
    least = min(zip(nearest, (view.name for view in shots), strict=False), default=None)
    return Result(
        summary=f"{len(shots)} shot(s) in {len(places)} kind(s) of place; {len(findings)} finding(s). "
        + (f"Least like any other: {least[1]}, at {least[0]:.2f}. " if least else "")
        + f"Likeness under {ANOTHER_PLACE} is another place; up to {SAME_VIEW}, another wall or another room, which "
        "needs eyes; two rooms of one design can reach 0.8.",
        values={
            "places": sorted(places),
            "planned": [planned.name or None for planned in plans],
            "likeness": nearest,
            "reference_likeness": to_references,
        },
        findings=findings,
        gaps=[outcome for outcome in outcomes if isinstance(outcome, Gap)],
    )


def _in_takes(bench: Bench, shots: list[View]) -> Iterator[Finding]:
    context, cut_size = bench.context, None
    if bench.stage == "shot" and len(context.scenes) < 2 and context.structure != "multi_shot":
        cut_size = 0.5 if context.structure == "one_take" else 0.25
    for file, measured in enumerate(bench.run("shots").values["files"]):
        thumbnails, here = bench.feed(Thumbnails, bench.files[file]), [v for v in shots if v.place.file == file]
        for view in here:
            yield from replaced_sets(view, thumbnails, measured["cuts"], cut_size)
        pops = [pop for view in here for pop in popping_props(view, thumbnails)]
        for pop in sorted(pops, key=lambda pop: -pop.size)[:_MOST_PROPS]:
            assert pop.box and pop.against
            pop.box = pop.against.box = within(bench.files[file].area, pop.box)
            near = {"box": list(padded(pop.box, 0.3)), "file": file}
            read = (bench.run("ocr", at=at, **near).values.get("lines", ()) for at in (pop.start, pop.against.start))
            # Anything round reads as one letter.
            if not any(len(line["text"].strip()) > 1 for lines in read for line in lines):
                yield pop


def _between_shots(sets: Sets) -> Iterator[Finding | Gap]:
    yield from sets.odd_in_planned_sets()
    yield from sets.odd_without_a_plan()
    if doubt := sets.doubt():
        yield from (doubt.model_copy(update={"kind": kind}) for kind in _BETWEEN_SHOTS)


def _between_episodes(bench: Bench, sets: Sets) -> Iterator[Finding | Gap]:
    groups = [*sets.planned.values(), *sets.places(list(range(len(sets.views))))]
    if bench.stage == "drama" and any(len({sets.views[n].place.file for n in group}) > 1 for group in groups):
        yield from sets.odd_episodes()
    else:
        yield Gap(cause="No set is known to return in another episode.", absent=True, kind="episode_set_change")
