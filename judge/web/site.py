"""Adds the pages to the service. They pass the same guard as every other request."""

import json

from fastapi import FastAPI
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge.web.answering import page
from judge.web.rendering import STATIC
from judge.web.routes import access, batches, generators, home, media, people, rating, review, triage, verdicts


def add_pages(app: FastAPI) -> None:
    for routes in (home, verdicts, batches, triage, generators, people, rating, review, media, access):
        app.include_router(routes.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(ProblemsAsPages)


class ProblemsAsPages:
    """Where a browser asked for a page, a problem document becomes one, with the same status."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/v1/") or not _wants_a_page(scope):
            await self._app(scope, receive, send)
            return
        held: MutableHeaders | None = None

        async def send_as_page(message: Message) -> None:
            nonlocal held
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                held = headers if headers.get("content-type") == "application/problem+json" else None
            if held is None:
                await send(message)
            elif message["type"] == "http.response.body":
                problem, request = json.loads(message["body"]), Request(scope)
                if problem["status"] == 401:
                    here = f"{scope['path']}?{scope['query_string'].decode('latin-1')}".removesuffix("?")
                    response = page(request, "login", 401, then=here if request.method == "GET" else "/", wrong=False)
                else:
                    response = page(request, "problem", problem["status"], problem=problem)
                for name, value in held.items():
                    response.headers.setdefault(name, value)
                await response(scope, receive, send)

        await self._app(scope, receive, send_as_page)


def _wants_a_page(scope: Scope) -> bool:
    return "text/html" in Headers(scope=scope).get("accept", "")
