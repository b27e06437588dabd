"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio import to_thread
from fastapi import FastAPI

from judge import __version__
from judge.api.access import Access
from judge.api.dependencies import Service
from judge.api.guard import Guard
from judge.api.pressure import RateLimit, Turns
from judge.api.problems import DOCUMENTED, answer_with_problems
from judge.api.routes import batches, catalogue, files, health, keyframes, ratings, verdicts
from judge.api.settings import ServiceSettings
from judge.batches.monitoring import Metrics
from judge.batches.service import Batches
from judge.batches.worker import Worker
from judge.loop.engine import Judge
from judge.web.site import add_pages

_LEAST_AT_ONCE = 4  # With a model that judges one at a time, a repeat or a bad file need not wait for it.


def create_app(judge: Judge, settings: ServiceSettings | None = None) -> FastAPI:
    settings, queue = settings or ServiceSettings.load(), Batches(judge)
    access, metrics = Access(judge.settings.api_keys, settings.allowed_hosts), Metrics(queue)
    turns = Turns(max(_LEAST_AT_ONCE, judge.model.concurrency), settings.waiting_requests)
    metrics.watch("judge_requests_judging", "Single requests that are judged or waiting", lambda: turns.taken)
    # The interactive docs are off because they load their scripts from a CDN.
    app = FastAPI(
        title="drama-judge", version=__version__, docs_url=None, redoc_url=None, lifespan=_working, responses=DOCUMENTED
    )
    app.state.service = Service(judge, settings, access, queue, turns, metrics)
    app.add_middleware(Guard, access=access, rate=RateLimit(settings.requests_per_second), metrics=metrics)
    answer_with_problems(app)
    for routes in (verdicts, batches, keyframes, files, ratings, catalogue, health):
        app.include_router(routes.router)
    add_pages(app)
    return app


@asynccontextmanager
async def _working(app: FastAPI) -> AsyncIterator[None]:
    service: Service = app.state.service
    if service.settings.worker:
        service.worker = Worker(service.batches)
        service.worker.start()
    try:
        yield
    finally:
        if service.worker:
            await to_thread.run_sync(service.worker.stop)
