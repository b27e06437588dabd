"""Errors as RFC 9457 problem documents."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from judge.errors import BadInput, JudgeError, NotFound, TooLarge
from judge.store.failures import DiskFull, StoreFailure

_MEDIA_TYPE = "application/problem+json"
_STATUSES = {DiskFull: 507, StoreFailure: 503, NotFound: 404, TooLarge: 413, BadInput: 422, JudgeError: 503}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    statuses: {"description": "A problem document", "content": {_MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for statuses in ("4XX", "5XX")
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    detail = detail.encode(errors="replace").decode()  # It may quote half a surrogate pair from the request.
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(body.model_dump(), status, headers, media_type=_MEDIA_TYPE)


def too_many(detail: str, seconds: int) -> HTTPException:
    return HTTPException(429, f"{detail} Try again in {seconds} s.", {"Retry-After": str(seconds)})


def answer_with_problems(app: FastAPI) -> None:
    for kind in (JudgeError, RequestValidationError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, as_problem)


async def as_problem(_request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        return problem(422, "; ".join(map(_explained, error.errors()[:10])))
    if isinstance(error, JudgeError):
        return problem(next(status for kind, status in _STATUSES.items() if isinstance(error, kind)), str(error))
    if isinstance(error, ClientDisconnect):
        return problem(400, "The request broke off.")
    return problem(500, "The service failed. Its log has the cause.")


def _explained(fault: dict[str, Any]) -> str:
    where = ".".join(map(str, fault["loc"][1:]))[:200] or "body"
    if "Expected UploadFile" in fault["msg"]:
        return f"{where}: this must be an uploaded file (with curl, put @ before it). A path or URL is never opened"
    return f"{where}: {fault['msg']}"
