"""Stored files in a form that browsers show. Each answer takes ranges, so that a player can seek."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import FileResponse

from judge import limits
from judge.api.dependencies import TheJudge
from judge.api.routes.files import Sha256
from judge.errors import BadInput
from judge.items.item import Item
from judge.web.answering import TheCopies
from judge.web.copies import FULL, POSTER, THUMBNAIL
from judge.web.rendering import STATIC

router = APIRouter()

Second = Annotated[float, Query(ge=0, le=limits.VIDEO_SECONDS)]


@router.get("/media/{sha256}/video")
def video(copies: TheCopies, sha256: Sha256) -> FileResponse:
    return _lasting(copies.video(sha256), "video/mp4")


@router.get("/media/{sha256}/still")
def still(copies: TheCopies, sha256: Sha256, at: Second = 0, edge: int = THUMBNAIL) -> FileResponse:
    if edge not in (THUMBNAIL, POSTER, FULL):
        raise BadInput(f"edge must be {THUMBNAIL}, {POSTER} or {FULL}.")
    return _lasting(copies.still(sha256, at, edge), "image/jpeg")


@router.get("/items/{key}/thumbnail")
def thumbnail(
    judge: TheJudge, copies: TheCopies, key: str, file: Annotated[int, Query(ge=0)] = 0, at: Second = 0
) -> FileResponse:
    """For lists, which then need not open any item themselves. Text, and what is gone, gets a plain sign."""
    try:
        stored = judge.store.item(key)
        name = Item.parse(stored.item).artefact[file]
        return _lasting(copies.still(stored.files[str(name)], at, THUMBNAIL), "image/jpeg")
    except BadInput, IndexError:
        return FileResponse(STATIC / "document.svg")


def _lasting(path: Path, kind: str) -> FileResponse:
    # A copy's date moves with each use, and the default ETag with it; a player would then take it for a new file.
    headers = {"Cache-Control": "private, max-age=86400", "ETag": f'"{path.name}-{path.stat().st_size}"'}
    return FileResponse(path, media_type=kind, headers=headers | {"Last-Modified": "Thu, 01 Jan 1970 00:00:00 GMT"})
