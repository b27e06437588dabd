from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query
from pydantic import Discriminator, Field, Tag

from judge.analysis.desk.desk import MOST_RATERS, RATERS, Desk, Work, rater_name
from judge.api.dependencies import TheJudge
from judge.batches.unpacking import whole_text
from judge.errors import BadInput, NotFound
from judge.loop.engine import Judge
from judge.records.batch import AS_REQUEST
from judge.records.place import Record
from judge.records.rating import Name, Opinion, Rating, RatingPage, Reason
from judge.store.store import VerdictFilter

router = APIRouter(prefix="/v1/ratings", tags=["ratings"])

_AT_ONCE = 1000


def desk_of(judge: TheJudge) -> Desk:
    return Desk(judge.store, judge.files, judge.dimensions)


TheDesk = Annotated[Desk, Depends(desk_of)]


class RatingRequest(Opinion):
    """Say what is rated by `item_id` and `dimension`, by `verdict_id`, or by the `work_id` that the desk gave."""

    model_config = AS_REQUEST

    rater: Name
    item_id: Name | None = None
    dimension: Name | None = None
    verdict_id: Name | None = None
    work_id: Name | None = None


OneOrMany = Annotated[
    Annotated[RatingRequest, Tag("rating")]
    | Annotated[list[RatingRequest], Field(max_length=_AT_ONCE), Tag("ratings")],
    # Or every refusal would also complain of the form that was not meant.
    Discriminator(lambda given: "ratings" if isinstance(given, list) else "rating"),
]


class Asking(Record):
    model_config = AS_REQUEST

    verdict_ids: list[Name] = Field(min_length=1, max_length=_AT_ONCE)
    raters: int = Field(RATERS, ge=1, le=MOST_RATERS)


class Taking(Record):
    model_config = AS_REQUEST

    rater: Name
    dimension: Name | None = None


class Refusal(Record):
    model_config = AS_REQUEST

    reviewer: Name
    why: Reason


@router.post("")
def create_ratings(
    judge: TheJudge,
    desk: TheDesk,
    given: Annotated[OneOrMany, Body()],
) -> Rating | list[Rating]:
    """One rating or a list, kept whole or not at all. A rater's new rating replaces their earlier one."""
    whole_text(given, "The rating")
    if isinstance(given, RatingRequest):
        if given.work_id:
            return desk.submit(given.work_id, given.rater, given)
        desk.ratings.add([rating := _checked(given, judge, desk)])
        return rating
    ratings = []
    for n, request in enumerate(given, 1):
        try:
            ratings.append(_checked(request, judge, desk))
        except BadInput as error:
            raise type(error)(f"Rating {n}: {error}") from None
    desk.ratings.add(ratings)
    return ratings


@router.get("")
def list_ratings(
    desk: TheDesk,
    item_id: str | None = None,
    dimension: str | None = None,
    rater: str | None = None,
    before: Annotated[int | None, Query(ge=0, lt=2**53)] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> RatingPage:
    """Newest first."""
    rater = rater and rater_name(rater)
    return desk.ratings.page(item_id=item_id, dimension=dimension, rater=rater, before=before, limit=limit)


@router.post("/requests")
def ask_for_ratings(judge: TheJudge, desk: TheDesk, asking: Asking) -> dict[str, int]:
    """Puts these verdicts' items up for rating. Answers with the seats in each state, and how many are `new`."""
    whole_text(asking, "The request")
    verdicts = [judge.store.verdict(verdict_id) for verdict_id in asking.verdict_ids]
    return {"new": desk.ask(verdicts, asking.raters)} | desk.ratings.progress()


@router.post("/work")
def take_work(desk: TheDesk, taking: Taking) -> Work | None:
    """The rater's next item, without its names or labels; null when none is left."""
    return desk.next(taking.rater, taking.dimension)


@router.post("/{rating_id}/send-back")
def send_back(desk: TheDesk, rating_id: str, refusal: Refusal) -> Rating:
    """The rating stops counting, and its item goes to another rater."""
    whole_text(refusal, "The request")
    return desk.send_back(rating_id, refusal.reviewer, refusal.why)


def _checked(request: RatingRequest, judge: Judge, desk: Desk) -> Rating:
    if request.work_id:
        raise BadInput("Send the desk's work one rating at a time.")
    if request.verdict_id:
        verdict = judge.store.verdict(request.verdict_id)
        dimension = request.dimension or verdict.dimension
        if request.item_id not in (None, verdict.item_id):
            raise NotFound(f"That verdict is about {verdict.item_id[:80]!r}, not this item_id.")
        return desk.rating(request, request.rater, dimension, item=verdict.item, item_id=verdict.item_id)
    if not request.item_id or not request.dimension:
        raise BadInput("Say what is rated: item_id and dimension, or verdict_id, or work_id.")
    judged = judge.store.page(VerdictFilter(item_id=request.item_id), limit=200).verdicts
    keys = {verdict.item for verdict in judged if verdict.item_id == request.item_id}
    item = keys.pop() if len(keys) == 1 else None
    return desk.rating(request, request.rater, request.dimension, item=item, item_id=request.item_id)
