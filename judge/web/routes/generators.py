"""What the results say about generators: boards, and chains of defects through the stages."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from judge.analysis.boards.board import board
from judge.analysis.chains.chain import DEFECT_BAND, chain
from judge.api.dependencies import TheService
from judge.web.answering import page
from judge.web.sources import Chosen, Source, analysed

router = APIRouter()


class Asked(Chosen):
    by: str = "model"
    over: str = "drama"
    slice: str | None = None
    all_takes: bool = False
    band: int = Field(DEFECT_BAND, ge=1, le=4)


TheQuery = Annotated[Asked, Query()]


@router.get("/board")
def show_board(request: Request, service: TheService, query: TheQuery) -> Response:
    def rank(source: Source) -> object:
        return board(
            [*source.verdicts, *source.measurements],
            service.judge.dimensions,
            by=query.by,
            over=query.over,
            slices=[query.slice] if query.slice else [],
            all_takes=query.all_takes,
            judge=source.judge(query.judge),
        )

    return page(request, "board", **analysed(service, query, rank))


@router.get("/chain")
def show_chain(request: Request, service: TheService, query: TheQuery) -> Response:
    def follow(source: Source) -> object:
        judge, catalogue = source.judge(query.judge), service.judge.dimensions
        return chain(source.verdicts, catalogue, judge=judge, by=query.by, over=query.over, at_most=query.band)

    return page(request, "chain", **analysed(service, query, follow))
