"""Puts the service together."""

import pkgutil
from importlib import import_module

from fastapi import FastAPI

from judge import __version__
from judge.api import routes
from judge.api.problems import answer_with_problems
from judge.loop.engine import Judge


def create_app(judge: Judge) -> FastAPI:
    # The interactive docs are off because they load their scripts from a CDN.
    app = FastAPI(title="drama-judge", version=__version__, docs_url=None, redoc_url=None)
    app.state.judge = judge
    answer_with_problems(app)
    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(import_module(f"{routes.__name__}.{module.name}").router)
    return app
