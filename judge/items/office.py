"""What XLSX and DOCX files show, within the limits."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judge import limits
from judge.errors import BadInput, JudgeError
from judge.items.documents import check_file

OFFICE_BYTES = 500 * 1024**2
"""Storyboards often hold pictures, which are never parsed."""
OFFICE_XML_BYTES = 50 * 1024**2
SHEET_ROWS = 1_048_576
WORD_COLUMNS = 63

Cells = tuple[int, list[str]]
"""A row's line number and trimmed cells."""


@contextmanager
def _opened(path: Path, kind: str) -> Iterator[zipfile.ZipFile]:
    check_file(path, OFFICE_BYTES)
    try:
        with zipfile.ZipFile(path) as archive, warnings.catch_warnings(action="ignore"):
            parts = archive.infolist()
            limits.refuse_over(OFFICE_BYTES, sum(part.file_size for part in parts), "bytes unpacked", path.name)
            text = sum(part.file_size for part in parts if "/media/" not in part.filename)
            limits.refuse_over(OFFICE_XML_BYTES, text, "bytes of unpacked text", path.name)
            yield archive
    except JudgeError:
        raise
    except Exception as error:  # A damaged part raises whatever its parser happens to meet.
        raise BadInput(f"{path.name} is not a readable {kind} file: it is damaged, locked or renamed.") from error


def read_sheets(path: Path) -> dict[str, list[Cells]]:
    """The visible sheets by name. A cell merged down a column counts in each of its rows."""
    import openpyxl

    sheets = {}
    with _opened(path, "XLSX") as archive, path.open("rb") as file:
        room = limits.VALUES_PER_DOCUMENT
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                rows = _sheet_rows(sheet, room, path.name)
                room -= sum(map(len, rows.values()))
                _fill_merged(rows, archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
                sheets[sheet.title] = list(rows.items())
    return sheets


def _sheet_rows(sheet: Any, room: int, name: str) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # The stated size is often wrong.
    rows = {}
    for line, cells in enumerate(sheet.iter_rows(), 1):
        room -= len(cells)
        limits.refuse_over(limits.VALUES_PER_DOCUMENT, limits.VALUES_PER_DOCUMENT - room, "cells or more", name)
        limits.refuse_over(SHEET_ROWS, line, "rows or more", name)
        if any(texts := [_shown(cell) for cell in cells]):
            rows[line] = texts
    width = max(map(len, rows.values()), default=0)
    limits.refuse_over(limits.VALUES_PER_DOCUMENT, width * len(rows), "cells", name)
    return {line: texts + [""] * (width - len(texts)) for line, texts in rows.items()}


def _shown(cell: Any) -> str:
    """A cell as its author sees it: a spreadsheet keeps a typed 0:03 as three minutes, and 007 as 7."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}"
        return f"{clock}:{seconds:02g}" if "s" in cell.number_format.lower() else clock
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.15g}".zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return str(value).replace("_x000D_", "").replace("\r\n", "\n").strip()


def _fill_merged(rows: dict[int, list[str]], xml: bytes) -> None:
    from openpyxl.utils import column_index_from_string

    room = limits.VALUES_PER_DOCUMENT
    for merged in re.finditer(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"', xml):
        column, top = column_index_from_string(merged[1].decode()) - 1, int(merged[2])
        below = range(top + 1, min(int(merged[3]), top + room) + 1)
        room -= len(below)
        if column < len(rows.get(top, ())):
            for line in filter(rows.__contains__, below):
                rows[line][column] = rows[top][column]


def read_document(path: Path) -> str:
    """A DOCX file as Markdown: a block for each paragraph, with its heading, number or boldness, and its tables."""
    import docx
    from docx.table import Table

    blocks, listed = [], 0
    with _opened(path, "DOCX"), path.open("rb") as file:
        document = docx.Document(file)
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        for block in document.iter_inner_content():
            if isinstance(block, Table):
                blocks.append("\n".join(_table_lines(block._tbl)))
            elif text := _paragraph_text(block._p).strip():
                style = styles.get(block._p.style or "", "")
                if style.startswith(("heading", "title")):
                    text = f"# {text}"
                elif style == "list number" or block._p.xpath("w:pPr/w:numPr/w:ilvl[@w:val='0']"):
                    text = f"{(listed := listed + 1)}. {text}"
                elif "\n" not in text and block.runs and all(run.bold for run in block.runs if run.text.strip()):
                    text = f"**{text}**"
                blocks.append(text)
    text = "\n\n".join(blocks)
    limits.refuse_over(limits.TEXT_BYTES, len(text), "characters", path.name)
    return text


def _paragraph_text(paragraph: Any) -> str:
    """With tracked insertions, which python-docx leaves out."""
    return "".join(run.text for run in paragraph.xpath("w:r | w:hyperlink/w:r | w:ins/w:r | w:moveTo/w:r"))


def _table_lines(table: Any) -> Iterator[str]:
    above: list[str] = []
    for row in table.tr_lst:
        cells = [""] * min(row.grid_before, WORD_COLUMNS)
        for cell in row.tc_lst:
            text = "\n".join(map(_paragraph_text, cell.p_lst)).strip().replace("\n", "<br>").replace("|", "\\|")
            merged_down = cell.vMerge == "continue" and len(cells) < len(above)
            cells += [above[len(cells)] if merged_down else text, *[""] * (min(cell.grid_span, WORD_COLUMNS) - 1)]
        above = cells
        yield f"| {' | '.join(cells)} |"
