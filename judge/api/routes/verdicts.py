from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, UploadFile
from pydantic import Field

from judge.api.dependencies import TheJudge, TheService
from judge.api.uploads import JsonField, json_object, refuse_loose_context, requested_item, uploaded_item
from judge.errors import BadInput
from judge.records.batch import AS_REQUEST, Names
from judge.records.stored_item import StoredItem
from judge.records.trace import Trace
from judge.records.verdict import Verdict
from judge.store.store import VerdictFilter, VerdictPage

router = APIRouter(prefix="/v1", tags=["verdicts"])


class VerdictQuery(VerdictFilter):
    model_config = AS_REQUEST

    band: int | None = Field(None, ge=1, le=5)
    before: int | None = Field(None, ge=0, lt=2**53)
    limit: int = Field(50, ge=1, le=500)


class ScoreRequest(StoredItem):
    model_config = AS_REQUEST

    dimensions: Names = []
    """Ids, paper codes or globs; by default, every dimension of the item's stage."""
    fresh: bool = False


@router.post("/verdicts", dependencies=[Depends(refuse_loose_context)])
async def create_verdict(
    service: TheService,
    artefact: list[UploadFile],
    dimension: Annotated[list[str], Form()],
    context: JsonField = None,
    files: list[UploadFile] | None = None,
    item_id: Annotated[str | None, Form()] = None,
    labels: JsonField = None,
    fresh: Annotated[bool, Form()] = False,
) -> Verdict:
    """Judges an artefact on one dimension. `files` are those that the context names."""
    if len(dimension) > 1:
        raise BadInput("Give one dimension. For several, use /v1/score or /v1/batches.")
    chosen = service.judge.dimensions[dimension[0]]

    def judging() -> Verdict:
        given = {"context": context, "labels": labels}
        fields = {name: json_object(name, field) for name, field in given.items() if field}
        with TemporaryDirectory(prefix="judge-") as folder:
            item = uploaded_item(fields | {"id": item_id}, artefact, files or [], Path(folder))
            return service.judge.score(item, chosen.id, fresh=fresh)

    return await service.turns.run(judging)


@router.post("/score")
async def score_item(service: TheService, request: ScoreRequest) -> list[Verdict]:
    """Judges an item whose files are uploaded, on any number of dimensions."""
    judge = service.judge

    def judging() -> list[Verdict]:
        return judge.score_all(requested_item(request, judge.files), request.dimensions, fresh=request.fresh)

    return await service.turns.run(judging)


@router.get("/verdicts")
def list_verdicts(judge: TheJudge, query: Annotated[VerdictQuery, Query()]) -> VerdictPage:
    """Newest first."""
    return judge.store.page(query, query.before, query.limit)


@router.get("/verdicts/{verdict_id}")
def read_verdict(judge: TheJudge, verdict_id: str) -> Verdict:
    return judge.store.verdict(verdict_id)


@router.get("/verdicts/{verdict_id}/trace")
def read_trace(judge: TheJudge, verdict_id: str) -> Trace:
    return judge.trace(verdict_id)
