"""Follows a batch, here or on a server, and keeps its results file up to date."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from judge.batches.results import write_results
from judge.batches.sheets import SHEET_SUFFIXES
from judge.records.batch import Batch, BatchRequest, Order, ResultPage
from judge.records.measurement import Row
from judge.store.failures import noticing_full_disk

_LEAST_REWRITE_SECONDS = 2.0
_REWRITING_SHARE = 0.05  # Of the time. A sheet cannot be added to, so it is rewritten less often as it grows.


class Desk(Protocol):
    """Where batches are handed in: `Batches` in this process, or a `Client`."""

    def upload(self, path: Path, sha256: str) -> None: ...
    def submit(self, request: BatchRequest) -> Batch: ...
    def batch(self, batch_id: str) -> Batch: ...
    def results(self, batch_id: str, after: int = 0, limit: int = 500, order: Order = "arrival") -> ResultPage: ...
    def resume(self, batch_id: str, *, retry_errors: bool = False, max_cost: float | None = None) -> Batch: ...


class Follower:
    def __init__(self, desk: Desk, batch_id: str, out: Path | None, show: Callable[[Row], None]) -> None:
        self._desk, self._batch_id, self._out, self._show = desk, batch_id, out, show
        self._cursor: int | None = None
        self._rewrite_at, self._is_stale = 0.0, False

    def update(self) -> Batch:
        """Takes in all that has arrived. The state is from before that, so `done` means that none is missing."""
        batch = self._desk.batch(self._batch_id)
        if self._out is None or self._out.suffix.lower() in SHEET_SUFFIXES:
            self._is_stale |= bool(sum(1 for _ in self._arrivals()))
            if self._out and self._is_stale and batch.status == "running" and time.monotonic() > self._rewrite_at:
                self._rewrite(self._out)
        elif self._cursor is None:  # An earlier run's file stays whole until all that it had is written again.
            write_results(self._out, self._arrivals())
        else:
            _append(self._out, self._arrivals())
        return batch

    def finish(self, count: Callable[[Row], None]) -> None:
        """Writes the file once more, in the manifest's order, and hands each row to `count`."""

        def counted() -> Iterator[Row]:
            for row in self._in_order():
                count(row)
                yield row

        if self._out:
            write_results(self._out, counted())
        else:
            sum(1 for _ in counted())

    def _arrivals(self) -> Iterator[Row]:
        for page in self._pages(self._cursor or 0, "arrival"):
            self._cursor = page.cursor
            for row in page.rows():
                self._show(row)
                yield row

    def _in_order(self) -> Iterator[Row]:
        return (row for page in self._pages(0, "manifest") for row in page.rows())

    def _pages(self, after: int | None, order: Order) -> Iterator[ResultPage]:
        while after is not None:
            page = self._desk.results(self._batch_id, after, 200, order)
            yield page
            after = page.next

    def _rewrite(self, out: Path) -> None:
        started = time.monotonic()
        write_results(out, self._in_order())
        pause = max(_LEAST_REWRITE_SECONDS, (time.monotonic() - started) / _REWRITING_SHARE)
        self._rewrite_at, self._is_stale = time.monotonic() + pause, False


def _append(path: Path, rows: Iterator[Row]) -> None:
    """A line is written whole or not at all, even when the disk fills."""
    with noticing_full_disk(path), path.open("ab", buffering=0) as file:
        for row in rows:
            line, end = f"{row.model_dump_json()}\n".encode(), file.tell()
            try:
                while line:
                    line = line[file.write(line) :]
            except OSError:
                file.truncate(end)
                raise
