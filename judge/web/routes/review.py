"""The reviewer's pages: putting items up for rating, doubtful work, and sending it back."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import Field

from judge.analysis.desk.desk import RATERS
from judge.analysis.desk.doubts import dashboard
from judge.api.dependencies import TheJudge, TheService
from judge.api.routes.ratings import TheDesk
from judge.errors import BadInput
from judge.web.answering import Filled, TheCopies, go_to, page
from judge.web.dossier import rubric_of, stored_item
from judge.web.links import Links
from judge.web.sources import source_of
from judge.web.viewing import lanes_of, view_of

router = APIRouter(prefix="/review")

_AT_ONCE = 50


class Listing(Filled):
    rater: str | None = None
    rule: str | None = None
    start: int = Field(0, ge=0)
    opened: int | None = None
    """How many seats the last request opened."""


class Asking(Filled):
    id: list[str] = []
    batch: str | None = None
    dimension: str | None = None
    raters: int = RATERS


@router.get("")
def review(request: Request, desk: TheDesk, query: Annotated[Listing, Query()]) -> Response:
    ratings, flagged = desk.ratings.all(), dict[str, list[str]]()
    board = dashboard(ratings)
    for flag in (flag for row in board.raters for flag in row.flags):
        for rating_id in flag.ratings:
            flagged.setdefault(rating_id, []).append(flag.rule)
    chosen = [
        r for r in reversed(ratings) if query.rater in (None, r.rater) and query.rule in (None, *flagged.get(r.id, ()))
    ]
    end = query.start + _AT_ONCE
    shown = {"ratings": chosen[query.start : end], "next": end if end < len(chosen) else None}
    return page(request, "review", query=query, board=board, flagged=flagged, seats=desk.ratings.progress(), **shown)


@router.post("/ask")
def ask(service: TheService, desk: TheDesk, form: Annotated[Asking, Form()]) -> Response:
    if not form.id and not form.batch:
        raise BadInput("Tick the verdicts whose items are to be rated.")
    store = service.judge.store
    verdicts = source_of(service, form.batch).verdicts if form.batch else list(map(store.verdict, form.id))
    wanted = (verdict for verdict in verdicts if form.dimension in (None, verdict.dimension))
    return go_to("/review", opened=desk.ask(wanted, form.raters))


@router.get("/{rating_id}")
def show_rating(request: Request, judge: TheJudge, desk: TheDesk, copies: TheCopies, rating_id: str) -> Response:
    rating = desk.ratings.get(rating_id)
    panel = desk.ratings.page(item_id=rating.item_id, dimension=rating.dimension).ratings
    others = [other for other in panel if other.id != rating.id and other.item == rating.item and not other.sent_back]
    return page(
        request,
        "rating",
        rating=rating,
        others=others,
        rubric=rubric_of(rating.dimension, judge.dimensions),
        view=view_of(stored_item(judge.store, rating.item), copies, Links()),
        lanes=lanes_of(None, ((given.rater, mark) for given in (rating, *others) for mark in given.marks)),
    )


@router.post("/{rating_id}/send-back")
def send_back(
    desk: TheDesk, rating_id: str, reviewer: Annotated[str, Form()] = "", why: Annotated[str, Form()] = ""
) -> Response:
    return go_to(f"/review/{desk.send_back(rating_id, reviewer, why).id}")
