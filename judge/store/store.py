"""Keeps verdicts with their traces and items, and finds them again."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, Table, bindparam, select

from judge.errors import NotFound
from judge.records.place import Record
from judge.records.stored_item import StoredItem
from judge.records.trace import Trace
from judge.records.verdict import Status, Verdict
from judge.settings import Settings
from judge.store.database import Database, as_column, patiently
from judge.store.tables import items, traces, verdicts

# Built once, like the inserts below: building a statement costs more than running it.
_REUSABLE = (
    select(verdicts.c.body).where(verdicts.c.reuse_key == bindparam("key")).order_by(verdicts.c.number.desc()).limit(1)
)
_BY_IDS = select(verdicts.c.id, verdicts.c.body).where(verdicts.c.id.in_(bindparam("ids", expanding=True)))
_BODY = {
    table: select(table.c.body).where(key == bindparam("key"))
    for table, key in ((verdicts, verdicts.c.id), (traces, traces.c.verdict_id), (items, items.c.key))
}
_ADD_TRACE = traces.insert()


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
        self.database = Database(settings)
        self.engine = self.database.engine
        self.listeners: list[Callable[[Verdict], None]] = []
        """Each is told of every new verdict."""
        self._add_verdict = self.database.upsert(verdicts).on_conflict_do_nothing().returning(verdicts.c.id)
        self._add_item = self.database.upsert(items).on_conflict_do_nothing()

    @patiently
    def record(self, verdict: Verdict, trace: Trace, item: StoredItem, reuse_key: str | None = None) -> Verdict:
        """All or nothing. If the id is already recorded, that verdict stands and is returned, unless it is an error."""
        row = {name: getattr(verdict, name) for name in ("id", "dimension", "status", "band", "score", "created_at")}
        row |= {"item_id": as_column(verdict.item_id), "model": verdict.judge.model, "reuse_key": reuse_key}
        row["body"] = body = verdict.model_dump_json()
        trace_row = {"verdict_id": verdict.id, "body": trace.model_dump_json()}
        with self.database.writing() as connection:
            is_new = connection.scalar(self._add_verdict, row)
            if not is_new and connection.execute(verdicts.delete().filter_by(id=verdict.id, status="error")).rowcount:
                connection.execute(traces.delete().filter_by(verdict_id=verdict.id))
                is_new = connection.scalar(self._add_verdict, row)
            if is_new:
                connection.execute(_ADD_TRACE, trace_row)
                connection.execute(self._add_item, {"key": verdict.item, "body": item.model_dump_json()})
        if not is_new:
            return self.verdict(verdict.id)
        for listener in self.listeners:
            listener(verdict)
        return Verdict.model_validate_json(body)

    def verdict(self, verdict_id: str) -> Verdict:
        return Verdict.model_validate_json(self._body(verdicts, verdict_id, "verdict"))

    def verdicts(self, ids: Collection[str]) -> dict[str, Verdict]:
        """Those of the ids that are recorded."""
        with self.database.reading() as connection:
            rows = connection.execute(_BY_IDS, {"ids": list(ids)}).all()
        return {row.id: Verdict.model_validate_json(row.body) for row in rows}

    def trace(self, verdict_id: str) -> Trace:
        return Trace.model_validate_json(self._body(traces, verdict_id, "verdict"))

    def item(self, key: str) -> StoredItem:
        return StoredItem.model_validate_json(self._body(items, key, "item"))

    def reusable(self, reuse_key: str) -> Verdict | None:
        """The latest judgement of the same request."""
        with self.database.reading() as connection:
            body = connection.scalar(_REUSABLE, {"key": reuse_key})
        return Verdict.model_validate_json(body) if body else None

    def page(self, where: VerdictFilter | None = None, before: int | None = None, limit: int = 50) -> VerdictPage:
        """Newest first. The time does not grow with the number of verdicts, whatever the filters."""
        wanted = (where or VerdictFilter()).model_dump(include=set(VerdictFilter.model_fields), exclude_none=True)
        if "band" in wanted and wanted.pop("status", "scored") != "scored":
            return VerdictPage(verdicts=[], next=None)
        query = select(verdicts.c.number, verdicts.c.body).order_by(verdicts.c.number.desc())
        for name, value in wanted.items():
            column: ColumnElement[object] = verdicts.c[name]
            if "item_id" in wanted and name != "item_id":
                column = column + type(value)()  # No index serves a sum, so the item's is chosen.
            query = query.where(column == (as_column(value) if isinstance(value, str) else value))
        if before is not None:
            query = query.where(verdicts.c.number < before)
        with self.database.reading() as connection:
            rows = connection.execute(query.limit(limit + 1)).all()
        return VerdictPage(
            verdicts=[Verdict.model_validate_json(row.body) for row in rows[:limit]],
            next=rows[limit - 1].number if len(rows) > limit else None,
        )

    def _body(self, table: Table, value: str, what: str) -> str:
        with self.database.reading() as connection:
            body: str | None = connection.scalar(_BODY[table], {"key": as_column(value)})
        if body is None:
            raise NotFound(f"No {what} has the id {value[:80]!r}.")
        return body
