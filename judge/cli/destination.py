"""Checks where a command will write before it works, so that neither the work nor an input is lost."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.errors import BadInput


def check_output(out: Path | None, suffixes: Collection[str] = (), inputs: Iterable[Path | None] = ()) -> None:
    if out is None:
        return
    if out.is_dir():
        raise BadInput(f"{out} is a folder. Name a file.")
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise BadInput(f"{out} is one of the inputs, and would be lost. Write to another file.")
    if suffixes and out.suffix.lower() not in suffixes:
        raise BadInput(f"{out.name} must end in {' or '.join(suffixes)}.")
    check_folder(out.parent)


def check_folder(folder: Path | None) -> None:
    """It need not exist yet."""
    if folder is None:
        return
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise BadInput(f"{nearest} is a file, so nothing can be written into it.")
    if not os.access(nearest, os.W_OK):
        raise BadInput(f"You may not write in {nearest}.")
