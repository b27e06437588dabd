"""Manifests: many items, as JSON Lines, a JSON or YAML list, or a sheet. Every bad row is named at once."""

# ruff: noqa: PTH112, PTH113

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import isdir, isfile  # Unlike Path's, they take a name that no file system allows.
from pathlib import Path
from typing import Any

from judge import limits
from judge.errors import BadInput
from judge.items.documents import check_file, parse_data, read_data
from judge.items.item import Item
from judge.items.manifest_row import homes, is_known, nested
from judge.items.tables import TABLE_SUFFIXES, column_key, read_table

log = logging.getLogger(__name__)

_LINES_SUFFIXES = (".jsonl", ".ndjson")
_LIST_SUFFIXES = (".json", ".yaml", ".yml")
_JSON_FAULT = re.compile(r"^row\.json cannot be read: (.*?)(?: at)?: line \d+ column (\d+) .*")


def read_manifest(path: Path) -> list[Item]:
    """Paths are relative to the manifest. Every item gets an id of its own, and all its files exist."""
    reader = _Reader(path)
    for where, row in _rows(path):
        reader.add(where, row)
    if reader.faults:
        count = len(reader.faults)
        heading = f"{path.name} has {count} bad row{'s' * (count > 1)}, so nothing was judged:"
        raise BadInput("\n  ".join([heading, *reader.faults]))
    if not reader.items:
        raise BadInput(f"{path.name} lists no item.")
    for what, names in (("kept as labels", reader.as_labels), ("ignored", reader.ignored)):
        if names:
            log.warning("%s: fields that are not known, and are %s: %s", path.name, what, ", ".join([*names][:20]))
    _give_ids(reader.items, path.parent)
    return reader.items


@dataclass
class _Reader:
    path: Path
    items: list[Item] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    ignored: dict[str, None] = field(default_factory=dict)
    as_labels: dict[str, None] = field(default_factory=dict)
    _first_with: dict[str, str] = field(default_factory=dict)

    def add(self, where: str, row: Any) -> None:
        limits.refuse_over(
            limits.ITEMS_PER_BATCH, len(self.items) + len(self.faults) + 1, "rows or more", self.path.name
        )
        try:
            self.items.append(self._item(where, parse_data(row, "row.json") if isinstance(row, _Line) else row))
        except BadInput as error:
            cause = _JSON_FAULT.sub(r"it is not JSON (\1, at column \2). Write one item on each line.", str(error))
            self.faults.append(f"{where}: {cause.removeprefix('item: ').replace('row.json', 'it')}")

    def _item(self, where: str, row: Any) -> Item:
        if not isinstance(row, dict):
            raise BadInput("this is not an item: it needs fields such as `artefact` and `context`.")
        row = {column_key(str(key)): value for key, value in row.items()}
        columns, is_sheet = homes(list(row)), self.path.suffix.lower() in TABLE_SUFFIXES
        if is_sheet:
            self.as_labels |= {name: None for part, name in columns.values() if part == "unknown"}
        item = Item.parse(nested(row, columns, self.path.parent, is_sheet)).map_files(self._located)
        self.ignored |= dict.fromkeys(item.ignored())
        faults = [fault for file in item.files() if (fault := _fault_of(file))]
        if item.id and self._first_with.setdefault(item.id, where) != where:
            faults.append(f"the id {item.id!r} is also on {self._first_with[item.id]}.")
        if faults:
            raise BadInput(" ".join(faults))
        limits.refuse_over(limits.FILES_PER_ITEM, len(item.files()), "files", "The item")
        return item

    def _located(self, named: Path) -> Path:
        """A manifest that was written on Windows parts its folders with backslashes."""
        path = self.path.parent / (named.expanduser() if named.parts[:1] == ("~",) else named)
        if "\\" in str(named) and not isfile(path):
            return self.path.parent / str(named).replace("\\", "/")
        return path


class _Line(str):
    """JSON that is still to be parsed, so that a broken line is one fault among the others."""


def _rows(path: Path) -> Iterator[tuple[str, Any]]:
    suffix = path.suffix.lower()
    if suffix in TABLE_SUFFIXES:
        table = read_table(path, is_known)
        if not {("item", "artefact"), ("item", "failed")} & set(homes(list(table.columns)).values()):
            raise BadInput(f"{path.name} has no `artefact` column. It has: {', '.join(table.columns.values())[:300]}.")
        yield from ((f"line {row.line}", row.cells) for row in table.rows)
    elif suffix in _LIST_SUFFIXES:
        data = read_data(path)
        listed = data.get("items", [data]) if isinstance(data, dict) else data
        if not isinstance(listed, list):
            raise BadInput(f"{path.name} must be a list of items.")
        yield from ((f"item {number}", row) for number, row in enumerate(listed, 1))
    elif suffix in _LINES_SUFFIXES:
        yield from _lines(path)
    else:
        check_file(path, limits.MANIFEST_BYTES)
        raise BadInput(f"{path.name} is no manifest: give a .jsonl, .json, .yaml, .csv or .xlsx file, or a folder.")


def _lines(path: Path) -> Iterator[tuple[str, _Line]]:
    check_file(path, limits.MANIFEST_BYTES)
    try:
        with path.open(encoding="utf-8-sig") as file:
            yield from ((f"line {number}", _Line(text.rstrip())) for number, text in enumerate(file, 1) if text.strip())
    except UnicodeDecodeError:
        raise BadInput(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def _fault_of(path: Path) -> str | None:
    """A file that is there but damaged is left for its own error row."""
    if not isfile(path):
        return f"{str(path)[:300]} " + ("is a folder, not a file." if isdir(path) else "does not exist.")
    if path.stat().st_size > limits.MEDIA_BYTES:
        return f"{path} is larger than the limit of {limits.MEDIA_BYTES:,} bytes."
    return None


def _give_ids(items: list[Item], folder: Path) -> None:
    """The file's name; where that is shared, its path; and where that is too, a number after it."""
    names = Counter(item.name for item in items)
    taken = {item.id for item in items}
    repeats: Counter[str] = Counter()
    for item in (item for item in items if not item.id):
        name = item.name
        if names[name] > 1 and item.artefact and item.artefact[0].is_relative_to(folder):
            name = item.artefact[0].relative_to(folder).with_suffix("").as_posix()
        item.id = name
        while item.id in taken:
            repeats[name] += 1
            item.id = f"{name}#{repeats[name] + 1}"
        taken.add(item.id)
