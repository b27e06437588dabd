"""Results files: verdicts and measurements as JSON Lines, CSV or XLSX, written and read back.

A sheet has columns for people, then the whole row as JSON under `record`.
"""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from pydantic import ValidationError

from judge import limits
from judge.batches.sheets import CELL_CHARACTERS, SHEET_SUFFIXES, unguarded, write_sheet
from judge.errors import BadInput, TooLarge, explain
from judge.hashing import digest
from judge.items.documents import check_file
from judge.items.tables import TABLE_SUFFIXES, read_table
from judge.records.measurement import Measurement, Row
from judge.records.verdict import BEST_BAND, Verdict
from judge.store.atomic import atomically

RESULTS_SUFFIXES = (".jsonl", *SHEET_SUFFIXES)
RESULTS_BYTES = 2 * 1024**3

_LEADING = ("item_id", "dimension", "status", "band", "score", "tags", "reason", "where")
_TRAILING = ("judge", "cost_usd", "seconds", "id")
_LABEL = "labels."
_CUT = "…"  # Marks where a record goes on in the next cell, and keeps spaces there from being trimmed.
_UNKNOWN_JUDGE = dict.fromkeys(("model", "rubric", "prompt", "version"), "unknown")


def write_results(path: Path, rows: Iterable[Row]) -> None:
    """Whole or not at all, in the format that the name ends in. Memory does not grow with the rows."""
    if path.suffix.lower() not in SHEET_SUFFIXES:
        with atomically(path) as partial, partial.open("w", encoding="utf-8") as file:
            file.writelines(f"{row.model_dump_json()}\n" for row in rows)
        return
    seen: dict[str, None] = {}
    with TemporaryFile("w+") as spool:  # The header needs every row's labels.
        for cells in map(_cells, rows):
            seen |= dict.fromkeys(cells)
            spool.write(json.dumps(cells) + "\n")
        spool.seek(0)
        records = [name for name in seen if name.startswith("record")]
        own = [name for name in seen if name not in (*_LEADING, *_TRAILING, *records)]
        columns = [*_LEADING, *own, *_TRAILING, *records]
        write_sheet(path, columns, ([cells.get(name) for name in columns] for cells in map(json.loads, spool)))


def read_results(path: Path) -> list[Verdict]:
    """The verdicts in a results file. Rows of tools are set aside."""
    return [row for row in read_rows(path) if isinstance(row, Verdict)]


def read_measurements(path: Path) -> list[Measurement]:
    """The rows that `judge batch --tool` wrote, each with its item's id and labels."""
    return [row for row in read_rows(path) if isinstance(row, Measurement)]


def read_rows(path: Path) -> Iterator[Row]:
    check_file(path, RESULTS_BYTES)
    try:
        for line, fields in _sheet_fields(path) if path.suffix.lower() in TABLE_SUFFIXES else _json_fields(path):
            try:
                yield as_row(fields)
            except ValidationError as error:
                raise BadInput(f"{path.name}, line {line}: {explain(error)}") from None
            except BadInput as error:
                raise BadInput(f"{path.name}, line {line}: {error}") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def as_row(fields: Any) -> Row:
    """Of a verdict, only `item_id`, `dimension` and a band or status are needed, so another judge's can be read."""
    if not isinstance(fields, dict):
        raise BadInput("this is not a verdict.")
    if "tool" in fields and "dimension" not in fields:
        return Measurement.model_validate(fields)
    given = {name: value for name, value in fields.items() if value is not None}
    defaults = {"reason": "", "status": "scored", "score": given.get("band"), "id": given.get("id") or digest(given)}
    if isinstance(judge := given.setdefault("judge", {}), dict):
        given["judge"] = _UNKNOWN_JUDGE | judge
    verdict = Verdict.model_validate(defaults | given)
    if (verdict.status == "scored") != (verdict.score is not None):
        raise BadInput(f"the status is {verdict.status}, but only `scored` goes with a band or score, and needs one.")
    if any(value is not None and not 1 <= value <= BEST_BAND for value in (verdict.band, verdict.score)):
        raise BadInput(f"a band or score lies from 1 to {BEST_BAND}.")
    return verdict


