"""An item's fields from one flat row, whose columns are named as people name them."""

# ruff: noqa: PTH113 - unlike Path.is_file, it takes a cell that no file system allows as a name

import json
import re
import unicodedata
from contextlib import suppress
from os.path import isfile
from pathlib import Path
from typing import Any

from judge.errors import BadInput
from judge.items.documents import parse_data
from judge.items.item import Context, Item

_ALIASES = {
    **dict.fromkeys(("artifact", "artefacts", "artifacts"), "artefact"),
    "item_id": "id",
    "script_file": "script",
    "storyboard_file": "storyboard",
}
_FOR_THE_ARTEFACT = ("file", "files", "path", "file_path", "filename", "file_name", "video", "video_path", "image")
"""These stand for `artefact` where there is no such column, and only one of them."""
_USUAL_LABELS = ("model", "drama", "episode", "shot", "take")
_LABEL = re.compile(r"labels?[._:]_?(.+)")
_CONTEXT = re.compile(r"context[._:]_?(.+)")
_FILE_LISTS = ("artefact", "keyframes")
_NAME_LISTS = ("upstream", "props", "characters", "scenes", "shots")
_TEXT_LISTS = ("dialogue", "on_screen_text", "intended", "audio")
_MAPPINGS = ("context", "labels", "columns")


def is_known(key: str) -> bool:
    names = (*Item.model_fields, *Context.model_fields, *_ALIASES, *_FOR_THE_ARTEFACT, *_USUAL_LABELS)
    return key in names or bool(_LABEL.fullmatch(key) or _CONTEXT.fullmatch(key))


def homes(keys: list[str]) -> dict[str, tuple[str, str]]:
    """For each column, the part (item, context, labels or unknown) and the field that it fills."""
    found = {key: _home(_ALIASES.get(key, key)) for key in keys}
    stand_ins = [key for key in keys if key in _FOR_THE_ARTEFACT]
    if ("item", "artefact") not in found.values() and stand_ins:
        if len(stand_ins) > 1:
            raise BadInput(f"Which of {' and '.join(stand_ins)} is to be judged? Name that column `artefact`.")
        found[stand_ins[0]] = "item", "artefact"
    first_for: dict[tuple[str, str], str] = {}
    for key, home in found.items():
        if first_for.setdefault(home, key) != key:
            raise BadInput(f"Both {first_for[home]} and {key} give `{home[1]}`. Keep one.")
    return found


def nested(row: dict[str, Any], columns: dict[str, tuple[str, str]], folder: Path, is_sheet: bool) -> dict[str, Any]:
    """A sheet's unknown columns become labels, which the judge never sees."""
    if is_sheet:  # A data frame with gaps writes take 1 as 1.0.
        row = row | {
            name: re.sub(r"^(\d+)\.0$", r"\1", row[name]) for name in ("episode", "shot", "take") if name in row
        }
    parts: dict[str, dict[str, Any]] = {"item": {}, "context": {}, "labels": {}, "unknown": {}}
    for key, value in row.items():
        part, name = columns[key]
        if value not in (None, ""):
            is_cell = is_sheet and part in ("item", "context")
            parts[part][name] = _from_cell(name, value, folder) if is_cell else value
    fields = parts["item"] | ({} if is_sheet else parts["unknown"])
    for part in ("context", "labels"):
        if not isinstance(given := fields.get(part, {}), dict):
            raise BadInput(f'{part}: it must be a mapping, such as {{"name": "value"}}')
        fields[part] = given | parts[part]
    if is_sheet:
        fields["labels"] = parts["unknown"] | fields["labels"]
    context = fields["context"]
    if context.keys() & {"script", "script_text", "storyboard"}:  # A bare `shot` or `episode` also picks its part.
        fields["context"] = {name: row[name] for name in ("episode", "shot") if row.get(name)} | context
    return fields


def _home(key: str) -> tuple[str, str]:
    if key in Item.model_fields:
        return "item", key
    if key in _USUAL_LABELS:
        return "labels", key
    if label := _LABEL.fullmatch(key):
        return "labels", label[1]
    if prefixed := _CONTEXT.fullmatch(key):
        return "context", prefixed[1]
    return "context" if key in Context.model_fields else "unknown", key


def _from_cell(name: str, cell: str, folder: Path) -> Any:
    if name == "duration":
        cell = unicodedata.normalize("NFKC", cell)
        return re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", re.sub(r"\s*(s|secs?|seconds?|秒)$", "", cell, flags=re.I))
    if name not in (*_FILE_LISTS, *_NAME_LISTS, *_TEXT_LISTS, *_MAPPINGS):
        return cell
    if name in _FILE_LISTS and isfile(folder / cell):
        return cell
    if cell[0] + cell[-1] in ("[]", "{}"):
        with suppress(ValueError, RecursionError):
            json.loads(cell)
            return parse_data(cell, f"{name}.json")
        if name not in _TEXT_LISTS or re.match(r"\[?\s*\{|\[\s*['\"]", cell):  # "[music]" is a subtitle.
            return parse_data(cell, name)
    if name in _MAPPINGS:
        pairs = [pair.partition("=") for pair in re.split(r"[;\n|]", cell) if pair.strip()]
        return {key.strip(): value.strip() for key, _, value in pairs} if all(pair[1] for pair in pairs) else cell
    separators = r"[\n|]" if name in _TEXT_LISTS else r"[\n|;；]" if name in _FILE_LISTS else r"[\n|;；,，、]"
    entries = [entry.strip() for entry in re.split(separators, cell) if entry.strip()]
    if name in _FILE_LISTS and len(entries) == 1 and all(isfile(folder / e.strip()) for e in cell.split(",")):
        return [entry.strip() for entry in cell.split(",")]
    return entries
