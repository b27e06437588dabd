"""What routes are handed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from judge.api.access import Access
from judge.api.pressure import Turns
from judge.api.settings import ServiceSettings
from judge.batches.monitoring import Metrics
from judge.batches.service import Batches
from judge.batches.worker import Worker
from judge.loop.engine import Judge


@dataclass
class Service:
    judge: Judge
    settings: ServiceSettings
    access: Access
    batches: Batches
    turns: Turns
    metrics: Metrics
    worker: Worker | None = None


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


async def _judge(service: TheService) -> Judge:
    return service.judge


TheJudge = Annotated[Judge, Depends(_judge)]
