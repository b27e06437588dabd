"""Writes items as a manifest that `judge batch` reads back."""

import json
from contextlib import suppress
from os.path import relpath
from pathlib import Path
from typing import Any

import yaml

from judge.batches.results import read_rows
from judge.batches.sheets import SHEET_SUFFIXES, unguarded, write_sheet
from judge.errors import BadInput
from judge.items.item import Item
from judge.store.atomic import atomically

PLAN_SUFFIXES = (".jsonl", ".yaml", ".yml", *SHEET_SUFFIXES)


def manifest_rows(items: list[Item], folder: Path) -> list[dict[str, Any]]:
    """Paths are relative to `folder`."""

    def relative(path: Path) -> Path:
        return Path(relpath(path.parent.resolve() / path.name, folder.resolve()))

    return [item.map_files(relative).model_dump(mode="json", exclude_defaults=True) for item in items]


def write_plan(path: Path, items: list[Item]) -> None:
    suffix = path.suffix.lower()
    if suffix not in PLAN_SUFFIXES:
        raise BadInput(f"The plan's name must end in {', '.join(PLAN_SUFFIXES)}.")
    if _holds_results(path) or (path.exists() and any(path.samefile(file) for item in items for file in item.files())):
        raise BadInput(f"The plan would overwrite {path}, which holds results or an input. Name another file.")
    rows = manifest_rows(items, path.parent)
    if suffix in SHEET_SUFFIXES:
        cells = list(map(_cells, rows))
        columns = list(dict.fromkeys(name for row in cells for name in row))
        if suffix == ".csv" and any(unguarded(f"'{cell}") == cell for row in cells for cell in row.values()):
            raise BadInput("A name begins like a formula, which CSV cannot hold as it is. Write the plan as .xlsx.")
        write_sheet(path, columns, ([row.get(name) for name in columns] for row in cells))
        return
    with atomically(path) as partial, partial.open("w", encoding="utf-8") as file:
        if suffix == ".jsonl":
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            yaml.safe_dump(rows, file, allow_unicode=True, sort_keys=False)


def _holds_results(path: Path) -> bool:
    with suppress(BadInput):
        return path.is_file() and next(read_rows(path), None) is not None
    return False


def _cells(row: dict[str, Any]) -> dict[str, Any]:
    parts = {f"{part}.{name}": value for part in ("labels", "context") for name, value in row.pop(part, {}).items()}
    return row | ({"artefact": row["artefact"][0]} if len(row.get("artefact", ())) == 1 else {}) | parts
