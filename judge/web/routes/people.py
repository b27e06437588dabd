"""The judge against people: agreement, disagreements and calibration."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile
from pydantic import Field

from judge import limits
from judge.analysis.agreement.agree import agree
from judge.analysis.agreement.disagreements import LEAST_GAP, traces_in
from judge.analysis.agreement.notes import account_for
from judge.analysis.agreement.reading import Layout, Sheet, read_ratings
from judge.analysis.agreement.report import CAUSES, AgreementReport, Cause
from judge.analysis.agreement.scales import parse_scale
from judge.analysis.calibration import Calibration, fitted_to
from judge.api.dependencies import Service, TheJudge, TheService
from judge.errors import BadInput
from judge.store.files import SHA256, plain_name
from judge.store.ratings import RatingStore
from judge.web.answering import Filled, TheCopies, go_to, page
from judge.web.dossier import stored_item
from judge.web.links import Links
from judge.web.sources import EVERYTHING, Source, recent_batches, source_of
from judge.web.viewing import lanes_of, view_of

router = APIRouter()

_PLAYERS = 10


class Asked(Filled):
    batch: str = EVERYTHING
    judge: str | None = None
    versus: str | None = None
    sheet: str | None = Field(None, pattern=SHA256)
    """An uploaded file of ratings, in place of the desk's."""
    sheet_name: str = "ratings.csv"
    question: str | None = None
    stands_for: str | None = None
    scale: str | None = None
    reverse: bool = False
    cause: Cause | None = None
    dimension: str | None = None
    gap: float = Field(LEAST_GAP, ge=0, le=4)
    start: int = Field(0, ge=0)


TheQuery = Annotated[Asked, Query()]


@router.get("/agreement")
def agreement(request: Request, service: TheService, query: TheQuery) -> Response:
    report, shared = _report(service, query)
    return page(request, "agreement", report=report, **shared)


@router.post("/agreement/sheet")
def upload_sheet(judge: TheJudge, file: UploadFile, batch: Annotated[str, Form()] = EVERYTHING) -> Response:
    name = plain_name(file.filename or "")
    limits.refuse_over(limits.MANIFEST_BYTES, file.size or 0, "bytes", name)
    return go_to("/agreement", batch=batch, sheet=judge.files.add_bytes(file.file.read()), sheet_name=name)


@router.get("/disagreements")
def disagreements(request: Request, service: TheService, copies: TheCopies, query: TheQuery) -> Response:
    report, shared = _report(service, query)
    found = [entry for entry in (report.disagreements if report else ()) if query.dimension in (None, entry.dimension)]
    chosen, end = [entry for entry in found if query.cause in (None, entry.cause)], query.start + _PLAYERS
    entries = [
        (
            entry,
            view_of(stored_item(service.judge.store, entry.item), copies, Links()),
            lanes_of(entry.defects, ((mark.rater, mark) for mark in entry.marks)),
        )
        for entry in chosen[query.start : end]
    ]
    shared |= {"causes": CAUSES, "counts": Counter(e.cause for e in found), "next": end if end < len(chosen) else None}
    return page(request, "disagreements", report=report, entries=entries, **shared)


@router.get("/calibration")
def calibration(request: Request, service: TheService, query: TheQuery) -> Response:
    shared = _shared(service, query)
    try:
        found = _calibration(service, query)
    except BadInput as error:
        return page(request, "calibration", found=None, **shared | {"trouble": str(error)})
    return page(request, "calibration", found=found, **shared)


@router.get("/calibration.json")
def calibration_file(service: TheService, query: TheQuery) -> Response:
    """What `--calibration` takes."""
    text = _calibration(service, query).as_file()
    return Response(text, media_type="application/json", headers={"Content-Disposition": "attachment"})


def _shared(service: Service, query: Asked) -> dict[str, Any]:
    return {"query": query, "batches": recent_batches(service, query.batch), "judges": [], "trouble": None}


def _report(service: Service, query: Asked) -> tuple[AgreementReport | None, dict[str, Any]]:
    """What cannot be analysed is said beside the form that can mend it."""
    shared = _shared(service, query)
    try:
        source, sheet = _inputs(service, query)
        shared["judges"], chosen = source.judges, source.judge(query.judge)
        report = agree(
            source.verdicts,
            sheet.ratings,
            service.judge.dimensions,
            judge=chosen,
            versus=[verdict for verdict in source.verdicts if chosen != query.versus == verdict.judge.model],
            trace_of=traces_in(service.judge.store),
            measurements=source.measurements,
            least_gap=query.gap,
        )
        account_for(sheet, report, source.verdicts)
    except BadInput as error:
        return None, shared | {"trouble": str(error)}
    return report, shared


def _calibration(service: Service, query: Asked) -> Calibration:
    source, sheet = _inputs(service, query)
    return fitted_to(sheet, source.verdicts)


def _inputs(service: Service, query: Asked) -> tuple[Source, Sheet]:
    judge, kept = service.judge, RatingStore(service.judge.store.database)
    if query.sheet:
        source = source_of(service, query.batch)
        layout = Layout(
            questions={query.question: query.stands_for} if query.question and query.stands_for else {},
            scales={"": parse_scale(query.scale)} if query.scale else {},
            reverse=query.reverse,
        )
        path, judged = judge.files.named(query.sheet, query.sheet_name), {v.dimension for v in source.verdicts}
        return source, read_ratings(path, judge.dimensions, layout, judged)
    if not (ratings := kept.all()):
        raise BadInput("Nobody has rated anything yet. Put verdicts up for rating, or upload a sheet of ratings.")
    if query.batch == EVERYTHING:  # Only the rated ones are read, however many are stored.
        return Source(EVERYTHING, kept.rated_verdicts(), []), Sheet(ratings)
    return source_of(service, query.batch), Sheet(ratings)
