"""Drop a file, pick dimensions, and watch the verdicts arrive."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from judge.api.dependencies import TheService
from judge.api.routes.verdicts import ScoreRequest
from judge.api.uploads import requested_item
from judge.errors import JudgeError
from judge.items.documents import TEXT_SUFFIXES
from judge.records.verdict import Verdict
from judge.web.answering import page
from judge.web.rendering import render

router = APIRouter()

_under_way = set[asyncio.Task[str]]()  # Someone who opens the first verdict leaves the page, and still wants the rest.


@router.get("/")
def home(request: Request, service: TheService) -> Response:
    return page(
        request,
        "home",
        model=service.judge.model_name,
        text_suffixes=sorted(TEXT_SUFFIXES),
        verdicts=service.judge.store.page(limit=8).verdicts,
        batches=service.batches.store.page(limit=4).batches,
    )


@router.post("/judge")
async def judge_item(service: TheService, request: ScoreRequest) -> Response:
    """One JSON line for each verdict as it is reached: its `dimension`, and its `row` or an `error`."""
    judge = service.judge

    def prepare() -> dict[str, Callable[[], Verdict]]:
        case, dimensions = judge.plan(requested_item(request, judge.files), request.dimensions)
        return dict(zip((d.id for d in dimensions), judge.tasks(case, dimensions, fresh=request.fresh), strict=True))

    async def line(dimension: str, task: Callable[[], Verdict]) -> str:
        try:
            async with room:
                verdict = await service.turns.run(task)
            outcome = {"row": render("parts/arrival", verdict=verdict, catalogue=judge.dimensions)}
        except JudgeError as error:
            outcome = {"error": str(error)}
        except HTTPException as refusal:
            outcome = {"error": refusal.detail}
        return json.dumps({"dimension": dimension} | outcome) + "\n"

    async def arrivals() -> AsyncIterator[str]:
        for next_done in asyncio.as_completed(running):
            yield await next_done

    tasks, room = await service.turns.run(prepare), asyncio.Semaphore(min(m.concurrency for m in judge.models))
    running = [asyncio.create_task(line(dimension, task)) for dimension, task in tasks.items()]
    for started in running:
        _under_way.add(started)
        started.add_done_callback(_under_way.discard)
    return StreamingResponse(arrivals(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
