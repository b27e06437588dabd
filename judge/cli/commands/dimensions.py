import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.output import print_json, print_table, say
from judge.cli.signatures import DataFlags

if TYPE_CHECKING:
    from judge.rubric.dimension import Dimension


def dimensions(
    flags: DataFlags,
    name: Annotated[str | None, typer.Argument(metavar="ID", help="An id, a paper code or a glob.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """List the dimensions, or show one's rubric."""
    from judge.rubric.catalogue import Catalogue

    folder = flags.get("rubrics") or os.environ.get("JUDGE_RUBRICS")
    catalogue = Catalogue(Path(folder).expanduser() if folder else None)
    chosen = catalogue.select([name]) if name else list(catalogue)
    if as_json:
        print_json([dimension.describe() for dimension in chosen])
    elif len(chosen) == 1:
        _print_rubric(chosen[0])
    else:
        width = max(len(dimension.id) for dimension in chosen)
        for dimension in chosen:
            say(f"{dimension.id:{width}}  {dimension.axis}  {' '.join(dimension.aliases):6} {dimension.title}")


def _print_rubric(dimension: Dimension) -> None:
    say(f"{dimension.id}: {dimension.title} (axis {dimension.axis})\n\n{dimension.asks}\n\n{dimension.leaves}")
    print_table(("band", "a viewer sees"), sorted(dimension.bands.items(), reverse=True))
    print_table(("tag", "meaning", "advice"), [(name, tag.meaning, tag.advice) for name, tag in dimension.tags.items()])
    print_table(
        ("check", "question", "core", "measured by"),
        [(c.id, c.question, "yes" * c.core, c.measure and c.measure.tool) for c in dimension.checks],
    )
