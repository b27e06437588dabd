"""Makes an item of uploads. A path in a request only ever names one of them."""

import re
import shutil
from pathlib import Path
from typing import Any

from fastapi import UploadFile

from judge import limits
from judge.errors import BadInput
from judge.items.item import Item

_NAME_CHARACTERS = 80


def uploaded_item(fields: dict[str, Any], artefact: list[UploadFile], others: list[UploadFile], folder: Path) -> Item:
    limits.refuse_over(limits.FILES_PER_ITEM, len(artefact) + len(others), "files", "The request")
    saved = [_save(upload, folder / str(index)) for index, upload in enumerate([*artefact, *others])]
    sent_as = [upload.filename or "" for upload in (*artefact, *others)]

    def find(named: Path) -> Path:
        exact = [path for name, path in zip(sent_as, saved, strict=True) if Path(name) == named]
        matches = exact or [path for path in saved if path.name == _plain(str(named))]
        if not matches:
            raise BadInput(f"The context names {str(named)[:200]!r}, which is not among the uploaded files.")
        if len(matches) > 1 and len({path.read_bytes() for path in matches}) > 1:
            raise BadInput(f"Several different uploads are called {matches[0].name!r}. Give each its own name.")
        return matches[0]

    item = Item.parse(fields | {"artefact": saved[: len(artefact)]}, "request")
    return item.model_copy(update={"context": item.context.map_files(find)})


def _save(upload: UploadFile, folder: Path) -> Path:
    folder.mkdir()
    path = folder / _plain(upload.filename or "")
    with path.open("wb") as file:
        shutil.copyfileobj(upload.file, file)
    return path


def _plain(name: str) -> str:
    """The last part of a name, fit for any file system."""
    return re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])[-_NAME_CHARACTERS:].strip(". ") or "upload"
