"""Holds each shot to the reference pictures of its set."""

from collections.abc import Iterator

from judge.evidence.bench import Bench
from judge.phrasing import capital
from judge.records.result import Finding, Gap

from .odd_sets import could_be_inside, size_of
from .plan import Plan
from .views import ANOTHER_PLACE, SAME_VIEW, View, likeness, reference_views

KIND = "set_mismatch"


def against_references(
    bench: Bench, views: list[View], plans: list[Plan]
) -> tuple[dict[str, float], list[Finding | Gap]]:
    """Each shot's likeness to its reference, and what is wrong or unknown."""
    scenes = bench.context.scenes
    pictured = {
        scene.name: [
            view for path in scene.images for view in reference_views(bench, bench.reference(path), scene.name)
        ]
        for scene in scenes
    }
    measured: dict[str, float] = {}
    outcomes: list[Finding | Gap] = []
    for view, plan in zip(views, plans, strict=True):
        # A shot whose set is not known may be in any of them, and so also in one without a picture.
        names = [plan.reference.name] if plan.reference else [] if plan.set else list(pictured)
        references = [reference for name in names for reference in pictured[name]]
        if not references:
            continue
        nearest = max(references, key=lambda reference: likeness(view, reference))
        alike = likeness(view, nearest)
        if alike >= SAME_VIEW or (
            all(pictured[name] for name in names) and not could_be_inside(view, plan, references)
        ):
            measured[view.name] = round(alike, 2)
            outcomes += _mismatch(view, nearest.name, alike, is_alone=bench.stage == "keyframe" and len(views) == 1)
    if not any(scene.images for scene in scenes):
        outcomes.append(Gap(cause="No set has a reference picture.", absent=True, kind=KIND))
    elif not measured:
        outcomes.append(Gap(cause="Too little of a pictured set is in view to hold it to its reference.", kind=KIND))
    return measured, outcomes


def _mismatch(view: View, name: str, alike: float, *, is_alone: bool) -> Iterator[Finding]:
    if alike < ANOTHER_PLACE:
        size, what = size_of(alike, 0.5), "shows another place than"
    elif alike < SAME_VIEW and is_alone:
        # Among several shots this is the reverse angle; one keyframe alone was made from that very picture.
        size, what = 1.7 * (SAME_VIEW - alike), "shows the same kind of place as, but no landmark of,"
    else:
        return
    note = f"{capital(view.name)} {what} the reference for {name} (likeness {alike:.2f}; a match is over {SAME_VIEW})."
    yield Finding(**dict(view.place), kind=KIND, size=size, note=note, subject=name)
