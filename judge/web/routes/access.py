"""Signing in with an API key."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from judge.api.access import KEY_COOKIE
from judge.api.dependencies import TheService
from judge.web.answering import go_to, page

router = APIRouter()

_KEPT_SECONDS = 30 * 24 * 3600
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")  # Browsers read //host and /\host as another site.


@router.get("/login")
async def ask_for_key(request: Request, service: TheService) -> Response:
    return page(request, "login", then="/", wrong=False) if service.access.needs_key else go_to("/")


@router.post("/login")
async def sign_in(
    request: Request, service: TheService, key: Annotated[str, Form()] = "", then: Annotated[str, Form()] = "/"
) -> Response:
    if service.access.key_number(key) is None:
        return page(request, "login", 401, then=then, wrong=True)
    response = go_to(then if _OWN_PAGE.fullmatch(then) else "/")
    is_secure = request.url.scheme == "https"
    response.set_cookie(KEY_COOKIE, key.strip(), _KEPT_SECONDS, secure=is_secure, httponly=True, samesite="strict")
    return response


@router.post("/logout")
async def sign_out() -> Response:
    response = go_to("/login")
    response.delete_cookie(KEY_COOKIE)
    return response
