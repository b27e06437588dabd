"""The analyses' reports, as tables for a terminal."""

from collections import Counter
from typing import TYPE_CHECKING

from judge.cli.output import print_table, say

if TYPE_CHECKING:
    from judge.analysis.agreement.report import Agreement, AgreementReport, Comparison
    from judge.analysis.boards.report import Board, Table
    from judge.analysis.calibration import Calibration
    from judge.analysis.chains.report import ChainReport

_ROWS = 15  # Of a list with no natural end. JSON has it all.


def figure(value: float | None, interval: tuple[float, float] | None = None, sign: str = "") -> str:
    if value is None:
        return "–"
    return f"{value:{sign}.2f}" + (f" ({interval[0]:{sign}.2f} to {interval[1]:{sign}.2f})" if interval else "")


def print_agreement(report: AgreementReport) -> None:
    from judge.analysis.agreement.report import CAUSES
    from judge.analysis.grouping import grouped, some

    rows = dict(report.dimensions)
    if len(rows) > 1:
        rows |= {f"axis {name}": found for name, found in report.axes.items()}
        rows |= {f"stage {name}": found for name, found in report.stages.items()}
    headers = ("", "n", "SRCC", "PLCC", "bias", "MAE", "one person", "alpha", "abstained")
    print_table(headers, [(name, *_figures(found)) for name, found in rows.items()], f"{report.judge} against people")
    ranked = [
        (n, g.n, figure(g.srcc), figure(g.plcc), figure(g.mae))
        for n, a in rows.items()
        if (g := a.generators).srcc is not None
    ]
    if ranked:
        print_table(("", "generators", "SRCC", "PLCC", "MAE"), ranked, "Over generators' means")
    shared = [(n, a.tag_recall, a.tag_precision, a.place_recall, a.place_precision) for n, a in rows.items()]
    if shared := [row for row in shared if row[1].of or row[3].of]:
        print_table(
            ("", "people's tags", "the judge's tags", "people's places", "the judge's places"),
            shared,
            "Also given by the other side",
        )
    if values := [value for value in report.tool_values if value.srcc is not None][:_ROWS]:
        tested = [(v.value, v.dimension, v.n, figure(v.srcc, v.interval), v.reason or "Passes.") for v in values]
        print_table(("value", "dimension", "n", "SRCC", ""), tested, "Tool values against people")
    if report.comparison:
        _print_comparison(report.comparison)
    if report.disagreements:
        causes = Counter(entry.cause for entry in report.disagreements).most_common()
        counts = [(CAUSES[cause] if cause else "The trace is not in this database", n) for cause, n in causes]
        print_table(("cause", "items"), counts, "Disagreements (list them with --disagreements FILE)")
    nulls = [(why, name) for name, found in report.dimensions.items() for why in found.reasons.values()]
    for why, names in grouped(nulls, lambda entry: entry[0]).items():
        say(f"{some(name for _, name in names)}: {why}")
    say("In brackets: 95% intervals. Bias is the judge less people. One person: a rater's SRCC against the rest.")


def _figures(found: Agreement) -> tuple[object, ...]:
    spans = found.intervals
    return (
        *(
            found.n,
            figure(found.srcc, spans.get("srcc")),
            figure(found.plcc),
            figure(found.bias, spans.get("bias"), "+"),
        ),
        *(figure(found.mae), figure(found.human_baseline), figure(found.alpha)),
        f"{found.abstained.count} of {found.abstained.of}",
    )


def _print_comparison(comparison: Comparison) -> None:
    rows = [
        (
            name,
            c.first.n,
            figure(c.first.srcc),
            figure(c.second.srcc),
            figure(c.srcc_gain, c.interval, "+"),
            figure(c.between),
            c.better,
        )
        for name, c in comparison.dimensions.items()
    ]
    title = f"SRCC of {comparison.first} (first) and {comparison.second} (second), where both scored"
    print_table(("", "n", "first", "second", "second less first", "with each other", "better"), rows, title)


