"""Which shots to keep, make again or look at; also as a sheet, and each shot's defects as markers."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from judge.analysis.triage import sheet
from judge.analysis.triage.markers import srt
from judge.analysis.triage.pieces import items_in
from judge.analysis.triage.policy import Policy
from judge.analysis.triage.report import Action, Triage
from judge.analysis.triage.thumbnails import thumbnail
from judge.analysis.triage.triage import triage
from judge.api.dependencies import Service, TheService
from judge.errors import NotFound
from judge.records.verdict import BEST_BAND, USABLE_LINE
from judge.store.files import plain_name
from judge.web.answering import page
from judge.web.links import Links
from judge.web.sources import EVERYTHING, Chosen, Source, analysed, source_of

router = APIRouter()

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Asked(Chosen):
    line: int = Field(int(USABLE_LINE), ge=1, le=BEST_BAND)
    required: str | None = None
    action: Action | None = None
    item_id: str | None = None


TheQuery = Annotated[Asked, Query()]


@router.get("/triage")
def show_triage(request: Request, service: TheService, query: TheQuery) -> Response:
    values = analysed(service, query, lambda source: _triage(service, query, source))
    return page(request, "triage", sheet=sheet, links=Links(), **values)


@router.get("/triage.xlsx")
def download_sheet(request: Request, service: TheService, query: TheQuery) -> Response:
    found = _triage(service, query, source_of(service, query.batch or EVERYTHING))
    with TemporaryDirectory(prefix="judge-") as folder:
        path = Path(folder, "triage.xlsx")
        sheet.write_triage(path, found, str(request.base_url), lambda shot: thumbnail(shot, service.judge.files))
        return _download(path.read_bytes(), _XLSX, path.name)


@router.get("/triage.srt")
def download_markers(service: TheService, query: TheQuery) -> Response:
    found = _triage(service, query, source_of(service, query.batch or EVERYTHING))
    for shot in (shot for shot in found.shots if shot.item_id == query.item_id):
        text = srt(shot.defects).replace("\n", "\r\n").encode("utf-8-sig")
        return _download(text, "application/x-subrip", plain_name(f"{shot.item_id}.defects.srt"))
    raise NotFound("No row of the triage has that item_id.")


def _triage(service: Service, query: Asked, source: Source) -> Triage:
    policy = Policy.model_validate({"line": query.line, "required": query.required})
    judge = service.judge
    return triage(
        source.verdicts, judge.dimensions, policy, judge=source.judge(query.judge), item_of=items_in(judge.store)
    )


def _download(content: bytes, kind: str, name: str) -> Response:
    return Response(
        content, media_type=kind, headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    )
