"""Renders the templates in `prompts/`."""

import json
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from judge.hashing import digest

# JSON leaves these as they are, and a model may read them as line breaks or as its own special tokens.
_BREAKING = re.compile(r"[\x85\u2028\u2029]|<(?=\|)")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def quoted(value: object) -> str:
    text = _as_json(value)
    return _BREAKING.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text)


_templates = Environment(
    loader=PackageLoader("judge_prompts", "."),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
# Users' text goes in through this filter: as one JSON string it cannot open a section of its own.
_templates.filters["quoted"] = quoted


def render(template: str, **values: Any) -> str:
    return _template(template).render(values).strip()


@cache
def _template(name: str) -> Template:
    template = _templates.get_template(f"{name}.j2")
    template.globals = dict(template.globals)  # Each rendering copies them, which is slow for Jinja's chained map.
    return template


@cache
def prompts_hash() -> str:
    assert _templates.loader
    names = _templates.list_templates(extensions=["j2"])
    return digest({name: _templates.loader.get_source(_templates, name)[0] for name in names})[:16]
