"""A batch's jobs, one for each item, as workers take and finish them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from uuid import uuid4

from sqlalchemy import Connection, bindparam, case, func, or_, select

from judge.records.batch import Batch
from judge.records.measurement import Measurement, Row
from judge.records.stored_item import StoredItem
from judge.records.verdict import Verdict
from judge.store.batches import as_batch, place
from judge.store.database import Database, patiently
from judge.store.tables import batches, jobs, results, verdicts

SUSPECT_AFTER = 2
"""Crashes after which a job runs alone. A crash takes every job on the worker, and all but one are innocent."""
GIVE_UP_AFTER = 4
"""Crashes after which a job is an error. The last two were with nothing else running."""

_TOTALS = ("done", "results", "errors", "unpriced", "cost_usd", "cursor")

# Built once: building a statement costs more than running it.
_THE_JOB = jobs.c.batch_id == bindparam("b"), jobs.c.position == bindparam("p"), jobs.c.ticket == bindparam("t")
_OF_THE_JOB = results.c.place.between(bindparam("first"), bindparam("last"))
_TAKE = select(batches, jobs.c.position, jobs.c.body, jobs.c.retry_errors, jobs.c.crashes).where(
    jobs.c.ticket == bindparam("t"), batches.c.id == jobs.c.batch_id
)
_CLOSE = jobs.update().where(*_THE_JOB).values(ticket=None)
_QUEUED = select(func.count()).where(jobs.c.batch_id == bindparam("b"), jobs.c.state == "queued")
_next = jobs.alias()
_WAITING = (
    select(_next.c.position)
    .where(_next.c.batch_id == bindparam("b"), _next.c.state == "waiting")
    .order_by(_next.c.position)
    .limit(bindparam("most"))
)
_CLAIM = _WAITING.with_for_update(skip_locked=True)
_GIVE = jobs.update().where(jobs.c.batch_id == bindparam("b")).values(state="queued", ticket=bindparam("t"))
_GIVE_TICKET = _GIVE.where(jobs.c.position == bindparam("p"))
_PASS_ON = _GIVE.where(jobs.c.position == _CLAIM.scalar_subquery())
_LOCK_BATCH = select(batches.c.id).where(batches.c.id == bindparam("b")).with_for_update()
_SERIES = select(batches.c.id).where(or_(batches.c.id == bindparam("began"), batches.c.follows == bindparam("began")))
_INHERITED = (
    select(results.c.measurement, results.c.cost_usd, verdicts.c.body, verdicts.c.reuse_key)
    .select_from(results.outerjoin(verdicts, verdicts.c.id == results.c.id))
    .where(results.c.batch_id.in_(_SERIES.where(batches.c.id != bindparam("b"))), _OF_THE_JOB)
    .where(results.c.status.not_in(("error", "unavailable")))
    .order_by(verdicts.c.number)
)
_DROP_ROWS = (
    results.delete()
    .where(results.c.batch_id == bindparam("b"), _OF_THE_JOB)
    .returning(results.c.status, results.c.cost_usd)
)
_ADD_ROWS = results.insert()
_COUNT = (
    batches.update()
    .where(batches.c.id == bindparam("b"))
    .values({name: batches.c[name] + bindparam(f"more_{name}") for name in _TOTALS})
    .values(status=case((batches.c.done + bindparam("more_done") == batches.c.total, "done"), else_=batches.c.status))
    .returning(batches.c.cursor, batches.c.cost_usd)
)


@dataclass(frozen=True)
class Job:
    batch: Batch
    position: int
    ticket: str
    item: StoredItem
    retry_errors: bool
    crashes: int

    @property
    def key(self) -> dict[str, object]:
        return {"b": self.batch.id, "p": self.position, "t": self.ticket}

    @property
    def span(self) -> dict[str, object]:
        """Where its results are."""
        return {"b": self.batch.id, "first": place(self.position, 0), "last": place(self.position + 1, -1)}


@dataclass(frozen=True)
class Outcome:
    part: int
    """Its place among the item's rows."""
    row: Row
    cost_usd: float | None
    """What this batch paid for it."""


class JobStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def hand_out(self, batch_id: str, window: int, enqueue: Callable[[Connection, str], None]) -> int:
        """Tops up the batch's tickets to `window`, in one transaction with the queue's own rows."""
        with self._database.reading() as connection:
            room = window - (connection.scalar(_QUEUED, {"b": batch_id}) or 0)
            if room <= 0 or connection.scalar(_WAITING, {"b": batch_id, "most": 1}) is None:
                return 0
        with self._database.writing() as connection:
            if self._database.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            positions = connection.scalars(_CLAIM, {"b": batch_id, "most": room}).all()
            tickets = {position: uuid4().hex for position in positions}
            if tickets:
                connection.execute(_GIVE_TICKET, [{"b": batch_id, "p": p, "t": t} for p, t in tickets.items()])
            for ticket in tickets.values():
                enqueue(connection, ticket)
        return len(tickets)

    def take(self, ticket: str) -> Job | None:
        """The job that holds the ticket now, if any does."""
        with self._database.reading() as connection:
            row = connection.execute(_TAKE, {"t": ticket}).first()
        if row is None:
            return None
        item = StoredItem.model_validate_json(row.body)
        return Job(as_batch(row), row.position, ticket, item, row.retry_errors, row.crashes)

    def inherited(self, job: Job) -> list[tuple[Row, float | None]]:
        """The item's settled results in the batches that this one follows, each with what was paid. Latest last."""
        if not job.batch.follows:
            return []
        with self._database.reading() as connection:
            found = connection.execute(_INHERITED, job.span | {"began": job.batch.follows}).all()
        rows: list[tuple[Row, float | None]] = []
        for row in found:
            if row.measurement:
                rows.append((Measurement.model_validate_json(row.measurement), row.cost_usd))
            elif (verdict := Verdict.model_validate_json(row.body)).reused_from or row.reuse_key:
                rows.append((verdict, row.cost_usd))
        return rows

    @patiently
    def finish(self, job: Job, outcomes: Sequence[Outcome], is_whole: bool, passes_on: bool = False) -> float:
        """Records the rows once, whoever else did the job too. Returns what the batch has spent.

        With `passes_on`, the batch's next waiting job gets the ticket.
        """
        closing = {"state": "done", "retry_errors": False} if is_whole else {"state": "waiting"}
        with self._database.writing() as connection:
            if not self._database.is_sqlite:  # The batch before the job, as when resuming, or the two could deadlock.
                connection.execute(_LOCK_BATCH, {"b": job.batch.id})
            if not connection.execute(_CLOSE, job.key | closing).rowcount or not (outcomes or is_whole):
                return job.batch.cost_usd
            if passes_on:
                connection.execute(_PASS_ON, {"b": job.batch.id, "t": job.ticket, "most": 1})
            before = _totals([(r.status, r.cost_usd) for r in connection.execute(_DROP_ROWS, job.span)])
            now = _totals([(outcome.row.status, outcome.cost_usd) for outcome in outcomes])
            more = {name: now[name] - before[name] for name in now} | {"done": int(is_whole), "cursor": len(outcomes)}
            counting = {f"more_{name}": value for name, value in more.items()}
            cursor, spent = connection.execute(_COUNT, {"b": job.batch.id} | counting).one()
            # Numbered under the batch's lock, so a reader that follows the numbers misses none.
            rows = [_row(job, outcome, n) for n, outcome in enumerate(outcomes, cursor - len(outcomes) + 1)]
            if rows:
                connection.execute(_ADD_ROWS, rows)
        return float(spent)

    def mark_alone(self, job: Job, worker_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(jobs.update().where(*_THE_JOB).values(alone_on=worker_id), job.key)

    def release(self, tickets: Collection[str], worker_id: str, has_crashed: bool) -> None:
        """Voids the tickets of a worker that is gone, so that one that only slept cannot go on with them."""
        # A suspect that was still waiting for its turn is not to blame.
        is_blamed = or_(jobs.c.crashes < SUSPECT_AFTER, jobs.c.alone_on == worker_id)
        crashes = jobs.c.crashes + case((is_blamed, int(has_crashed)), else_=0)
        update = jobs.update().where(jobs.c.ticket == bindparam("t"))
        for ticket in tickets:  # A transaction each, which cannot deadlock with one that passes a ticket on.
            with self._database.writing() as connection:
                connection.execute(update.values(state="waiting", ticket=None, crashes=crashes), {"t": ticket})


def _totals(rows: Sequence[tuple[str, float | None]]) -> dict[str, float]:
    return {
        "results": len(rows),
        "errors": sum(status == "error" for status, _ in rows),
        "unpriced": sum(cost is None for _, cost in rows),
        "cost_usd": sum((cost or 0.0 for _, cost in rows), 0.0),
    }


def _row(job: Job, outcome: Outcome, arrival: int) -> dict[str, object]:
    row = outcome.row
    return {
        "batch_id": job.batch.id,
        "place": place(job.position, outcome.part),
        "position": job.position,
        "arrival": arrival,
        "id": row.id,
        "status": row.status,
        "cost_usd": outcome.cost_usd,
        "measurement": row.model_dump_json() if isinstance(row, Measurement) else None,
    }
