"""Batches and their results. These tables are the truth; the queue only hands out the next few jobs."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, Select, and_, bindparam, func, or_, select

from judge import limits
from judge.errors import NotFound
from judge.records.batch import Asked, Batch, BatchPage, BatchStatus, Order, ResultPage, Resumption
from judge.records.measurement import Measurement
from judge.records.verdict import Verdict
from judge.store.database import Database, as_column
from judge.store.tables import batches, jobs, results, verdicts, workers

SILENT_SECONDS = 20
"""A worker is dead after ten missed heartbeats."""

_ROWS_PER_INSERT = 1000
_WITH_JOB = and_(jobs.c.batch_id == results.c.batch_id, jobs.c.position == results.c.position)

# Built once, as they are polled: building a statement costs more than running it.
_WORKERS = select(func.count()).where(
    workers.c.judge == batches.c.judge, workers.c.heartbeat > bindparam("silent_since"), ~workers.c.has_left
)
_BATCHES = select(batches, _WORKERS.scalar_subquery().label("workers"))
_THE_BATCH = _BATCHES.where(batches.c.id == bindparam("id"))
_RUNNING = _BATCHES.where(batches.c.status == "running").order_by(batches.c.number)


class BatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, fields: dict[str, Any], items: Iterable[str]) -> Batch:
        """All or nothing. A batch with that id stands."""
        row = fields | {"status": "running", "created_at": datetime.now(UTC)}
        rows = ({"batch_id": row["id"], "position": position, "body": body} for position, body in enumerate(items))
        with self._database.writing() as connection:
            if connection.scalar(self._database.upsert(batches).on_conflict_do_nothing().returning(batches.c.id), row):
                while some := list(islice(rows, _ROWS_PER_INSERT)):
                    connection.execute(jobs.insert(), some)
        return self.get(fields["id"])

    def get(self, batch_id: str) -> Batch:
        if found := self._rows(_THE_BATCH, id=as_column(batch_id)):
            return as_batch(found[0])
        raise NotFound(f"No batch has the id {batch_id[:80]!r}.")

    def latest(self, key: Literal["content", "wish"], value: str) -> Batch | None:
        return next(iter(self._page([batches.c[key] == value], 1).batches), None)

    def page(self, status: BatchStatus | None = None, before: int | None = None, limit: int = 50) -> BatchPage:
        """Newest first."""
        where = [batches.c.status == status] if status else []
        return self._page(where + ([] if before is None else [batches.c.number < before]), limit)

    def column(self, batch_id: str, name: str) -> str:
        with self._database.reading() as connection:
            return str(connection.scalar(select(batches.c[name]).filter_by(id=batch_id)))

    def running(self) -> list[Row[Any]]:
        return self._rows(_RUNNING)

    def items_waiting(self) -> int:
        return sum(batch.total - batch.done for batch in self.running())

    def stop(self, batch_id: str, status: BatchStatus, note: str | None = None) -> Batch:
        """Pauses or cancels. Verdicts under way are still recorded."""
        stoppable = batches.c.status.in_(("running", "paused") if status == "cancelled" else ("running",))
        with self._database.writing() as connection:
            update = batches.update().where(batches.c.id == as_column(batch_id), stoppable)
            connection.execute(update.values(status=status, note=note))
        return self.get(batch_id)

    def resume(self, batch_id: str, how: Resumption) -> Batch:
        """Also looks again at results that lacked a tool's weights. They are paid for only if those have arrived."""
        batch_id = self.get(batch_id).id
        unsettled = and_(results.c.status != "error", verdicts.c.id.is_not(None), verdicts.c.reuse_key.is_(None))
        again = [unsettled, results.c.status == "unavailable", *[results.c.status == "error"] * how.retry_errors]
        positions = select(results.c.position).outerjoin(verdicts, verdicts.c.id == results.c.id)
        positions = positions.where(results.c.batch_id == batch_id, or_(*again))
        mine, of_batch = batches.update().filter_by(id=batch_id), jobs.update().filter_by(batch_id=batch_id)
        with self._database.writing() as connection:
            connection.execute(mine.values(max_cost=how.max_cost, note=None))  # First, to take the row's lock.
            if how.retry_errors:
                connection.execute(of_batch.where(jobs.c.position.in_(positions)).values(retry_errors=True))
            reopening = of_batch.where(jobs.c.state == "done", jobs.c.position.in_(positions))
            reopened = connection.execute(reopening.values(state="waiting", ticket=None, crashes=0)).rowcount
            connection.execute(mine.values(done=batches.c.done - reopened))
            connection.execute(mine.where(batches.c.done < batches.c.total).values(status="running"))
        return self.get(batch_id)

    def results(self, batch_id: str, after: int = 0, limit: int = 500, order: Order = "arrival") -> ResultPage:
        """While a batch runs, an item's rows come when all of them are there, so that none comes twice."""
        batch = self.get(batch_id)
        key = results.c.arrival if order == "arrival" else results.c.place
        query = select(key, results.c.measurement, verdicts.c.body).select_from(results)
        query = query.outerjoin(verdicts, verdicts.c.id == results.c.id)
        if batch.status == "running":
            query = query.where(select(jobs.c.state).where(_WITH_JOB).scalar_subquery() == "done")
        query = query.where(results.c.batch_id == batch.id, key > after).order_by(key).limit(limit + 1)
        with self._database.reading() as connection:
            found = connection.execute(query).all()
        rows = found[:limit]
        cursor = rows[-1][0] if rows else after
        return ResultPage(
            verdicts=[Verdict.model_validate_json(row.body) for row in rows if row.body],
            measurements=[Measurement.model_validate_json(row.measurement) for row in rows if row.measurement],
            next=cursor if len(found) > limit else None,
            cursor=cursor,
        )

    def measurement(self, measurement_id: str) -> tuple[Measurement, str, float | None] | None:
        """One that some batch made, with that batch and what it paid."""
        query = select(results.c.measurement, results.c.batch_id, results.c.cost_usd).filter_by(id=measurement_id)
        with self._database.reading() as connection:
            row = connection.execute(query.where(results.c.status.in_(("ok", "not_measurable"))).limit(1)).first()
        return (Measurement.model_validate_json(row[0]), row[1], row[2]) if row else None

    def _page(self, where: list[ColumnElement[bool]], limit: int) -> BatchPage:
        rows = self._rows(_BATCHES.where(*where).order_by(batches.c.number.desc()).limit(limit + 1))
        return BatchPage(
            batches=[as_batch(row) for row in rows[:limit]], next=rows[limit - 1].number if len(rows) > limit else None
        )

    def _rows(self, query: Select[Any], **values: object) -> list[Row[Any]]:
        with self._database.reading() as connection:
            return list(connection.execute(query, values | {"silent_since": time.time() - SILENT_SECONDS}))


def as_batch(row: Row[Any]) -> Batch:
    created_at = row.created_at if row.created_at.tzinfo else row.created_at.replace(tzinfo=UTC)  # SQLite drops it.
    return Batch(**row._asdict() | dict(Asked.model_validate_json(row.request)) | {"created_at": created_at})


def place(position: int, part: int) -> int:
    """From 1, as `after=0` is the start."""
    return position * limits.RESULTS_PER_ITEM + part + 1
