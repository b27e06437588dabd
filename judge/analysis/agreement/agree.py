"""`agree`: from verdicts and ratings to the whole report."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from judge.analysis.agreement import figures as maths
from judge.analysis.agreement.contest import compare
from judge.analysis.agreement.disagreements import LEAST_GAP, TraceOf, disagreements, is_placed, shows
from judge.analysis.agreement.matching import Pair, match
from judge.analysis.agreement.report import Agreement, AgreementReport, Point
from judge.analysis.agreement.tool_values import tool_values
from judge.analysis.grouping import counted_in_means, grouped, in_order, some
from judge.analysis.probe.rates import Rate, rate
from judge.analysis.selection import judges_of, select
from judge.analysis.summary import AXES
from judge.records.measurement import Measurement
from judge.records.rating import Rating
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue

PEOPLE_AGREE = 0.2
"""A human baseline or alpha below this is flagged. DramaChain (section 3.4) counts |SRCC| up to 0.2 as weak."""


@dataclass(frozen=True)
class _Item:
    point: Point
    panel: dict[str, float]
    generator: str | None


def agree(
    verdicts: Collection[Verdict],
    ratings: Collection[Rating],
    catalogue: Catalogue,
    *,
    judge: str | None = None,
    versus: Collection[Verdict] = (),
    by: str = "model",
    trace_of: TraceOf = lambda _verdict_id: None,
    measurements: Collection[Measurement] = (),
    least_gap: float = LEAST_GAP,
) -> AgreementReport:
    """Args:
    judge: Whose verdicts count. If they come from two judges, the other is compared with it.
    versus: Another judge's verdicts, to compare with.
    by: The label that names the generator.
    trace_of: Gives a verdict's trace, for the causes of disagreements and the tools' values.
    """
    judges = judges_of(verdicts)
    chosen = select(verdicts, judge or (judges[0] if len(judges) == 2 else None))
    if not versus and len(judges) == 2:
        versus = [verdict for verdict in verdicts if verdict.judge.model != chosen.judge]
    matched = match(chosen.verdicts, ratings)
    by_dimension = grouped(matched.pairs, lambda pair: pair.verdict.dimension)
    pooled = [
        (catalogue[name], pair) for name in counted_in_means(by_dimension, catalogue) for pair in by_dimension[name]
    ]
    axes, stages = grouped(pooled, lambda entry: str(entry[0].axis)), grouped(pooled, lambda entry: entry[0].stage)
    dimensions = {name: _agreement(by_dimension[name], by) for name in in_order(by_dimension, catalogue)}
    rival = select(versus) if versus else None
    warnings = chosen.warnings + (rival.warnings if rival else [])
    if doubtful := [name for name, found in dimensions.items() if found.people_disagree]:
        warnings.append(f"People do not agree with each other on {some(doubtful)}, so no judge can be tested there.")
    if upside_down := [name for name, found in dimensions.items() if found.intervals.get("srcc", (0, 0))[1] < 0]:
        warnings.append(
            f"The judge runs against people on {some(upside_down)}. If a higher rating is worse, pass --reverse."
        )
    if older := [
        p.verdict.dimension for p in matched.pairs for r in p.ratings if r.rubric not in (None, p.verdict.judge.rubric)
    ]:
        warnings.append(f"{len(older):,} ratings of {some(older)} were given under another version of the rubric.")
    return AgreementReport(
        judge=chosen.judge,
        dimensions=dimensions,
        axes={axis: _agreement([pair for _, pair in axes[axis]], by) for axis in AXES if axis in axes},
        stages={stage: _agreement([pair for _, pair in rows], by) for stage, rows in stages.items()},
        unmatched=matched.unmatched,
        doubled=sum(len(pair.ratings) - len(pair.scores) for pair in matched.pairs),
        tool_values=tool_values(matched.pairs, trace_of, measurements),
        comparison=rival and compare(chosen.judge, matched.pairs, rival.judge, match(rival.verdicts, ratings).pairs),
        disagreements=disagreements(matched.pairs, catalogue, trace_of, least_gap),
        warnings=warnings,
    )


def _agreement(pairs: list[Pair], by: str) -> Agreement:
    scored = [pair for pair in pairs if pair.verdict.score is not None]
    items = _items(scored, by)
    generators = [
        Point(name=name, judge=fmean(i.point.judge for i in own), people=fmean(i.point.people for i in own), n=len(own))
        for name, own in grouped(items, lambda item: item.generator).items()
        if name
    ]
    found = Agreement(
        **dict(maths.figures([item.point for item in items])),
        generators=maths.figures(generators, maths.LEAST_GENERATORS, f"generators (label `{by}`)"),
        raters=len({rater for pair in pairs for rater in pair.scores}),
        abstained=rate(pair.verdict.score is None for pair in pairs),
        statuses=Counter[str](pair.verdict.status for pair in pairs),
        **_overlaps(scored),
    )
    # People are measured on the items that the judge is, unless it scored too few of them.
    is_enough = len(items) >= maths.LEAST_ITEMS
    _add_people(found, [item.panel for item in items] if is_enough else [item.panel for item in _items(pairs, by)])
    return found


def _items(pairs: list[Pair], by: str) -> list[_Item]:
    """Each item's mean over its dimensions.

    Each dimension is first moved to the common mean. Otherwise items that were rated on different dimensions
    would correlate merely because some dimensions score lower than others.
    """
    rows = grouped(pairs, lambda pair: pair.verdict.dimension)
    means = {name: np.mean([(p.verdict.score or 0, p.people) for p in own], axis=0) for name, own in rows.items()}
    centre = np.average(list(means.values()), axis=0, weights=list(map(len, rows.values()))) if len(rows) > 1 else None
    shifts = {name: (0.0, 0.0) if centre is None else centre - mean for name, mean in means.items()}
    items = []
    for own in grouped(pairs, lambda pair: (pair.verdict.item_id, pair.verdict.labels.get(by))).values():
        verdict = own[0].verdict
        votes = ((rater, score + shifts[p.verdict.dimension][1]) for p in own for rater, score in p.scores.items())
        panel = {rater: fmean(score for _, score in given) for rater, given in grouped(votes, lambda v: v[0]).items()}
        point = Point(
            name=verdict.item_id,
            judge=fmean((pair.verdict.score or 0) + shifts[pair.verdict.dimension][0] for pair in own),
            people=fmean(pair.people + shifts[pair.verdict.dimension][1] for pair in own),
            n=len(panel),
            verdict_id=verdict.id if len(own) == 1 else None,
        )
        items.append(_Item(point, panel, verdict.labels.get(by)))
    return items


def _add_people(found: Agreement, panels: Sequence[dict[str, float]]) -> None:
    each = maths.each_against_the_rest(panels, "srcc")
    is_shared = any(len(panel) > 1 for panel in panels)
    alone = "No item has two raters."
    if len(each):
        found.human_baseline = float(each.mean())
        found.human_baseline_plcc = float(maths.each_against_the_rest(panels, "plcc").mean())
        if span := maths.mean_interval(each, lowest=-1):
            found.intervals["human_baseline"] = span[0], min(1.0, span[1])
    else:
        few = f"No rater shares {maths.LEAST_ITEMS} items with others, with scores that vary."
        found.reasons["human_baseline"] = few if is_shared else alone
    found.alpha = maths.interval_alpha(panels)
    if found.alpha is None:
        found.reasons["alpha"] = "It takes two items with two raters, and scores that vary." if is_shared else alone
    # Alpha also falls when raters only differ in strictness, which their mean does not mind.
    consensus = found.alpha if found.human_baseline is None else found.human_baseline
    found.people_disagree = consensus is not None and consensus < PEOPLE_AGREE


def _overlaps(pairs: list[Pair]) -> dict[str, Rate]:
    """A dimension on which nobody gave a tag, or a mark, says nothing about the judge's."""
    with_tags = {pair.verdict.dimension for pair in pairs if any(rating.tags for rating in pair.ratings)}
    with_marks = {pair.verdict.dimension for pair in pairs if any(rating.marks for rating in pair.ratings)}
    tags = [
        ({tag for rating in pair.ratings for tag in rating.tags}, set(pair.verdict.tags))
        for pair in pairs
        if pair.verdict.dimension in with_tags
    ]
    places = [
        ([mark for rating in pair.ratings for mark in rating.marks], [d for d in pair.verdict.defects if is_placed(d)])
        for pair in pairs
        if pair.verdict.dimension in with_marks
    ]
    return {
        "tag_recall": rate(tag in ours for theirs, ours in tags for tag in theirs),
        "tag_precision": rate(tag in theirs for theirs, ours in tags for tag in ours),
        "place_recall": rate(any(shows(d, mark) for d in defects) for marks, defects in places for mark in marks),
        "place_precision": rate(any(shows(d, mark) for mark in marks) for marks, defects in places for d in defects),
    }
