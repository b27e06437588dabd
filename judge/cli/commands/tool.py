from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.destination import check_folder
from judge.cli.output import FAILED, print_json, print_table, progress, say
from judge.cli.signatures import Flags


def tool(
    flags: Flags,
    name: Annotated[str, typer.Argument(help="One of `judge tools`.")],
    given: options.ItemOptions,
    arg: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Such as at=2.5 or box=[0,0,.5,.5].")
    ] = None,
    pictures: Annotated[Path | None, typer.Option(help="Save the result's pictures in this folder.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Run one evidence tool."""
    import shutil

    from judge.loop.engine import Judge

    check_folder(pictures)
    judge, arguments = Judge(**flags), options.key_values(arg)
    if isinstance(arguments.get("box"), str):
        arguments["box"] = arguments["box"].split(",")
    item = given.to_judge()
    with progress(f"Running {name}"):
        result = judge.tool(name, item, **arguments)
    paths = [judge.files.path(image.sha256) for image in result.images]
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
        paths = [Path(shutil.copyfile(path, pictures / f"{name}-{path.name[:12]}.jpg")) for path in paths]
    if as_json:
        print_json(result)
    else:
        say(f"{result.status}: {result.summary}")
        if result.findings:
            rows = [(found.kind, found.file, found.when(), f"{found.size:g}", found.note) for found in result.findings]
            print_table(("finding", "file", "where", "size", "note"), rows)
        for image, path in zip(result.images, paths, strict=True):
            say(f"{image.caption}: {path}")
    raise typer.Exit(FAILED if result.status == "error" else 0)
