from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.output import exit_status, print_json, print_table, progress, say
from judge.cli.signatures import Flags
from judge.records.cost import dollars, total_cost

if TYPE_CHECKING:
    from judge.loop.estimate import Estimate
    from judge.records.verdict import Verdict


def score(
    flags: Flags,
    given: options.ItemOptions,
    dimensions: options.Dimensions = None,
    each: Annotated[bool, typer.Option("--each", help="Judge several files one by one.")] = False,
    fail_under: options.FailUnder = None,
    fresh: options.Fresh = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate calls and cost, and send nothing.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Judge one storyboard, keyframe, shot, episode or drama."""
    from judge.cli.verdict_table import print_verdicts
    from judge.loop.engine import Judge

    judge, names = Judge(**flags), dimensions or []
    items = [whole := given.to_judge()]
    if each and len(whole.artefact) > 1:
        items = [whole.model_copy(update={"id": None, "stage": given.stage, "artefact": [f]}) for f in whole.artefact]
    for one in items:  # A bad file is named before anything is spent on the others.
        judge.plan(one, names)
    if dry_run:
        _print_estimates([row for one in items for row in judge.estimate(one, names, fresh=fresh)], as_json)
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
            print_verdicts(verdicts[first:], len(one.artefact), judge.dimensions)
    if not as_json and judge.hosted and (spent := _spending(verdicts)):
        say(spent)
    raise typer.Exit(exit_status(verdicts, fail_under, named=bool(names)))


def _print_estimates(estimates: list[Estimate], as_json: bool) -> None:
    if as_json:
        for estimate in estimates:
            print_json(estimate)
        return
    counted = ("calls", "most_calls", "input_tokens", "output_tokens")
    groups = [((e.item_id, e.dimension, e.plan), [e]) for e in estimates] + [(("total", "", ""), estimates)]
    rows = [
        (
            *head,
            *(f"{sum(getattr(e, name) for e in some):,}" for name in counted),
            dollars(total_cost([e.cost_usd for e in some])),
        )
        for head, some in groups
    ]
    headers = ("item", "dimension", "plan", "calls", "at most", "tokens in", "tokens out", "cost")
    print_table(headers, rows, title="Estimate; nothing was sent")


def _spending(verdicts: list[Verdict]) -> str | None:
    """None when no hosted model was asked."""
    usages = [verdict.usage for verdict in verdicts]
    if all(usage.cost_usd == 0 for usage in usages):
        return None
    counts = [count for usage in usages for count in (usage.input_tokens, usage.output_tokens)]
    tokens = "not counted" if None in counts else f"{sum(filter(None, counts)):,}"
    return f"Tokens: {tokens}. Cost: {dollars(total_cost([usage.cost_usd for usage in usages]))}."
