"""The rater's page. Nothing here reads a verdict, another's rating, or an item that is not blinded."""

from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import APIRouter, Cookie, Form, Request, Response

from judge.analysis.desk.desk import rater_name
from judge.api.dependencies import TheJudge
from judge.api.routes.ratings import TheDesk
from judge.batches.unpacking import whole_text
from judge.records.batch import AS_REQUEST
from judge.records.rating import Name, Opinion
from judge.web.answering import TheCopies, go_to, page
from judge.web.links import Links
from judge.web.viewing import view_of

router = APIRouter(prefix="/rate")

_RATER_COOKIE = "judge_rater"


class Submission(Opinion):
    model_config = AS_REQUEST

    rater: Name


@router.get("")
def next_work(
    request: Request,
    judge: TheJudge,
    desk: TheDesk,
    copies: TheCopies,
    dimension: str = "",
    named: Annotated[str, Cookie(alias=_RATER_COOKIE)] = "",
) -> Response:
    rater = unquote(named)
    work = desk.next(rater, dimension or None) if rater else None
    if work is None:
        return page(request, "rate_start", rater=rater, dimension=dimension)
    view = view_of(work.item, copies, Links())
    return page(request, "rate", work=work, rubric=judge.dimensions[work.dimension], view=view, dimension=dimension)


@router.post("/name")
def give_name(rater: Annotated[str, Form()] = "", dimension: Annotated[str, Form()] = "") -> Response:
    """Without a name, the browser forgets the rater."""
    response = go_to("/rate", dimension=dimension or None)
    if rater:
        response.set_cookie(_RATER_COOKIE, quote(rater_name(rater)), path="/rate", httponly=True, samesite="strict")
    else:
        response.delete_cookie(_RATER_COOKIE, path="/rate")
    return response


@router.post("/{work_id}", status_code=204)
def submit(desk: TheDesk, work_id: str, given: Submission) -> None:
    """Answers with nothing: the stored rating holds the item's id, which may name its generator."""
    whole_text(given, "The rating")
    desk.submit(work_id, given.rater, given)


@router.post("/{work_id}/skip")
def skip(
    desk: TheDesk, work_id: str, rater: Annotated[str, Form()], dimension: Annotated[str, Form()] = ""
) -> Response:
    desk.skip(work_id, rater)
    return go_to("/rate", dimension=dimension or None)
