"""One table of a board: generators' means, their paired differences, ranks and coverage."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal, NamedTuple

from judge.analysis.boards.report import Coverage, Difference, Entry, Table
from judge.analysis.bootstrap import Score, Scores, difference, mean_of
from judge.analysis.grouping import grouped, some
from judge.analysis.takes import Job

Outcome = Literal["scored", "failed", "abstained", "not_applicable"]


class Cell(NamedTuple):
    """One item on one dimension or metric."""

    generator: str
    job: Job
    outcome: Outcome
    score: Score | None


def fill(table: Table, cells: Mapping[str, Sequence[Cell]], generators: list[str], over: str, all_takes: bool) -> Table:
    """`cells` are by dimension. A mean takes only the dimensions on which every ranked generator has a score."""
    own = {name: grouped(cells[name], lambda cell: cell.generator) for name in table.dimensions}
    scores = {
        generator: {
            name: given for name in own if (given := [c.score for c in own[name].get(generator, ()) if c.score])
        }
        for generator in generators
    }
    common = [name for name in own if all(name in theirs for theirs in scores.values() if theirs)]
    if partial := [name for name in own if name not in common and any(name in theirs for theirs in scores.values())]:
        table.warnings.append(f"Left out of the mean, as not every generator has a score on them: {some(partial)}.")
    table.dimensions = [name for name in common if any(name in theirs for theirs in scores.values())]
    counted = {
        generator: {name: theirs[name] for name in table.dimensions if theirs} for generator, theirs in scores.items()
    }
    coverage = _coverage(own, generators, all_takes)
    for generator in generators:
        found = mean_of(counted[generator], over, table.scale)
        reason = "No dimension has a score for every generator." if scores[generator] and not common else found.reason
        table.entries.append(
            Entry(
                generator=generator,
                mean=found.mean,
                interval=found.interval,
                reason=reason,
                **dict(coverage[generator]),
            )
        )
    table.entries.sort(key=lambda entry: (entry.mean is None, -(entry.mean or 0), entry.generator))
    _rank(table, counted, over)
    if _differs(table, counted):
        shares = some((f"{entry.generator} {entry.scored}" for entry in table.entries), 10)
        table.warnings.append(
            f"Coverage differs (scored: {shares}). Means are over different items; ranks use shared ones."
        )
    return table


def _coverage(
    own: Mapping[str, Mapping[str, list[Cell]]], generators: list[str], all_takes: bool
) -> dict[str, Coverage]:
    counts = {generator: Counter[str]() for generator in generators}
    for by_generator in own.values():
        tries = {g: Counter(cell.job for cell in by_generator.get(g, ())) for g in generators}
        tries = {g: Counter(set(jobs)) for g, jobs in tries.items()} if all_takes else tries
        wanted = Counter[Job]()
        for jobs in tries.values():
            wanted |= jobs
        for generator, count in counts.items():
            count.update(cell.outcome for cell in by_generator.get(generator, ()))
            count["missing"] += (wanted - tries[generator]).total()
    return {generator: Coverage(**count) for generator, count in counts.items()}


def _differs(table: Table, counted: Mapping[str, Scores]) -> bool:
    jobs = {frozenset((name, s.job) for name, own in scores.items() for s in own) for scores in counted.values()}
    return len(jobs) > 1 or len({entry.scored for entry in table.entries}) > 1


def _rank(table: Table, counted: Mapping[str, Scores], over: str) -> None:
    beaten = Counter[str]()
    compared: dict[str, Entry] = {}
    for first, second in combinations([entry for entry in table.entries if entry.mean is not None], 2):
        found = difference(counted[first.generator], counted[second.generator], over, table.scale[1] - table.scale[0])
        row = Difference(
            first=first.generator,
            second=second.generator,
            pairs=found.n,
            mean=found.mean,
            interval=found.interval,
            outcome=None,
        )
        table.differences.append(row)
        if found.interval is None:
            continue
        compared |= {first.generator: first, second.generator: second}
        row.outcome = "better" if found.interval[0] > 1e-9 else "worse" if found.interval[1] < -1e-9 else "tie"
        if row.outcome == "tie":
            first.tied_with.append(second.generator)
            second.tied_with.append(first.generator)
        else:
            beaten[row.second if row.outcome == "better" else row.first] += 1
    for name, entry in compared.items():
        entry.rank = 1 + beaten[name]
    table.entries.sort(key=lambda entry: (entry.rank is None, entry.rank or 0))
    if table.differences and not any(row.pairs for row in table.differences):
        table.warnings.append("No two generators share a job: rivals must have the same labels but for model and take.")
