"""The list of verdicts, one of them, and two side by side."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from judge.api.dependencies import TheJudge
from judge.errors import BadInput
from judge.loop.engine import Judge
from judge.records.verdict import Status, Verdict
from judge.store.files import plain_name
from judge.store.ratings import RatingStore
from judge.store.store import VerdictFilter
from judge.web.answering import Filled, TheCopies, page
from judge.web.copies import Copies
from judge.web.dossier import Dossier, rubric_of, stored_item
from judge.web.links import Links
from judge.web.one_file import verdict_as_html
from judge.web.viewing import view_of

router = APIRouter()

_OF_ONE_ITEM = 200


class Listing(Filled):
    item_id: str | None = None
    dimension: str | None = None
    status: Status | None = None
    band: int | None = Field(None, ge=1, le=5)
    model: str | None = None
    before: int | None = Field(None, ge=0, lt=2**53)
    versus: str | None = None
    """A verdict to compare the chosen one with."""


@router.get("/verdicts")
def list_verdicts(request: Request, judge: TheJudge, query: Annotated[Listing, Query()]) -> Response:
    found = judge.store.page(VerdictFilter.model_validate(query.model_dump()), query.before)
    return page(request, "verdicts", query=query, found=found)


@router.get("/verdicts/{verdict_id}")
def show_verdict(request: Request, judge: TheJudge, copies: TheCopies, verdict_id: str) -> Response:
    dossier = _dossier(judge, copies, verdict_id)
    return page(request, "verdict", dossier=dossier, siblings=_siblings(judge, dossier.verdict))


@router.get("/verdicts/{verdict_id}/download")
def download_verdict(judge: TheJudge, verdict_id: str) -> Response:
    name = plain_name(f"verdict-{judge.store.verdict(verdict_id).id}.html")
    html = verdict_as_html(verdict_id, judge.store, judge.settings)
    return HTMLResponse(html, headers={"Content-Disposition": f'attachment; filename="{name}"'})


@router.get("/compare")
def compare(
    request: Request, judge: TheJudge, copies: TheCopies, ids: Annotated[list[str] | None, Query(alias="id")] = None
) -> Response:
    if not ids or len(ids) != 2:
        raise BadInput(f"Tick two verdicts to compare, not {len(ids or ())}.")
    dossiers = [_dossier(judge, copies, verdict_id) for verdict_id in ids]
    first, second = ({check.id: check.answer for check in dossier.verdict.checks} for dossier in dossiers)
    differing = {name for name in first.keys() & second.keys() if first[name] != second[name]}
    return page(request, "compare", dossiers=dossiers, differing=differing)


def _dossier(judge: Judge, copies: Copies, verdict_id: str) -> Dossier:
    verdict = judge.store.verdict(verdict_id)
    given = RatingStore(judge.store.database).page(item_id=verdict.item_id, dimension=verdict.dimension).ratings
    return Dossier(
        verdict,
        judge.trace(verdict_id),
        rubric_of(verdict.dimension, judge.dimensions),
        view_of(stored_item(judge.store, verdict.item), copies, Links()),
        [rating for rating in reversed(given) if rating.sent_back is None and rating.item in (None, verdict.item)],
    )


def _siblings(judge: Judge, verdict: Verdict) -> list[Verdict]:
    """The same judge's latest on each dimension of the same item, worst first."""
    others = judge.store.page(VerdictFilter(item_id=verdict.item_id, model=verdict.judge.model), limit=_OF_ONE_ITEM)
    latest = {other.dimension: other for other in [*reversed(others.verdicts), verdict] if other.item == verdict.item}
    return sorted(latest.values(), key=lambda other: (other.band is None, other.band, other.status, other.dimension))
