"""A batch's jobs, one for each item, as workers take and finish them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from uuid import uuid4

from sqlalchemy import Connection, bindparam, case, func, or_, select

from judge.records.batch import Batch
from judge.records.measurement import Measurement, Row
from judge.records.stored_item import StoredItem
from judge.store.batches import as_batch, place
from judge.store.database import Database, patiently
from judge.store.tables import batches, jobs, results

SUSPECT_AFTER = 2
"""Crashes after which a job runs alone. A crash takes every job on the worker, and all but one are innocent."""
GIVE_UP_AFTER = 4
"""Crashes after which a job is an error. The last two were with nothing else running."""

_TOTALS = ("done", "results", "errors", "unpriced", "cost_usd", "cursor")

# Built once: building a statement costs more than running it.
_THE_JOB = jobs.c.batch_id == bindparam("b"), jobs.c.position == bindparam("p"), jobs.c.ticket == bindparam("t")
_TAKE = select(batches, jobs.c.body, jobs.c.retry_errors, jobs.c.crashes).where(
    *_THE_JOB, batches.c.id == jobs.c.batch_id
)
_CLOSE = jobs.update().where(*_THE_JOB).values(ticket=None)
_DROP_ROWS = (
    results.delete()
    .where(results.c.batch_id == bindparam("b"), results.c.place.between(bindparam("first"), bindparam("last")))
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
        """Tops up the batch's queued jobs to `window`, in one transaction with the queue's own rows."""
        of_batch = select(jobs.c.position).filter_by(batch_id=batch_id)
        with self._database.reading() as connection:
            queued = connection.scalar(
                select(func.count()).select_from(jobs).filter_by(batch_id=batch_id, state="queued")
            )
            if (queued or 0) > window // 2 or connection.scalar(of_batch.filter_by(state="waiting").limit(1)) is None:
                return 0
        waiting = of_batch.filter_by(state="waiting").order_by(jobs.c.position).limit(window - (queued or 0))
        update = jobs.update().where(jobs.c.batch_id == batch_id, jobs.c.position == bindparam("p"))
        with self._database.writing() as connection:
            if self._database.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            positions = connection.scalars(waiting.with_for_update(skip_locked=True)).all()
            rows = [{"p": p, "state": "queued", "ticket": f"{batch_id}:{p}:{uuid4().hex[:12]}"} for p in positions]
            if rows:
                connection.execute(update, rows)
            for row in rows:
                enqueue(connection, str(row["ticket"]))
        return len(rows)

    def take(self, ticket: str) -> Job | None:
        """None if the job is done, or has since been given another ticket."""
        batch_id, position, _ = ticket.split(":")
        with self._database.reading() as connection:
            row = connection.execute(_TAKE, {"b": batch_id, "p": int(position), "t": ticket}).first()
        if row is None:
            return None
        item = StoredItem.model_validate_json(row.body)
        return Job(as_batch(row), int(position), ticket, item, row.retry_errors, row.crashes)

    @patiently
    def finish(self, job: Job, outcomes: Sequence[Outcome], is_whole: bool) -> float:
        """Records the rows once, whoever else did the job too. Returns what the batch has spent."""
        closing = {"state": "done", "retry_errors": False} if is_whole else {"state": "waiting"}
        with self._database.writing() as connection:
            if not self._database.is_sqlite:  # The batch before the job, as when resuming, or the two could deadlock.
                connection.execute(select(batches.c.id).filter_by(id=job.batch.id).with_for_update())
            if not connection.execute(_CLOSE, job.key | closing).rowcount or not (outcomes or is_whole):
                return job.batch.cost_usd
            span = {"b": job.batch.id, "first": place(job.position, 0), "last": place(job.position + 1, -1)}
            before = _totals([(r.status, r.cost_usd) for r in connection.execute(_DROP_ROWS, span)])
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

    def count_crash(self, tickets: Collection[str], worker_id: str) -> None:
        """Once for each dead worker. A suspect that was still waiting for its turn is not to blame."""
        is_blamed = or_(jobs.c.crashes < SUSPECT_AFTER, jobs.c.alone_on == worker_id)
        update = jobs.update().where(*_THE_JOB, is_blamed, jobs.c.crashed_on.is_distinct_from(worker_id))
        with self._database.writing() as connection:
            for ticket in sorted(tickets):
                batch_id, position, _ = ticket.split(":")
                key = {"b": batch_id, "p": int(position), "t": ticket}
                connection.execute(update.values(crashes=jobs.c.crashes + 1, crashed_on=worker_id), key)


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
