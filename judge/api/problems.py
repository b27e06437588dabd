"""Errors as RFC 9457 problem documents."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from judge.errors import BadInput, JudgeError, NotFound, TooLarge

_STATUSES = {NotFound: 404, TooLarge: 413, BadInput: 422, JudgeError: 503}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    return JSONResponse(body, status, headers, media_type="application/problem+json")


def answer_with_problems(app: FastAPI) -> None:
    for kind in (JudgeError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _as_problem)


async def _as_problem(_request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}" for fault in error.errors()[:10])
        return problem(422, "; ".join(faults))
    if isinstance(error, JudgeError):
        return problem(next(status for kind, status in _STATUSES.items() if isinstance(error, kind)), str(error))
    return problem(500, "The service failed. Its log has the cause.")
