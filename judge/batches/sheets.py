"""Writes rows as CSV or XLSX, so that a spreadsheet shows them right and runs none of them."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from judge.errors import BadInput
from judge.store.atomic import atomically

SHEET_SUFFIXES = (".csv", ".xlsx")
CELL_CHARACTERS = 16_000
"""A cell holds 32,767 UTF-16 units, and a character takes up to two."""

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTHS = {"item_id": 24, "dimension": 32, "status": 14, "tags": 24, "reason": 70}

Cell = str | float | None


def write_sheet(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Whole or not at all. Numbers stay numbers, None is an empty cell, and lists and mappings become JSON."""
    suffix = path.suffix.lower()
    if suffix not in SHEET_SUFFIXES:
        raise BadInput(f"{path.name} must end in .csv or .xlsx.")
    write = _write_xlsx if suffix == ".xlsx" else _write_csv
    with atomically(path) as partial:
        write(partial, [str(_cell(name)) for name in columns], ([_cell(value) for value in row] for row in rows))


def unguarded(cell: str) -> str:
    """A CSV cell without the apostrophe that `write_sheet` puts before a would-be formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, int | float):
        return value
    text = to_json(value).decode() if isinstance(value, list | tuple | dict) else str(value)
    return _NOT_IN_XML.sub("\ufffd", text[:CELL_CHARACTERS])


def _write_csv(path: Path, columns: list[str], rows: Iterator[list[Cell]]) -> None:
    def guarded(row: Sequence[Cell]) -> list[Cell]:
        return [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]

    # Without the byte-order mark, Excel reads Chinese in the system's code page.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(guarded(columns))
        writer.writerows(map(guarded, rows))


def _write_xlsx(path: Path, columns: list[str], rows: Iterator[list[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("results")
    sheet.freeze_panes = "A2"
    for number, name in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, max(10, len(name) + 2))

    def typed(value: Cell) -> Any:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # Left alone, "=1+1" would be a formula and "#N/A" an error.
        return cell

    sheet.append([typed(name) for name in columns])
    for row in rows:
        sheet.append([typed(value) for value in row])
    book.save(path)
