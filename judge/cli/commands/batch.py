import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import batch_plan, options
from judge.cli.destination import check_output
from judge.cli.output import FAILED, complain, print_json, progress, say
from judge.cli.signatures import Flags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.batches.service import Batches
    from judge.client import Client
    from judge.records.batch import Asked


_FOR_A_CLIENT = {"home", "api_keys"}


def batch(
    flags: Flags,
    source: Annotated[
        Path, typer.Argument(metavar="MANIFEST_OR_FOLDER", help="A folder of takes, or items as .jsonl, .csv or .xlsx.")
    ],
    plan_file: batch_plan.PlanFile = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="The results: .jsonl, .csv or .xlsx.")] = None,
    dimensions: options.Dimensions = None,
    tools: Annotated[
        list[str] | None, typer.Option("--tool", help="Run this tool on each item. Without -d, nothing else is done.")
    ] = None,
    keyframes: Annotated[bool, typer.Option("--keyframes", help="Short for --tool keyframe_match.")] = False,
    storyboard: batch_plan.StoryboardFile = None,
    pattern: batch_plan.Pattern = None,
    plan: batch_plan.Planning = False,
    context: options.ContextFields = None,
    stage: options.StageName = None,
    server: Annotated[str | None, typer.Option(help="Judge on this service. Its key is JUDGE_API_KEY.")] = None,
    retry_errors: Annotated[bool, typer.Option("--retry-errors", help="Redo the results that are errors.")] = False,
    fresh: options.Fresh = False,
    max_cost: Annotated[
        float | None, typer.Option(envvar="JUDGE_MAX_COST", help="Pause before the batch costs more US dollars.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check the items and estimate; judge nothing.")] = False,
    fail_under: options.FailUnder = None,
    as_json: options.AsJson = False,
) -> None:
    """Judge a folder or a manifest; run again, it resumes."""
    from judge.batches.following import Follower
    from judge.batches.results import RESULTS_SUFFIXES
    from judge.cli import batch_run
    from judge.cli.batch_display import Tally
    from judge.cli.batch_rehearsal import rehearse
    from judge.cli.stopping import interruptible
    from judge.client import Client
    from judge.records.batch import Asked, BatchRequest

    given = options.key_values(context) | ({"storyboard": storyboard} if storyboard else {})
    if plan:
        batch_plan.show_plan(batch_run.read_items(source, None, stage, given, pattern), plan_file or out)
        return
    if plan_file:
        raise BadInput(f"Give one manifest or folder, not {plan_file} too. A --pattern needs quotes around it.")
    check_output(out, RESULTS_SUFFIXES, [source])
    if not (out or as_json or dry_run):
        raise BadInput("Say where the results go: --out results.jsonl, or --json.")
    if max_cost is not None and not 0 <= max_cost < float("inf"):
        raise BadInput("--max-cost is an amount of US dollars, 0 or more.")
    asked = Asked(dimensions=dimensions or [], tools=[*(tools or []), *["keyframe_match"] * keyframes], fresh=fresh)
    goes_on = "The batch goes on at the server. Run this again to follow it." if server else "Run this again to resume."
    with interruptible(f"Stopped. {goes_on}"):
        with progress(f"Reading {source}"):
            items = batch_run.read_items(source, out, stage, given, pattern)
            desk = _desk(server, flags, asked)
            if dry_run:
                if isinstance(desk, Client):
                    raise BadInput("--dry-run sends nothing. Leave out --server, and name its model with --model.")
                rehearse(desk.judge, items, asked).print(as_json)
                return
            request = BatchRequest(
                **dict(asked), items=batch_run.hand_in(desk, items), name=source.name[:200], max_cost=max_cost
            )
            state = desk.resume(desk.submit(request).id, retry_errors=retry_errors, max_cost=max_cost)
            del request
        if state.done:
            complain(f"Resuming: {state.done:,} of {state.total:,} items were judged before.")
        if state.follows:
            complain(
                "This batch was begun with another version or other rubrics. Its finished results stand, except "
                "where their rubric has changed. --fresh judges all again."
            )
        follower = Follower(desk, state.id, out, print_json if as_json else lambda _row: None)
        tally = Tally(fail_under, named=bool(dimensions))
        state = batch_run.run(desk, state, follower, tally.add)
    if not as_json:
        tally.print(state)
        say(f"The results are in {out}." + f" For what to regenerate: judge triage {out}" * asked.wants_verdicts)
    if state.status != "done":
        complain(f"The batch is {state.status}. {state.note or 'Run this again to resume.'}")
    raise typer.Exit(tally.exit_status if state.status == "done" else FAILED)


def _desk(server: str | None, flags: Flags, asked: Asked) -> Client | Batches:
    if server:
        from judge.client import Client

        if unused := sorted(flags.keys() - _FOR_A_CLIENT):
            raise BadInput(f"--{unused[0].replace('_', '-')} is the server's to choose: give it to `judge serve`.")
        return Client(server, flags.get("api_keys", "").split(",")[0])
    from judge.batches.service import Batches
    from judge.loop.engine import Judge

    os.environ.pop("JUDGE_MAX_COST", None)  # The batch pauses at the limit, where a `Judge` would give errors.
    batches = Batches(Judge(**flags), own_queues=True)
    batches.check(asked)
    return batches
