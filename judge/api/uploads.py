"""Takes uploads, and makes an item of them. A path in a request only ever names one of them."""

import hashlib
import shutil
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any

from anyio import to_thread, wrap_file
from fastapi import Form, Request, UploadFile

from judge import limits
from judge.batches.unpacking import checked, unpack, whole_text
from judge.errors import BadInput
from judge.hashing import file_digest
from judge.items.documents import parse_data
from judge.items.item import Context, Item
from judge.loop.engine import Judge
from judge.records.stored_item import StoredItem
from judge.store.failures import noticing_full_disk
from judge.store.files import Files, plain_name

JsonField = Annotated[str | UploadFile | None, Form(description="A JSON object")]

_IN_MEMORY_BYTES = 1024**2


async def store_body(request: Request, judge: Judge, sha256: str | None = None) -> str:
    """Gives the body's SHA-256. If one is claimed, the body must have it."""
    home, seen = judge.settings.home, hashlib.sha256()
    with noticing_full_disk(home), SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(home)) as spool:
        async for chunk in request.stream():
            seen.update(chunk)
            await wrap_file(spool).write(chunk)
        spool.seek(0)
        await to_thread.run_sync(judge.files.add_stream, spool, sha256 or seen.hexdigest())
    return seen.hexdigest()


async def refuse_loose_context(request: Request) -> None:
    """A form's unknown fields are dropped, and the item would be judged without this one."""
    if loose := next((name for name in await request.form() if name in Context.model_fields), None):
        raise BadInput(f'{loose} belongs in the field `context`, as JSON: {{"{loose}": …}}. Its files go in `files`.')


def requested_item(request: StoredItem, files: Files) -> Item:
    """The item of a JSON request, whose files were uploaded before."""
    stored = StoredItem(item=request.item, files=request.files)
    checked(stored, files, "item")
    return unpack(stored, files)


def json_object(name: str, field: str | UploadFile) -> Any:
    text = field if isinstance(field, str) else field.file.read(limits.TEXT_BYTES).decode("utf-8-sig", "replace")
    data = parse_data(text, f"{name}.json")
    if not isinstance(data, dict):
        raise BadInput(f"{name} must be a JSON object.")
    return whole_text(data, name)


def uploaded_item(fields: dict[str, Any], artefact: list[UploadFile], others: list[UploadFile], folder: Path) -> Item:
    limits.refuse_over(limits.FILES_PER_ITEM, len(artefact) + len(others), "files", "The request")
    saved = [_save(upload, folder / str(index)) for index, upload in enumerate([*artefact, *others])]
    sent_as = [upload.filename or "" for upload in (*artefact, *others)]

    def find(named: Path) -> Path:
        exact = [path for name, path in zip(sent_as, saved, strict=True) if Path(name) == named]
        matches = exact or [path for path in saved if path.name == plain_name(str(named))]
        if not matches:
            raise BadInput(f"The context names {str(named)[:200]!r}, which is not among the uploaded files.")
        if len(matches) > 1 and len(set(map(file_digest, matches))) > 1:
            raise BadInput(f"Several different uploads are called {matches[0].name!r}. Give each its own name.")
        # Forms drop folders, so lin/face.png and chen/face.png must not both become the one face.png that was sent.
        if not exact and meant.setdefault(matches[0], named) != named:
            raise BadInput(f"The context has several files called {matches[0].name!r}. Give each its own name.")
        return matches[0]

    meant: dict[Path, Path] = {}
    item = Item.parse(fields | {"artefact": saved[: len(artefact)]}, "request")
    return item.model_copy(update={"context": item.context.map_files(find)})


def _save(upload: UploadFile, folder: Path) -> Path:
    path = folder / plain_name(upload.filename or "")
    with noticing_full_disk(folder):
        folder.mkdir()
        with path.open("wb") as file:
            shutil.copyfileobj(upload.file, file)
    return path
