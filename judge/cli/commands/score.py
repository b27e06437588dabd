from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.output import BELOW_THE_LINE, FAILED, print_json, progress

if TYPE_CHECKING:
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
    as_json: options.AsJson = False,
) -> None:
    """Judge an artefact."""
    from judge.cli.verdict_table import print_verdicts
    from judge.loop.engine import Judge

    judge, names = Judge(**flags), dimensions or []
    items = options.items_from(files, item, prompt, context, stage, each)
    for one in items:  # A bad file is named before anything is spent on the others.
        judge.plan(one, names)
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
    raise typer.Exit(exit_status(verdicts, fail_under, named=bool(names)))


def exit_status(verdicts: list["Verdict"], fail_under: float | None, named: bool) -> int:
    if any(verdict.status == "error" for verdict in verdicts):
        return FAILED
    if fail_under is None:
        return 0
    too_low = any(verdict.band is not None and verdict.band < fail_under for verdict in verdicts)
    undecided = named and any(verdict.status == "inconclusive" for verdict in verdicts)
    return BELOW_THE_LINE if too_low or undecided else 0
