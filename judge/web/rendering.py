"""Fills the templates. Whatever goes into one is escaped, and a name that it lacks is an error."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from judge import __version__
from judge.analysis.summary import AXES
from judge.hashing import digest
from judge.records.cost import dollars
from judge.records.stage import STAGES
from judge.web import plots

STATIC = Path(__file__).with_name("static")

NOTHING = "–"


def render(template: str, /, **values: Any) -> str:
    return _environment().get_template(f"{template}.html").render(**values)


@cache
def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _static_url(name: str) -> str:
    """A new address for new content, so that no browser mixes an old script with a new page."""
    return f"/static/{name}?v={digest(static_text(name))[:8]}"


def _figure(value: float | None, signed: bool = False, digits: int = 2) -> str:
    if value is None:
        return NOTHING
    return f"{value:{'+' * signed}z.{digits}f}".replace("-", "−")


def _span(interval: tuple[float, float] | None, signed: bool = False) -> str:
    return f"{_figure(interval[0], signed)} to {_figure(interval[1], signed)}" if interval else ""


def _as_json(value: object, indent: int | None = None) -> str:
    """Plain text, which the template then escapes like any other."""
    return json.dumps(to_jsonable_python(value, inf_nan_mode="null"), ensure_ascii=False, indent=indent)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(STATIC.with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"static": _static_url, "version": __version__, "plots": plots}
    environment.globals |= {"AXES": AXES, "STAGES": STAGES}
    environment.filters |= {
        "figure": _figure,
        "span": _span,
        "json": _as_json,
        "words": lambda name: str(name).replace("_", " "),
        "number": lambda count: NOTHING if count is None else f"{count:,}",
        "dollars": dollars,
    }
    return environment
