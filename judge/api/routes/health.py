from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from judge import __version__
from judge.api.dependencies import TheService

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Needs no thread, so it answers however many verdicts are under way."""
    return {"status": "ok", "version": __version__}


@router.get("/metrics", response_class=PlainTextResponse)
def metrics(service: TheService) -> PlainTextResponse:
    """For Prometheus."""
    return PlainTextResponse(generate_latest(service.metrics.registry), media_type="text/plain; version=0.0.4")
