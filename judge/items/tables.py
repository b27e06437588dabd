"""CSV, TSV and XLSX tables as people save them. The header is found by the names that the caller knows."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from judge import limits
from judge.errors import BadInput
from judge.items.documents import read_text
from judge.items.office import Cells, read_sheets

TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".xlsx"})
SEPARATORS = ",;\t|，"
ROWS_ABOVE_HEADER = 30

Known = Collection[str] | Callable[[str], object]
"""Column names in the form of `column_key`, or a test of such a name."""


@dataclass(frozen=True)
class TableRow:
    line: int
    """As an editor or a spreadsheet counts it, from 1."""
    cells: dict[str, str]
    """Trimmed text by column key. Every column is there, empty or not."""


@dataclass(frozen=True)
class Table:
    columns: dict[str, str]
    """Each column's key, and its name as typed."""
    rows: list[TableRow]
    sheet: str = ""


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """The same for " Shot No " and "shot_no"."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", name).strip().casefold())


def read_table(path: Path, known: Known) -> Table:
    """The file's one table. Sheets with no known column, such as notes, are passed over."""
    tables = read_tables(path, known)
    best = max(_count_known(table.columns, known) for table in tables)
    tables = [table for table in tables if _count_known(table.columns, known) == best]
    tables = [table for table in tables if table.rows] or tables[:1]
    if len(tables) > 1:
        sheets = ", ".join(table.sheet for table in tables[:10])
        raise BadInput(f"{path.name} has such a table on several sheets ({sheets}). Keep one.")
    return tables[0]


def read_tables(path: Path, known: Known) -> list[Table]:
    """A table for each visible sheet that has a known column; at least one."""
    sheets = (
        read_sheets(path) if path.suffix.lower() == ".xlsx" else {"": split_text(read_text(path), known, path.name)}
    )
    tables = [table for sheet, rows in sheets.items() if (table := find_table(rows, known, path.name, sheet))]
    if not tables:
        first = next((cells for rows in sheets.values() for _, cells in rows if any(cells)), [])
        wanted = "" if callable(known) else f" ({', '.join(sorted(known)[:12])})"
        raise BadInput(
            f"{path.name} has no header row with a known column{wanted}. It starts: {', '.join(first)[:200]!r}."
        )
    return tables


def find_table(rows: Iterable[Cells], known: Known, name: str, sheet: str = "") -> Table | None:
    """The rows under the one, near the top, that holds the most known names."""
    filled = [(line, cells) for line, cells in rows if any(cells)]
    counts = [_count_known(cells, known) for _, cells in filled[:ROWS_ABOVE_HEADER]]
    if not any(counts):
        return None
    top = counts.index(max(counts))
    header = filled[top][1]
    keys = _column_keys(header, known, name)
    limits.refuse_over(limits.VALUES_PER_DOCUMENT, len(keys) * len(filled), "cells", name)
    body = []
    for line, cells in filled[top + 1 :]:
        if any(cells[len(keys) :]):
            raise BadInput(
                f"{name}, line {line}: there are more cells than the header's {len(keys)}. "
                "Put text that holds the separator in double quotes."
            )
        if cells != header:
            padded = cells + [""] * len(keys)
            body.append(TableRow(line, {key: cell for key, cell in zip(keys, padded, strict=False) if key}))
    return Table({key: typed for key, typed in zip(keys, header, strict=True) if key}, body, sheet)


def split_text(text: str, known: Known, name: str) -> list[Cells]:
    """Cells of delimited text, by the separator that its `sep=` line names or else that gives the best header."""

    def header_fit(separator: str) -> int:
        return max((_count_known(line.split(separator), known) for line in top), default=0)

    if declared := re.match(r'"?sep=([^\n" ])"?[,;\t ]*\n', text, re.IGNORECASE):
        return list(_records("\n" + text[declared.end() :], declared[1], name))
    top = [line.replace('"', "") for line in islice(filter(str.strip, io.StringIO(text)), ROWS_ABOVE_HEADER)]
    # A sign that is not there gives one column, as the first does with such a header.
    others = [sign for sign in SEPARATORS[1:] if any(sign in line for line in top)]
    return list(_records(text, max([SEPARATORS[0], *others], key=header_fit) if others else SEPARATORS[0], name))


def _records(text: str, separator: str, name: str) -> Iterator[Cells]:
    limits.refuse_over(limits.VALUES_PER_DOCUMENT, text.count(separator) + text.count("\n"), "cells", name)
    end = "\0"  # A last row of our own, which only an unclosed quote swallows.
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                raise BadInput(f"{name}, line {line}: a double quote is opened and never closed.")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}, line {line}: {error}.") from None


def _count_known(names: Iterable[str], known: Known) -> int:
    test = known if callable(known) else known.__contains__
    return sum(bool(test(key)) for key in {column_key(name) for name in islice(names, 1000) if len(name) < 100})


def _column_keys(header: list[str], known: Known, name: str) -> list[str]:
    keys = [column_key(typed) for typed in header]
    for key, times in Counter(keys).items():
        if times > 1 and _count_known([key], known):
            raise BadInput(f"{name} has {times} columns named {key!r}. Keep one.")
    return keys
