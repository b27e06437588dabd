"""What every request passes first, before any of its body is read: rate, access and size. It is also logged here."""

import logging
import re
import time

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from judge import limits
from judge.api.access import Access
from judge.api.pressure import RateLimit
from judge.api.problems import as_problem
from judge.batches.monitoring import Metrics

log = logging.getLogger(__name__)

_FOR_BROWSERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}
_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
_TAKE_FORMS = ("/v1/verdicts", "/v1/keyframes")  # A route that expects JSON would read a form into memory.
_UNLOGGED = ("/healthz", "/metrics")


class Guard:
    def __init__(self, app: ASGIApp, access: Access, rate: RateLimit, metrics: Metrics) -> None:
        self._app, self._access, self._rate, self._metrics = app, access, rate, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, started, status = Request(scope), time.perf_counter(), 500
        key = self._access.key_of(request)
        caller = f"key {key}" if key else request.client.host if request.client else "socket"

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                for name, value in _FOR_BROWSERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            await self._pass(request, key, caller, receive, send_marked)
        finally:
            self._note(request, caller, status, time.perf_counter() - started)

    async def _pass(self, request: Request, key: int | None, caller: str, receive: Receive, send: Send) -> None:
        most_bytes = _most_bytes(request)
        try:
            if request.scope["path"] != "/healthz":
                self._rate.take(caller)
            self._access.check(request, key)
            if re.fullmatch("[0-9]{1,30}", declared := request.headers.get("content-length", "")):
                _refuse_over(most_bytes, int(declared))
        except HTTPException as refusal:
            response = await as_problem(request, refusal)
            await response(request.scope, receive, send)
            return
        received = 0

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            _refuse_over(most_bytes, received)
            return message

        await self._app(request.scope, receive_counted, send)

    def _note(self, request: Request, caller: str, status: int, seconds: float) -> None:
        route = getattr(request.scope.get("route"), "path", "other")
        self._metrics.count_request(request.method if request.method in _METHODS else "other", route, status, seconds)
        if route not in _UNLOGGED:
            facts = {"method": request.method, "path": request.scope["path"][:200], "status": status, "caller": caller}
            log.info("request", extra=facts | {"seconds": round(seconds, 4)})


def _most_bytes(request: Request) -> int:
    """Uploads go to disk. Any other body is held in memory."""
    if request.method == "PUT" and request.scope["path"].startswith("/v1/files/"):
        return limits.MEDIA_BYTES
    is_form = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
    takes_forms = request.scope["path"] in _TAKE_FORMS
    return limits.MEDIA_BYTES + limits.MANIFEST_BYTES if is_form and takes_forms else limits.MANIFEST_BYTES


def _refuse_over(most_bytes: int, size: int) -> None:
    if size > most_bytes:
        raise HTTPException(413, f"The request is larger than the limit of {most_bytes:,} bytes.")