def _cells(row: Row) -> dict[str, object]:
    cells: dict[str, object] = {"item_id": row.item_id, "status": row.status, "id": row.id}
    cells |= {_LABEL + name: value for name, value in row.labels.items()}
    if isinstance(row, Verdict):
        cells |= row.model_dump(include={"dimension", "band", "score", "reason"})
        cells |= row.usage.model_dump(include={"cost_usd", "seconds"})
        places = dict.fromkeys(when for defect in row.defects if (when := defect.when()))
        cells |= {"tags": ", ".join(row.tags), "where": "; ".join(places), "judge": row.judge.model}
    else:
        cells |= {"tool": row.tool, "reason": row.summary}
        cells |= {f"values.{name}": value for name, value in row.values.items() if not isinstance(value, list | dict)}
    record, size = row.model_dump_json(), CELL_CHARACTERS - 2 * len(_CUT)
    for part, start in enumerate(range(0, len(record), size)):
        more = start + size < len(record)
        cells[_record_column(part)] = _CUT * (part > 0) + record[start : start + size] + _CUT * more
    return cells


def _record_column(part: int) -> str:
    return f"record_{part + 1}" if part else "record"


def _parsed(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        raise BadInput(f"{path.name}, line {line}: this is not whole JSON. Was the file cut short?") from None


def _json_fields(path: Path) -> Iterator[tuple[int, Any]]:
    with path.open(encoding="utf-8-sig") as file:
        for line, text in enumerate(file, 1):
            if text.strip():
                yield line, _parsed(text, path, line)


def _sheet_fields(path: Path) -> Iterator[tuple[int, Any]]:
    try:
        rows: Iterable[tuple[int, dict[str, str]]] = [(row.line, row.cells) for row in read_table(path, _LEADING).rows]
    except TooLarge:
        rows = _large_sheet(path)
    for line, cells in rows:
        if {"action", "fix_at"} <= cells.keys():
            raise BadInput(f"{path.name} is a sheet from `judge triage`. Give the results that `judge batch` wrote.")
        parts = takewhile(bool, (cells.get(_record_column(part), "") for part in count()))
        record = "".join(part.removeprefix(_CUT).removesuffix(_CUT) for part in parts)
        fields = _parsed(record, path, line) if record else _from_columns(cells)
        if isinstance(fields, dict) and "dimension" in fields:
            fields |= _grade(cells, fields)
        yield line, fields


def _grade(cells: dict[str, str], fields: dict[str, Any]) -> dict[str, Any]:
    """What the sheet shows counts, so that a band corrected by hand is not passed over."""
    shown: dict[str, Any] = {
        name: cells[name].lower().replace(",", ".") or None for name in ("status", "band", "score") if name in cells
    }
    if "score" in fields and shown.get("score") is not None and shown.get("band") is not None:
        is_corrected = shown["band"].partition(".")[0] != str(fields.get("band"))
        if is_corrected and shown["score"].rstrip("0.") == str(fields["score"]).rstrip("0."):
            shown["score"] = None  # It then follows the band.
    return shown


def _from_columns(cells: dict[str, str]) -> dict[str, Any]:
    given = {name: unguarded(cell) for name, cell in cells.items() if cell}
    fields: dict[str, Any] = {name: given[name] for name in ("id", "item_id", "reason") if name in given}
    fields["labels"] = {name.removeprefix(_LABEL): cell for name, cell in given.items() if name.startswith(_LABEL)}
    if "tool" in given and "dimension" not in given:
        raise BadInput("A tool's row cannot be read without its `record` column.")
    tags = [tag.strip() for tag in given.get("tags", "").split(",") if tag.strip()]
    judge = {"model": given["judge"]} if "judge" in given else {}
    return fields | {"dimension": given.get("dimension"), "tags": tags, "judge": judge}


def _large_sheet(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """A benchmark's results outgrow the limit on people's tables. They are streamed, laid out as we write them."""
    rows = _xlsx_rows(path) if path.suffix.lower() == ".xlsx" else _csv_rows(path)
    header = next(rows, [])
    if "item_id" not in header:
        raise TooLarge(f"{path.name} is large, so its first line must be the header that `judge batch` writes.")
    for line, cells in enumerate(rows, 2):
        if any(cells):
            yield line, dict(zip(header, cells, strict=False))


def _csv_rows(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        try:
            yield from csv.reader(file)
        except csv.Error as error:
            raise BadInput(f"{path.name}: {error}.") from None


def _xlsx_rows(path: Path) -> Iterator[list[str]]:
    from openpyxl import load_workbook

    with ZipFile(path) as archive:
        limits.refuse_over(RESULTS_BYTES, sum(part.file_size for part in archive.infolist()), "bytes inside", path.name)
    with path.open("rb") as file:
        for row in load_workbook(file, read_only=True).worksheets[0].iter_rows(values_only=True):
            yield ["" if cell is None else str(cell) for cell in row]
