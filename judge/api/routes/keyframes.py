from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Form, UploadFile

from judge.api.dependencies import TheService
from judge.api.uploads import JsonField, json_object, refuse_loose_context, requested_item, uploaded_item
from judge.records.batch import AS_REQUEST
from judge.records.keyframes import KeyframeReport
from judge.records.stored_item import StoredItem

router = APIRouter(prefix="/v1", tags=["keyframes"])


class KeyframesRequest(StoredItem):
    model_config = AS_REQUEST

    quality: bool = False
    plot: bool = False


@router.post("/keyframes", dependencies=[Depends(refuse_loose_context)])
async def measure_keyframes(
    service: TheService,
    artefact: list[UploadFile],
    context: JsonField = None,
    files: list[UploadFile] | None = None,
    item_id: Annotated[str | None, Form()] = None,
    quality: Annotated[bool, Form()] = False,
    plot: Annotated[bool, Form()] = False,
) -> KeyframeReport:
    """How a video followed its keyframes. Without a context, `files` are the keyframes, in order."""

    def measuring() -> KeyframeReport:
        given = json_object("context", context) if context else {"keyframes": [file.filename for file in files or []]}
        with TemporaryDirectory(prefix="judge-") as folder:
            item = uploaded_item({"id": item_id, "context": given}, artefact, files or [], Path(folder))
            return service.judge.keyframes(item, quality=quality, plot=plot)

    return await service.turns.run(measuring)


@router.post("/keyframes/stored")
async def measure_stored_keyframes(service: TheService, request: KeyframesRequest) -> KeyframeReport:
    """The same for an item whose files are uploaded."""
    judge = service.judge

    def measuring() -> KeyframeReport:
        return judge.keyframes(requested_item(request, judge.files), quality=request.quality, plot=request.plot)

    return await service.turns.run(measuring)
