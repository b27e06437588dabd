"""A batch's progress and outcome, for people."""

import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from judge.cli.output import FAILED, complain, exit_status, print_table, say
from judge.records.batch import Batch
from judge.records.measurement import Row
from judge.records.verdict import Verdict

LINE_SECONDS = 10.0  # Between lines of progress, where there is no terminal to draw on.
_UNATTENDED_SECONDS = 10.0
_RATE_OVER = 200  # The last so many changes, so that a worker who joins soon shows in the time left.
_ERRORS_NAMED = 5


class Pace:
    def __init__(self) -> None:
        self._marks: deque[tuple[float, int]] = deque(maxlen=_RATE_OVER)

    def describe(self, batch: Batch, now: float) -> str:
        if not self._marks or self._marks[-1][1] != batch.done:
            self._marks.append((now, batch.done))
        since, done_then = self._marks[min(1, len(self._marks) - 1)]  # The first items also wait for models to load.
        parts = [f"{batch.done:,}/{batch.total:,} items", *[f"errors: {batch.errors:,}"] * bool(batch.errors)]
        if done_then < batch.done < batch.total:
            seconds = (now - since) / (batch.done - done_then) * (batch.total - batch.done)
            parts.append(f"{timedelta(seconds=round(seconds))} left")
        return ", ".join([*parts, f"cost {batch.cost_in_words()}"])


@contextmanager
def showing_progress() -> Iterator[Callable[[Batch], None]]:
    console, pace = Console(stderr=True), Pace()
    bar = Progress(
        BarColumn(),
        TextColumn("{task.description}"),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        disable=not console.is_terminal,
    )
    task, said = bar.add_task("", total=None), set[str]()
    attended_at, line_at, done_then = time.monotonic(), 0.0, -1

    def show(batch: Batch) -> None:
        nonlocal attended_at, line_at, done_then
        now = time.monotonic()
        line = pace.describe(batch, now)
        bar.update(task, total=batch.total, completed=batch.done, description=line)
        if not console.is_terminal and now >= line_at and batch.status == "running" and batch.done != done_then:
            line_at, done_then = now + LINE_SECONDS, batch.done
            complain(line)
        attended_at = now if batch.workers else attended_at
        unattended = f"No worker has the batch's model ({batch.model}), settings and rubrics. Start `judge worker`."
        notice = batch.note or (unattended if now - attended_at > _UNATTENDED_SECONDS else None)
        if notice and notice not in said and batch.status == "running":
            said.add(notice)
            complain(notice)

    if logging.lastResort:  # It prints the package's notices, such as a model being loaded, above the bar.
        logging.lastResort.setLevel(logging.INFO)
    with bar:
        yield show


class Tally:
    """Counts rows as they pass, so that none is kept."""

    def __init__(self, fail_under: float | None, named: bool) -> None:
        self._fail_under, self._named = fail_under, named
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._sums: defaultdict[str, float] = defaultdict(float)
        self._errors: dict[str, str] = {}
        self.exit_status = 0

    def add(self, row: Row) -> None:
        if isinstance(row, Verdict):
            name, why, status = row.dimension, row.reason, exit_status([row], self._fail_under, self._named)
            self._sums[name] += row.score or 0.0
        else:
            name, why, status = row.tool, row.summary, FAILED * (row.status == "error")
        self._counts[name][row.status] += 1
        self.exit_status = max(self.exit_status, status)
        if row.status == "error" and len(self._errors) < _ERRORS_NAMED:
            self._errors.setdefault(row.item_id, why)

    def print(self, batch: Batch) -> None:
        statuses = ("scored", "not_applicable", "inconclusive", "error")
        rows = [
            (name, f"{total / counts['scored']:.2f}" if counts["scored"] else None, *(counts[s] for s in statuses))
            for name, total in self._sums.items()
            for counts in [self._counts[name]]
        ]
        if rows:
            print_table(("dimension", "mean score", *(status.replace("_", " ") for status in statuses)), rows)
        for name in [name for name in self._counts if name not in self._sums]:
            say(
                f"{name}: " + ", ".join(f"{n:,} {status.replace('_', ' ')}" for status, n in self._counts[name].items())
            )
        for item_id, why in self._errors.items():
            say(f"Error in {item_id}: {why}")
        say(f"{batch.done:,} of {batch.total:,} items, {batch.results:,} results, cost {batch.cost_in_words()}.")
        if batch.errors:
            say(f"Errors: {batch.errors:,}. Run again with --retry-errors to redo only those.")
