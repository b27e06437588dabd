"""JSON schemas in the subset that OpenAI, Anthropic and Gemini all accept. Bounds are checked here, not there."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any, get_args

from judge.evidence.tool import Tool
from judge.records.verdict import BEST_BAND, Answer, Severity

Schema = dict[str, Any]

_KEPT = ("type", "description", "enum", "required")
_MOST_ITEMS = 8
_LONGEST_REASON = 600


@cache
def tool_schemas(tools: tuple[Tool, ...]) -> list[Schema]:
    return [{"type": "function", "function": _function(tool)} for tool in tools]


def without_empty_parameters(tools: list[Schema]) -> list[Schema]:
    functions = (tool["function"] for tool in tools)
    bare = ({k: v for k, v in one.items() if k != "parameters" or v["properties"]} for one in functions)
    return [{"type": "function", "function": function} for function in bare]


def _function(tool: Tool) -> Schema:
    parameters = portable(tool.schema, tool.schema.get("$defs", {}))
    return {"name": tool.name, "description": tool.description, "parameters": parameters}


def portable(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    """Without references, bounds or null unions: an optional argument is one that is not required."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | {k: v for k, v in schema.items() if k != "$ref"}
    plain = {keyword: schema[keyword] for keyword in _KEPT if keyword in schema}
    if choices := [portable(one, definitions) for one in schema.get("anyOf", ()) if one.get("type") != "null"]:
        return (choices[0] if len(choices) == 1 else {"anyOf": choices}) | plain
    if "const" in schema:
        plain["enum"] = [schema["const"]]
    if schema.get("type") == "array":
        plain["items"] = portable(schema.get("items") or schema.get("prefixItems", [{}])[0], definitions)
    if schema.get("type") == "object":
        plain["properties"] = {name: portable(one, definitions) for name, one in schema.get("properties", {}).items()}
    return plain


def verdict_schema(tags: Iterable[str], check_ids: Iterable[str]) -> Schema:
    """The band comes last, so that it is written after the answers that it rests on."""
    tag = _one_of(tags)
    place = {
        "file": {"type": "integer"},
        "shot": _or_null({"type": "integer"}),
        "start": _or_null({"type": "number"}),
        "end": _or_null({"type": "number"}),
        "box": _or_null(_list({"type": "number"})),
    }
    defect = _object(
        tag=tag,
        reason={"type": "string"},
        severity=_one_of(get_args(Severity)),
        **place,
        against=_or_null(_object(**place)),
        evidence=_list({"type": "integer"}),
    )
    verdict = _object(
        checks=_list(_object(id=_one_of(check_ids), answer=_one_of(get_args(Answer)))),
        defects=_list(defect),
        tags=_list(tag),
        reason={"type": "string"},
        band=_or_null({"type": "integer"}),
    )
    return {"name": "verdict", "strict": True, "schema": verdict}


def bounded(form: Schema) -> Schema:
    """A verdict's schema with every length limited. Without that, a small model repeats itself until it is cut off."""
    form = deepcopy(form)
    verdict = form["schema"]["properties"]
    defect = verdict["defects"]["items"]["properties"]
    checks = len(verdict["checks"]["items"]["properties"]["id"].get("enum", ()))
    verdict["checks"] |= {"minItems": checks, "maxItems": checks}
    for listed in (verdict["defects"], verdict["tags"], defect["evidence"]):
        listed["maxItems"] = _MOST_ITEMS
    for reason in (verdict["reason"], defect["reason"]):
        reason |= {"minLength": 1, "maxLength": _LONGEST_REASON}
    defect["box"]["anyOf"][0] |= {"minItems": 4, "maxItems": 4}
    verdict["band"]["anyOf"][0]["enum"] = list(range(1, BEST_BAND + 1))
    return form


def draft_schema(tags: Iterable[str]) -> Schema:
    checks = _list(_object(question={"type": "string"}, tag=_one_of(tags)))
    return {"name": "checklist", "strict": True, "schema": _object(checks=checks)}


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _one_of(words: Iterable[str]) -> Schema:
    choices = list(words)
    return {"type": "string"} | ({"enum": choices} if choices else {})


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}