def print_calibration(calibration: Calibration) -> None:
    rows = [
        (
            *(
                c.model,
                c.dimension,
                c.n,
                figure(c.mae_before),
                figure(c.mae_after),
                figure(c.gain, c.gain_interval, "+"),
            ),
            c.reason or "  ".join(f"{raw:g}→{corrected:.1f}" for raw, corrected in c.curve if raw.is_integer()),
        )
        for c in calibration.corrections
    ]
    print_table(("judge", "dimension", "n", "MAE", "corrected", "gain", "correction"), rows, "Error against people")
    say("The corrected error is measured on items held out of the fit. In brackets: 95% intervals.")


def print_board(found: Board, in_full: bool) -> None:
    """Each stage in full; its axes and dimensions as one grid, unless all are wanted in full."""
    from judge.analysis.grouping import grouped

    for (stage, labels), tables in grouped(found.tables, lambda t: (t.stage, tuple(t.slice.items()))).items():
        part = "".join(f", {name}={value or '(none)'}" for name, value in labels)
        whole = [table for table in tables if in_full or table.level == "stage" or len(tables) == 1]
        for table in whole:
            _print_ranking(table, found.by, part)
        if rest := [table for table in tables if not any(table is shown for shown in whole)]:
            names = [entry.generator for entry in tables[0].entries]
            cells = [{entry.generator: entry for entry in table.entries} for table in rest]
            rows = [
                (
                    table.name,
                    *(
                        _short(own[name].mean, own[name].rank, own[name].scored) if name in own else ""
                        for name in names
                    ),
                )
                for table, own in zip(rest, cells, strict=True)
            ]
            print_table(("", *names), rows, f"{stage or 'Other dimensions'}{part}: mean, #rank (scored)")
    say(f"In brackets: 95% intervals over `{found.over}`. A rank is 1 more than the rivals shown to be better.")
    if found.later_takes:
        say(f"{found.later_takes:,} results of later takes are left out; --all-takes counts them.")


def _short(mean: float | None, rank: int | None, scored: int) -> str:
    return figure(mean) + (f" #{rank}" if rank else "") + f" ({scored})"


def _print_ranking(table: Table, by: str, part: str) -> None:
    rows = [
        (
            e.rank or "–",
            e.generator,
            figure(e.mean, e.interval),
            e.scored,
            e.failed,
            e.abstained,
            e.not_applicable,
            e.missing,
            ", ".join(e.tied_with),
        )
        for e in table.entries
    ]
    headers = ("rank", by, "mean", "scored", "failed", "abstained", "not applicable", "missing", "tied with")
    print_table(headers, rows, f"{table.name}{part}")
    for note in dict.fromkeys([*table.warnings, *(entry.reason for entry in table.entries if entry.reason)]):
        say(note)


def print_chain(found: ChainReport) -> None:
    counts = [
        (s.stage, s.items, s.began, s.inherited, ", ".join(f"{stage} {n}" for stage, n in s.reached.items()))
        for s in found.stages
    ]
    print_table(("stage", "items", "began here", "inherited", "of those that began here, show at"), counts, "Defects")
    if found.defects:
        rows = [
            (
                *(t.theme, t.origin + " or earlier" * bool(t.unchecked), t.first.item_id, t.first.reason),
                f"{t.carried_to} ({len({s.item_id for s in t.later})} items)" if t.later else "–",
            )
            for t in found.defects[:_ROWS]
        ]
        title = f"Carried furthest ({len(rows)} of {len(found.defects):,})"
        print_table(("about", "first shows at", "in", "as", "carried to"), rows, title)
    for swap in found.swaps:
        costs = [(cost.stage, cost.pairs, figure(cost.change, cost.interval, "+"), cost.reason) for cost in swap.costs]
        print_table(
            ("stage", "pairs", "change in bands", ""), costs, f"{swap.stage}: {swap.second} in place of {swap.first}"
        )
    if not found.swaps:
        say("No two runs differ at one stage only, so no swap can be costed.")
