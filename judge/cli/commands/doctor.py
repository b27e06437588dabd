from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output import FAILED, print_json, print_table, progress, say
from judge.cli.signatures import Flags


def doctor(
    flags: Flags,
    load: Annotated[bool, typer.Option(help="Also load each network, to prove that it runs here.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show which models and tools work here.

    It fetches weights that are missing, or says how to get them.
    """
    from judge.loop.checkup import checkup
    from judge.loop.engine import Judge

    with progress("Checking"):
        found = checkup(Judge(**flags), load=load)
    if as_json:
        print_json(found)
    else:
        say(f"drama-judge {found.version}, on {found.hardware}. Data folder: {found.home}")
        for title, parts in (("Judge", [found.judge]), ("Networks", found.networks), ("Tools", found.tools)):
            rows = [(part.name, "ok" if part.ok else "NOT WORKING", part.detail) for part in parts]
            print_table(("name", "state", "detail"), rows, title)
    raise typer.Exit(0 if found.judge.ok else FAILED)
