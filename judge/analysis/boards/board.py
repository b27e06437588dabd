"""`board`: from results to a table for each stage, axis, dimension and keyframe metric."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import isfinite

from judge.analysis.boards.ranking import Cell, Outcome, fill
from judge.analysis.boards.report import Board, Table
from judge.analysis.bootstrap import Score
from judge.analysis.grouping import counted_in_means, grouped, in_order, some
from judge.analysis.selection import select
from judge.analysis.summary import AXES
from judge.analysis.takes import EACH_ITEM, first_takes, group_of, job_of
from judge.errors import BadInput, TooLarge, unknown
from judge.records.keyframes import METRICS
from judge.records.measurement import Measurement, Row
from judge.records.verdict import BEST_BAND, Verdict
from judge.rubric.catalogue import Catalogue

MOST_GENERATORS = MOST_SLICES = 50
"""Every pair of generators is compared in every slice."""

_OUTCOMES: dict[str, Outcome] = {
    "scored": "scored",
    "not_applicable": "not_applicable",
    "inconclusive": "abstained",
    "error": "failed",
    "unavailable": "failed",
    "ok": "not_applicable",
    "not_measurable": "abstained",
}


def board(
    rows: Collection[Row],
    catalogue: Catalogue,
    *,
    by: str = "model",
    over: str = "drama",
    slices: Sequence[str] = (),
    where: Mapping[str, str] | None = None,
    all_takes: bool = False,
    judge: str | None = None,
    rubrics: Collection[str] = (),
) -> Board:
    """Args:
    rows: Verdicts, and measurements of `keyframe_match`.
    by: The label whose values are ranked.
    over: The label whose values the bootstrap draws, or "item".
    slices: Labels; each combination of their values gets tables of its own, after those of the whole.
    where: Only items with these labels count.
    """
    chosen = select([row for row in rows if isinstance(row, Verdict)], judge, rubrics)
    measured = {
        (r.item_id, *sorted(r.labels.items())): r
        for r in rows
        if isinstance(r, Measurement) and r.tool == "keyframe_match"
    }
    usable: list[Row] = [*chosen.verdicts, *measured.values()]
    labels = _labels(usable, [by, *slices, *(where or ()), *({over} - {"drama", EACH_ITEM})])
    taken = usable if all_takes else first_takes(usable)
    wanted = [row for row in taken if all(row.labels.get(name) == value for name, value in (where or {}).items())]
    kept = [row for row in wanted if row.labels.get(by)]
    if not kept:
        have = "; ".join(f"{name} is {some(labels[name], 10)}" for name in where or ())
        raise BadInput(f"No result with the label `{by}` has those labels. {have}.")
    warnings = list(chosen.warnings)
    if unlabelled := len(wanted) - len(kept):
        warnings.append(f"{unlabelled:,} results lack the label `{by}`.")
    generators = sorted({row.labels[by] for row in kept})
    parts = grouped(kept, lambda row: tuple(row.labels.get(name, "") for name in slices)) if slices else {}
    for count, most, what in ((len(generators), MOST_GENERATORS, "generators"), (len(parts), MOST_SLICES, "slices")):
        if count > most:
            raise TooLarge(f"The board would have {count:,} {what}; the limit is {most}. Narrow it with --where.")
    tables = []
    for values, part in [((), kept), *sorted(parts.items())]:
        cells = _cells(part, by, over)
        for table in _tables(cells, catalogue):
            table.slice = dict(zip(slices, values, strict=False))
            # A text model is not missing from the video stage: a table holds those that have a result at its stage.
            rivals = (
                [name for name in cells if _stage(name, catalogue) == table.stage] if table.stage else table.dimensions
            )
            present = sorted({cell.generator for name in rivals for cell in cells[name]})
            tables.append(fill(table, cells, present, over, all_takes))
    if uneven := [t.name for t in tables if not t.slice and any(w.startswith("Coverage") for w in t.warnings)]:
        warnings.append(f"Coverage differs between generators on {some(uneven)}. Read the counts beside each mean.")
    return Board(
        judge=chosen.judge,
        rubrics=chosen.rubrics,
        by=by,
        over=over,
        generators=generators,
        labels={name: values[:MOST_SLICES] for name, values in labels.items()},
        later_takes=len(usable) - len(taken),
        tables=tables,
        warnings=warnings,
    )


def _labels(rows: list[Row], named: list[str]) -> dict[str, list[str]]:
    if not rows:
        raise BadInput("The results hold no verdict and no keyframe metrics.")
    pairs = grouped(sorted({label for row in rows for label in row.labels.items()}), lambda label: label[0])
    for name in named:
        if name not in pairs:
            have = f"The items have {some(pairs, 15)}." if pairs else "Give the items labels, such as {model: NAME}."
            raise BadInput(f"{unknown('label', name, pairs)} {have}")
    return {name: [value for _, value in labels] for name, labels in pairs.items()}


def _cells(rows: list[Row], by: str, over: str) -> dict[str, list[Cell]]:
    cells: dict[str, list[Cell]] = {}
    for row in rows:
        job = job_of(row.labels, (by,))
        if isinstance(row, Verdict):
            values, outcome = {row.dimension: row.score}, _OUTCOMES[row.status]
        else:
            values = {name: row.values.get(name) for name in METRICS}
            outcome = "not_applicable" if any(gap.absent for gap in row.gaps) else _OUTCOMES[row.status]
        for name, value in values.items():
            cell = Cell(row.labels[by], job, "failed" if row.failed else outcome, None)
            if isinstance(value, int | float) and isfinite(value):
                cell = cell._replace(outcome="scored", score=Score(value, job, group_of(row, job, over)))
            cells.setdefault(name, []).append(cell)
    return cells


def _tables(cells: Collection[str], catalogue: Catalogue) -> Iterator[Table]:
    def table(level: str, name: str, title: str, dimensions: list[str]) -> Table:
        scale = (0, 1) if level == "metric" else (1, BEST_BAND)
        fields = {"level": level, "name": name, "title": title, "dimensions": dimensions, "scale": scale}
        return Table.model_validate(
            fields | {"stage": _stage(dimensions[0], catalogue), "entries": [], "differences": []}
        )

    for stage, names in grouped(counted_in_means(cells, catalogue), lambda name: catalogue[name].stage).items():
        yield table("stage", stage, stage.replace("_", " ").capitalize(), names)
        for axis, title in AXES.items():
            if on_axis := [name for name in names if catalogue[name].axis == axis]:
                yield table("axis", f"{stage}/{axis}", title.capitalize(), on_axis)
    for name in in_order((name for name in cells if name not in METRICS), catalogue):
        yield table("dimension", name, catalogue[name].title if name in catalogue else name, [name])
    yield from (table("metric", name, title.capitalize(), [name]) for name, title in METRICS.items() if name in cells)


def _stage(name: str, catalogue: Catalogue) -> str | None:
    return catalogue[name].stage if name in catalogue else "shot" if name in METRICS else None
