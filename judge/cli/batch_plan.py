"""The options of `judge batch` that turn a folder of takes into items."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli.output import complain, print_json

if TYPE_CHECKING:
    from judge.items.item import Item

StoryboardFile = Annotated[Path | None, typer.Option(help="Gives each file of a folder its row's context.")]
Pattern = Annotated[
    str | None, typer.Option(help="How a folder's files are named, such as '{model}_shot{shot}_take{take}.mp4'.")
]
Planning = Annotated[
    bool, typer.Option("--plan", help="Judge nothing: write the manifest to the FILE that follows, or print it.")
]
# Typer has no option whose value may be left out.
PlanFile = Annotated[Path | None, typer.Argument(hidden=True, metavar="PLAN")]


def show_plan(items: list[Item], path: Path | None) -> None:
    from judge.batches.plan_file import manifest_rows, write_plan

    if path:
        write_plan(path, items)
        complain(f"Wrote {len(items):,} item(s) to {path}, and judged none. To judge them: judge batch {path} --out …")
        return
    for row in manifest_rows(items, Path.cwd()):
        print_json(row)
