from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.output import BELOW_THE_LINE, FAILED, print_json, print_table, progress, say

if TYPE_CHECKING:
    from judge.loop.estimate import Estimate
    from judge.records.verdict import Verdict

commands = typer.Typer()


@commands.command()
@options.with_settings
def score(
    flags: options.Flags,
    files: options.Files = None,
    item: options.ItemFile = None,
    prompt: options.Prompt = None,
    context: options.ContextFields = None,
    stage: options.StageName = None,
    dimensions: options.Dimensions = None,
    each: options.Each = False,
    fail_under: Annotated[float | None, typer.Option(min=1, max=5, help="Exit with 1 if a band is lower.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Judge again, even if this was judged before.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate calls and cost, and send nothing.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Judge an artefact."""
    from judge.cli.verdict_table import print_verdicts
    from judge.loop.engine import Judge

    judge, names = Judge(**flags), dimensions or []
    items = options.items_from(files, item, prompt, context, stage, each)
    for one in items:  # A bad file is named before anything is spent on the others.
        judge.plan(one, names)
    if dry_run:
        print_estimates([row for one in items for row in judge.estimate(one, names, fresh=fresh)], as_json)
        return
    verdicts: list[Verdict] = []
    for one in items:
        first = len(verdicts)
        with progress(f"Judging {one.name}"):
            for verdict in judge.verdicts(one, names, fresh=fresh):
                verdicts.append(verdict)
                if as_json:
                    print_json(verdict)
        if not as_json:
            print_verdicts(verdicts[first:], judge.dimensions)
    if not as_json and judge.hosted and (spent := spending(verdicts)):
        say(spent)
    raise typer.Exit(exit_status(verdicts, fail_under, named=bool(names)))


def print_estimates(estimates: list["Estimate"], as_json: bool) -> None:
    if as_json:
        for estimate in estimates:
            print_json(estimate)
        return
    counted = ("calls", "most_calls", "input_tokens", "output_tokens")
    groups = [((e.item_id, e.dimension, e.plan), [e]) for e in estimates] + [(("total", "", ""), estimates)]
    rows = [
        (*head, *(f"{sum(getattr(e, name) for e in some):,}" for name in counted), _dollars([e.cost_usd for e in some]))
        for head, some in groups
    ]
    headers = ("item", "dimension", "plan", "calls", "at most", "tokens in", "tokens out", "cost")
    print_table(headers, rows, title="Estimate; nothing was sent")


def spending(verdicts: list["Verdict"]) -> str | None:
    """None when no hosted model was asked."""
    usages = [verdict.usage for verdict in verdicts]
    if all(usage.cost_usd == 0 for usage in usages):
        return None
    counts = [count for usage in usages for count in (usage.input_tokens, usage.output_tokens)]
    tokens = "not counted" if None in counts else f"{sum(filter(None, counts)):,}"
    return f"Tokens: {tokens}. Cost: {_dollars([usage.cost_usd for usage in usages])}."


def _dollars(costs: list[float | None]) -> str:
    return "unknown" if None in costs else f"${sum(filter(None, costs)):.4f}"


def exit_status(verdicts: list["Verdict"], fail_under: float | None, named: bool) -> int:
    if any(verdict.status == "error" for verdict in verdicts):
        return FAILED
    if fail_under is None:
        return 0
    too_low = any(verdict.band is not None and verdict.band < fail_under for verdict in verdicts)
    undecided = named and any(verdict.status == "inconclusive" for verdict in verdicts)
    return BELOW_THE_LINE if too_low or undecided else 0
