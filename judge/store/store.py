"""Keeps verdicts with their traces and items, and finds them again."""

from sqlalchemy import ColumnElement, Table, select

from judge.errors import NotFound
from judge.records.place import Record
from judge.records.stored_item import StoredItem
from judge.records.trace import Trace
from judge.records.verdict import Status, Verdict
from judge.settings import Settings
from judge.store import tables
from judge.store.database import insert_if_new, open_database


class VerdictFilter(Record):
    item_id: str | None = None
    dimension: str | None = None
    status: Status | None = None
    band: int | None = None
    model: str | None = None
    """The judge's model."""


class VerdictPage(Record):
    verdicts: list[Verdict]
    next: int | None
    """Pass as `before` for the next page; null on the last."""


class Store:
    def __init__(self, settings: Settings) -> None:
        self.engine = open_database(settings)

    def record(self, verdict: Verdict, trace: Trace, item: StoredItem, reuse_key: str | None = None) -> Verdict:
        """All or nothing. If the id is already recorded, that verdict stands and is returned."""
        row = {name: getattr(verdict, name) for name in ("id", "item_id", "dimension", "status", "band", "score")}
        row |= {"model": verdict.judge.model, "created_at": verdict.created_at, "reuse_key": reuse_key}
        row["body"] = body = verdict.model_dump_json()
        with self.engine.begin() as connection:
            insert = insert_if_new(connection, tables.verdicts).returning(tables.verdicts.c.id)
            if is_new := connection.scalar(insert, row):
                connection.execute(tables.traces.insert(), {"verdict_id": verdict.id, "body": trace.model_dump_json()})
                connection.execute(
                    insert_if_new(connection, tables.items), {"key": verdict.item, "body": item.model_dump_json()}
                )
        return Verdict.model_validate_json(body) if is_new else self.verdict(verdict.id)

    def verdict(self, verdict_id: str) -> Verdict:
        return Verdict.model_validate_json(self._body(tables.verdicts, tables.verdicts.c.id, verdict_id, "verdict"))

    def trace(self, verdict_id: str) -> Trace:
        return Trace.model_validate_json(self._body(tables.traces, tables.traces.c.verdict_id, verdict_id, "verdict"))

    def item(self, key: str) -> StoredItem:
        return StoredItem.model_validate_json(self._body(tables.items, tables.items.c.key, key, "item"))

    def reusable(self, reuse_key: str) -> Verdict | None:
        """The latest judgement of the same request."""
        columns = tables.verdicts.c
        query = select(columns.body).where(columns.reuse_key == reuse_key).order_by(columns.number.desc()).limit(1)
        with self.engine.connect() as connection:
            body = connection.scalar(query)
        return Verdict.model_validate_json(body) if body else None

    def page(self, where: VerdictFilter | None = None, before: int | None = None, limit: int = 50) -> VerdictPage:
        """Newest first."""
        columns = tables.verdicts.c
        wanted = (where or VerdictFilter()).model_dump(include=set(VerdictFilter.model_fields), exclude_none=True)
        query = select(columns.number, columns.body).filter_by(**wanted).order_by(columns.number.desc())
        if before is not None:
            query = query.where(columns.number < before)
        with self.engine.connect() as connection:
            rows = connection.execute(query.limit(limit + 1)).all()
        return VerdictPage(
            verdicts=[Verdict.model_validate_json(row.body) for row in rows[:limit]],
            next=rows[limit - 1].number if len(rows) > limit else None,
        )

    def _body(self, table: Table, column: ColumnElement[str], value: str, what: str) -> str:
        with self.engine.connect() as connection:
            body: str | None = connection.scalar(select(table.c.body).where(column == value))
        if body is None:
            raise NotFound(f"No {what} has the id {value[:80]!r}.")
        return body
