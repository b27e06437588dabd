"""ASGI entry: `uvicorn server:app`. Settings come from the environment."""

from judge.api.app import create_app
from judge.loop.engine import Judge

app = create_app(Judge())
