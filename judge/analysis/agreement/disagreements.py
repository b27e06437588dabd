"""Where the judge and people are far apart, and why, as far as people's marks and the trace tell."""

from collections import Counter
from collections.abc import Callable, Iterable
from statistics import stdev

from judge.analysis.agreement.matching import Pair
from judge.analysis.agreement.report import CAUSES, Cause, Disagreement, RatedMark, Voice
from judge.errors import JudgeError, NotFound
from judge.loop.validation import examined_by
from judge.records.place import Place
from judge.records.rating import Mark, Rating
from judge.records.trace import Step, Trace
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue
from judge.rubric.dimension import Dimension
from judge.store.store import Store

TraceOf = Callable[[str], Trace | None]

LEAST_GAP = 1.0
"""In bands."""
_SPLIT = 1.25  # A standard deviation among raters: 2, 3 and 4 stay under it; 2, 3 and 5 do not.
_SLACK_SECONDS = 0.5  # A person's span is no finer than this.


def traces_in(store: Store) -> TraceOf:
    def trace_of(verdict_id: str) -> Trace | None:
        try:
            return store.trace(verdict_id)
        except NotFound:
            return None

    return trace_of


def disagreements(
    pairs: Iterable[Pair], catalogue: Catalogue, trace_of: TraceOf, least_gap: float = LEAST_GAP
) -> list[Disagreement]:
    found = [
        _explained(pair, score, catalogue, trace_of)
        for pair in pairs
        if (score := pair.verdict.score) is not None and abs(score - pair.people) >= least_gap - 1e-9
    ]
    return sorted(found, key=lambda entry: (-abs(entry.gap), entry.item_id, entry.dimension))


def is_placed(place: Place) -> bool:
    return place.box is not None or place.start is not None or place.shot is not None or place.file > 0


def shows(place: Place, mark: Mark) -> bool:
    return place.touches(mark, _SLACK_SECONDS)


def _explained(pair: Pair, score: float, catalogue: Catalogue, trace_of: TraceOf) -> Disagreement:
    verdict = pair.verdict
    rubric = next((dimension for dimension in catalogue if dimension.id == verdict.dimension), None)
    trace = trace_of(verdict.id) if any(rating.marks for rating in pair.ratings) else None
    marks = [_followed(mark, rating, verdict, trace, rubric) for rating in pair.ratings for mark in rating.marks]
    cause, explanation = _cause(score, pair, marks)
    return Disagreement(
        item_id=verdict.item_id,
        dimension=verdict.dimension,
        verdict_id=verdict.id,
        item=verdict.item,
        judge=score,
        people=pair.people,
        gap=score - pair.people,
        cause=cause,
        explanation=explanation,
        reason=verdict.reason,
        defects=verdict.defects,
        marks=marks,
        voices=[Voice(rater=r.rater, score=r.score or 0, tags=r.tags, reason=r.reason) for r in pair.ratings],
    )


def _cause(score: float, pair: Pair, marks: list[RatedMark]) -> tuple[Cause | None, str]:
    scores = list(pair.scores.values())
    if len(scores) > 1 and stdev(scores) >= _SPLIT and min(scores) - 0.5 <= score <= max(scores) + 0.5:
        return (
            "people_disagree",
            f"The raters span {min(scores):.3g} to {max(scores):.3g}, and some side with the judge.",
        )
    if not marks:
        return "no_place", "No rater marked a place."
    if score < pair.people:
        return "weighed_differently", "Both found fault, and the judge was the stricter."
    counts = Counter(mark.cause for mark in marks)
    unseen = len(marks) - counts["weighed_differently"]
    cause: Cause = "weighed_differently"
    if unseen >= counts[cause]:
        if counts[None]:
            return (
                None,
                "The judge names no defect there. Whether it looked is in its trace, which is not in this database.",
            )
        cause = "never_looked" if counts["never_looked"] >= counts["looked_and_missed"] else "looked_and_missed"
    mark = next(mark for mark in marks if mark.cause == cause)
    steps = f" (step {', '.join(map(str, mark.steps[:5]))})" if mark.steps else ""
    return cause, f"{CAUSES[cause]}{steps}: {mark.when() or 'the marked place'}; {counts[cause]} of {len(marks)} marks."


def _followed(mark: Mark, rating: Rating, verdict: Verdict, trace: Trace | None, rubric: Dimension | None) -> RatedMark:
    """What became of one mark in the judge's hands."""
    found, tags = RatedMark(**dict(mark), rater=rating.rater), [mark.tag] if mark.tag else rating.tags
    # A defect of the whole file touches every mark, so only its tag can tell that it is this one.
    named = [d for d in verdict.defects if shows(d, mark) and (is_placed(d) or d.tag in tags or not tags)]
    if named:
        found.cause, found.steps = "weighed_differently", sorted({n for defect in named for n in defect.evidence})
    elif trace:
        measures = [c.measure for c in (rubric.checks if rubric else ()) if c.measure and (c.tag in tags or not tags)]
        kinds, tools = {measure.finding for measure in measures}, {measure.tool for measure in measures}
        noticed = [
            s.n for s in trace.steps if s.result and any(f.kind in kinds and shows(f, mark) for f in s.result.findings)
        ]
        found.steps = noticed or [step.n for step in trace.steps if _examines(step, mark, tools)]
        is_read_whole = rubric is not None and rubric.stage == "storyboard"
        looked: Cause = "looked_and_missed" if found.steps or is_read_whole else "never_looked"
        found.cause = "weighed_differently" if noticed else looked
    return found


def _examines(step: Step, mark: Mark, tools: set[str]) -> bool:
    """A measurement counts only if it can find that kind of defect: optical flow has not looked at a hand."""
    places = [place for image in (step.result.images if step.result else ()) for place in image.shows]
    if step.tool in tools:
        try:
            places = examined_by(step, mark)
        except JudgeError:  # The tool is no longer installed.
            places += step.result.findings if step.result else []
    return any(shows(place, mark) for place in places)
