from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Form, Query, UploadFile
from pydantic import Field

from judge.api.dependencies import TheJudge
from judge.api.uploads import uploaded_item
from judge.items.documents import parse_data
from judge.records.trace import Trace
from judge.records.verdict import Verdict
from judge.store.store import VerdictFilter, VerdictPage

router = APIRouter(prefix="/v1/verdicts", tags=["verdicts"])

JsonField = Annotated[str | None, Form(description="A JSON object")]


class VerdictQuery(VerdictFilter):
    band: int | None = Field(None, ge=1, le=5)
    before: int | None = Field(None, ge=0, lt=2**63)
    limit: int = Field(50, ge=1, le=500)


@router.post("")
def create_verdict(
    judge: TheJudge,
    artefact: list[UploadFile],
    dimension: Annotated[str, Form()],
    context: JsonField = None,
    files: list[UploadFile] | None = None,
    item_id: Annotated[str | None, Form()] = None,
    labels: JsonField = None,
    fresh: Annotated[bool, Form()] = False,
) -> Verdict:
    """Judges an artefact on one dimension. `files` are those that the context names."""
    chosen = judge.dimensions[dimension]
    given = {"context": context, "labels": labels}
    fields = {name: parse_data(text, f"{name}.json") for name, text in given.items() if text}
    with TemporaryDirectory(prefix="judge-") as folder:
        item = uploaded_item(fields | {"id": item_id}, artefact, files or [], Path(folder))
        return judge.score(item, chosen.id, fresh=fresh)


@router.get("")
def list_verdicts(judge: TheJudge, query: Annotated[VerdictQuery, Query()]) -> VerdictPage:
    """Newest first."""
    return judge.store.page(query, query.before, query.limit)


@router.get("/{verdict_id}")
def read_verdict(judge: TheJudge, verdict_id: str) -> Verdict:
    return judge.store.verdict(verdict_id)


@router.get("/{verdict_id}/trace")
def read_trace(judge: TheJudge, verdict_id: str) -> Trace:
    return judge.trace(verdict_id)
