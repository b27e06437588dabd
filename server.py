"""ASGI entry: `uvicorn server:app`. Settings come from the environment."""

from judge.api.app import create_app
from judge.batches.monitoring import log_structured
from judge.loop.engine import Judge

log_structured()
app = create_app(Judge())
