from fastapi import APIRouter

from judge import __version__

router = APIRouter(tags=["operations"])


@router.get("/healthz")
async def health() -> dict[str, str]:
    """Needs no thread, so it answers however many verdicts are under way."""
    return {"status": "ok", "version": __version__}
