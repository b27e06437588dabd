from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import FileResponse

from judge.api.dependencies import TheJudge
from judge.api.uploads import store_body
from judge.errors import NotFound
from judge.store.files import SHA256

router = APIRouter(prefix="/v1/files", tags=["files"])

Sha256 = Annotated[str, Path(pattern=SHA256)]

_BYTES = "application/octet-stream"
_CONTENT: dict[str, Any] = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
_TAKES_A_FILE = {"requestBody": _CONTENT | {"required": True}}


@router.put("/{sha256}", status_code=201, openapi_extra=_TAKES_A_FILE)
async def upload_file(judge: TheJudge, sha256: Sha256, request: Request) -> dict[str, str]:
    """The body is the file itself, and must have this SHA-256."""
    return {"sha256": await store_body(request, judge, sha256)}


@router.put("/", status_code=201, openapi_extra=_TAKES_A_FILE)
async def upload_unhashed(judge: TheJudge, request: Request) -> dict[str, str]:
    """For a client that cannot hash the file first, such as a browser."""
    return {"sha256": await store_body(request, judge)}


@router.head("/{sha256}", response_class=Response)
def find_file(judge: TheJudge, sha256: Sha256) -> None:
    """200 if it is there, so that it need not be uploaded again."""
    if not judge.files.has(sha256):
        raise NotFound(f"No file {sha256} is stored.")


@router.get("/{sha256}", response_class=FileResponse, responses={200: _CONTENT})
def read_file(judge: TheJudge, sha256: Sha256) -> FileResponse:
    """An upload, or a picture of a trace. It takes ranges, so a player can seek."""
    # Never a type that a browser would run, whatever was uploaded. Players and <img> find the format themselves.
    headers = {"Cache-Control": "private, max-age=31536000, immutable", "ETag": f'"{sha256}"'}
    return FileResponse(judge.files.path(sha256), headers=headers, media_type=_BYTES)
