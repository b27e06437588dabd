"""Which results an analysis page reads: one batch's, or all that are stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from judge.analysis.selection import judges_of
from judge.api.dependencies import Service
from judge.errors import BadInput, TooLarge
from judge.records.batch import Batch
from judge.records.measurement import Measurement
from judge.records.verdict import Verdict
from judge.web.answering import Filled

EVERYTHING = "all"
MOST_RESULTS = 50_000
"""About 0.5 GB in memory. A page never analyses a part and calls it the whole."""

_AT_ONCE = 1000


class Chosen(Filled):
    batch: str | None = None
    """By default, the newest."""
    judge: str | None = None
    start: int = Field(0, ge=0)


@dataclass(frozen=True)
class Source:
    id: str
    verdicts: list[Verdict]
    measurements: list[Measurement]

    @property
    def judges(self) -> list[str]:
        return judges_of(self.verdicts)

    def judge(self, wanted: str | None) -> str | None:
        """The one asked for if it is among them, or else the one with the most verdicts."""
        judges = self.judges
        return wanted if wanted in judges else next(iter(judges), None)


def recent_batches(service: Service, chosen: str | None) -> list[Batch]:
    batches = service.batches.store.page(limit=30).batches
    is_listed = chosen in (None, EVERYTHING, *(batch.id for batch in batches))
    return batches if is_listed or not chosen else [*batches, service.batches.batch(chosen)]


def source_of(service: Service, batch_id: str) -> Source:
    source, cursor = Source(batch_id, [], []), None
    while True:
        if batch_id == EVERYTHING:
            found = service.judge.store.page(before=cursor, limit=_AT_ONCE)
            verdicts, cursor = found.verdicts, found.next
        else:
            results = service.batches.results(batch_id, cursor or 0, _AT_ONCE, "manifest")
            verdicts, cursor = results.verdicts, results.next
            source.measurements.extend(results.measurements)
        source.verdicts.extend(verdicts)
        if len(source.verdicts) + len(source.measurements) > MOST_RESULTS:
            raise TooLarge(
                f"A page takes {MOST_RESULTS:,} results at most. Choose a smaller batch, or use the command."
            )
        if cursor is None:
            return source


def analysed(service: Service, query: Chosen, analyse: Callable[[Source], object]) -> dict[str, Any]:
    """A page's values. What cannot be analysed is said beside the form that can mend it."""
    batches = recent_batches(service, query.batch)
    query.batch = query.batch or next((batch.id for batch in batches), EVERYTHING)
    values = {"query": query, "batches": batches, "judges": [], "labels": [], "found": None, "trouble": None}
    try:
        source = source_of(service, query.batch)
        if not source.verdicts and not source.measurements:
            raise BadInput("There are no results yet.")
        labels = {name for rows in (source.verdicts, source.measurements) for row in rows for name in row.labels}
        values |= {"judges": source.judges, "labels": sorted(labels)}
        return values | {"found": analyse(source)}
    except BadInput as error:
        return values | {"trouble": str(error)}
