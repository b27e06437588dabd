"""What commands print: results on standard output, and everything else on standard error."""

import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pydantic_core import to_json

if TYPE_CHECKING:
    from judge.records.verdict import Verdict

BELOW_THE_LINE, BAD_INPUT, FAILED = 1, 2, 3

_CONTROLS = dict.fromkeys((*range(9), *range(11, 32), *range(127, 160)), "�")


def exit_status(verdicts: list[Verdict], fail_under: float | None, named: bool) -> int:
    if any(verdict.status == "error" for verdict in verdicts):
        return FAILED
    if fail_under is None:
        return 0
    too_low = any(verdict.band is not None and verdict.band < fail_under for verdict in verdicts)
    undecided = named and any(verdict.status == "inconclusive" for verdict in verdicts)
    return BELOW_THE_LINE if too_low or undecided else 0


def printable(value: object) -> str:
    """Users' text must not drive the terminal."""
    return "" if value is None else str(value).translate(_CONTROLS)


def print_json(value: object) -> None:
    """One line, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.write(to_json(value) + b"\n")
    sys.stdout.buffer.flush()


def say(text: str) -> None:
    print(printable(text))


def complain(text: str) -> None:
    print(f"judge: {printable(text)}", file=sys.stderr)


def print_table(headers: Iterable[str], rows: Iterable[Iterable[object]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 140)
    table = Table(title=title and printable(title), title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for header in headers:
        table.add_column(printable(header), overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    with console.capture() as drawn:
        console.print(table)
    print(*map(str.rstrip, drawn.get().splitlines()), sep="\n")  # Padding would wrap in a narrower log or chat.


@contextmanager
def progress(what: str) -> Iterator[None]:
    """Shows the package's notices, such as a model being loaded, under a spinner on a terminal."""
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True, markup=False, highlight=False)

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            console.print(printable(record.getMessage()), style="dim")

    log, notices = logging.getLogger("judge"), Notices()
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    try:
        with console.status(Text(printable(what))):
            yield
    finally:
        log.removeHandler(notices)
