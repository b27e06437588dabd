"""One item's verdicts, for people."""

from judge.analysis.summary import Mean, summarise
from judge.cli.output import print_table, say
from judge.records.verdict import USABLE_LINE, Verdict
from judge.rubric.catalogue import Catalogue

_DEFECTS_SHOWN = 5


def print_verdicts(verdicts: list[Verdict], files: int, catalogue: Catalogue) -> None:
    rows = [(v.dimension, v.band or v.status, v.score and f"{v.score:.1f}", _why(v, files)) for v in verdicts]
    print_table(("dimension", "band", "score", "why"), rows, title=verdicts[0].item_id)
    if len(verdicts) > 1:
        summary = summarise(verdicts, catalogue)
        print_table(
            (
                "axis",
                "score",
                f"usable (no band under {USABLE_LINE:g})",
                "scored",
                "not applicable",
                "inconclusive",
                "error",
            ),
            [_row(name, mean) for name, mean in (*summary.axes.items(), ("overall", summary.overall))],
        )
    worst = min(verdicts, key=lambda verdict: verdict.score or 9)
    say(f"See why: judge trace {worst.id}")


def _why(verdict: Verdict, files: int) -> str:
    lines = [verdict.reason + " (Reused from an earlier verdict.)" * bool(verdict.reused_from)]
    for defect in verdict.defects[:_DEFECTS_SHOWN]:
        where = defect.where(files)
        lines.append(f"• {defect.tag}" + f" at {where}" * bool(where))
    return "\n".join(lines)


def _row(name: str, mean: Mean) -> tuple[object, ...]:
    usable = None if mean.usable is None else "yes" if mean.usable else "no"
    return (
        name,
        mean.score and f"{mean.score:.2f}",
        usable,
        mean.scored,
        mean.not_applicable,
        mean.inconclusive,
        mean.error,
    )
