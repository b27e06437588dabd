"""What the pages' routes share."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, model_validator

from judge.api.dependencies import Service, TheJudge
from judge.web.copies import Copies
from judge.web.rendering import render

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Filled(BaseModel):
    """A form. Browsers send the fields that were left empty too."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        tidy = {name: value.strip() if isinstance(value, str) else value for name, value in fields.items()}
        return {name: value for name, value in tidy.items() if value != ""}


def page(request: Request, template: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    service: Service = request.app.state.service

    def link(path: str = "", **changes: object) -> str:
        """This page's query with some fields changed or, if None, dropped."""
        fields = {
            name: value for name, value in ({**request.query_params} | changes).items() if value not in (None, "")
        }
        return f"{path or request.scope['path']}?{urlencode(fields)}".removesuffix("?")

    catalogue = service.judge.dimensions
    values |= {"link": link, "needs_key": service.access.needs_key, "catalogue": catalogue}
    headers = {"Content-Security-Policy": POLICY, "Cache-Control": "no-store"}
    return HTMLResponse(render(template, **values), status, headers)


def go_to(path: str, **query: object) -> RedirectResponse:
    fields = urlencode({name: value for name, value in query.items() if value is not None})
    return RedirectResponse(f"{path}?{fields}" if fields else path, 303)


async def _copies(judge: TheJudge) -> Copies:
    return Copies(judge.files, judge.lab.cache)


TheCopies = Annotated[Copies, Depends(_copies)]
