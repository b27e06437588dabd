"""People's ratings, and the seats at the rating desk: one for each rater that an item's dimension wants."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, bindparam, exists, func, select
from sqlalchemy.exc import IntegrityError

from judge.errors import BadInput, NotFound
from judge.hashing import digest
from judge.records.rating import Assignment, Rating, RatingPage
from judge.records.verdict import Verdict
from judge.store.database import Database, as_column
from judge.store.tables import assignments, ratings, verdicts

HELD_SECONDS = 2 * 3600
"""Then unfinished work may go to another rater. DramaChain's median is 23 minutes for all of an item's dimensions."""

_seat = assignments.c

# Built once: building a statement costs more than running it.
_OF_THE_TASK = _seat.item == bindparam("i"), _seat.dimension == bindparam("d")
_FILL_OWN = assignments.update().where(*_OF_THE_TASK, _seat.rater == bindparam("r")).values(state="done")
_FREE = select(_seat.id).where(*_OF_THE_TASK, _seat.state == "open").limit(1)
_FILL_FREE = (
    assignments.update()
    .where(_seat.id == bindparam("free"), _seat.state == "open")
    .values(state="done", rater=bindparam("r"))
)
_EARLIER = select(ratings.c.opinion, ratings.c.rater).where(
    ratings.c.item_id == bindparam("i"), ratings.c.dimension == bindparam("d"), ~ratings.c.is_sent_back
)


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        insert = database.upsert(ratings)
        replaced = {column.name: column for column in insert.excluded if column.name != "number"}
        self._add = insert.on_conflict_do_update(
            index_elements=["opinion"], set_=replaced, where=~ratings.c.is_sent_back
        ).returning(ratings.c.id)
        self._add_seat = database.upsert(assignments).on_conflict_do_nothing().returning(_seat.id)

    def add(self, given: Iterable[Rating]) -> None:
        """All or nothing. A rater's new rating replaces their earlier one, unless that was sent back."""
        with self._database.writing() as connection:
            for rating in given:
                if not connection.scalar(self._add, _row(rating)):
                    raise BadInput(f"{rating.rater}'s rating of this was sent back, so another rater must rate it.")
                if rating.item:
                    _fill_seat(connection, rating.item, rating.dimension, as_column(rating.rater))

    def get(self, rating_id: str) -> Rating:
        if found := self._page([ratings.c.id == as_column(rating_id)], 1).ratings:
            return found[0]
        raise NotFound(f"No rating has the id {rating_id[:80]!r}.")

    def page(
        self,
        *,
        item_id: str | None = None,
        dimension: str | None = None,
        rater: str | None = None,
        before: int | None = None,
        limit: int = 50,
    ) -> RatingPage:
        """Newest first, with those that were sent back."""
        wanted = {"item_id": item_id, "dimension": dimension, "rater": rater}
        where = [ratings.c[name] == as_column(value) for name, value in wanted.items() if value is not None]
        return self._page(where + ([] if before is None else [ratings.c.number < before]), limit)

    def all(self) -> list[Rating]:
        """With those that were sent back, which the analyses pass over."""
        with self._database.reading() as connection:
            bodies = connection.scalars(select(ratings.c.body).order_by(ratings.c.number))
            return [Rating.model_validate_json(body) for body in bodies]

    def rated_verdicts(self) -> list[Verdict]:
        """The verdicts on what people have rated, oldest first."""
        rated = verdicts.c.item_id.in_(select(ratings.c.item_id))
        asked = exists().where(ratings.c.item_id == verdicts.c.item_id, ratings.c.dimension == verdicts.c.dimension)
        with self._database.reading() as connection:
            bodies = connection.scalars(select(verdicts.c.body).where(rated, asked).order_by(verdicts.c.number))
            return [Verdict.model_validate_json(body) for body in bodies]

    def send_back(self, rating: Rating) -> None:
        """Records the refusal, and opens the rater's seat to another."""
        with self._database.writing() as connection:
            connection.execute(ratings.update().filter_by(id=rating.id).values(_row(rating)))
            if rating.item:
                self._vacate(connection, _held(rating.item, rating.dimension, as_column(rating.rater)), "sent_back")

    def open_seats(self, tasks: Iterable[tuple[str, str, str]], raters: int) -> int:
        """For each item key, item id and dimension. Gives how many seats are new."""
        opened = 0
        with self._database.writing() as connection:
            for item, item_id, dimension in tasks:
                for seat in range(raters):
                    opened += self._open(connection, digest(item, dimension, seat), item, item_id, dimension)
                # Ratings given before the seats were opened count towards them.
                for row in connection.execute(_EARLIER, {"i": as_column(item_id), "d": dimension}).all():
                    if row.opinion == digest(item, dimension, row.rater):
                        _fill_seat(connection, item, dimension, row.rater)
        return opened

    def take(self, rater: str, dimension: str | None = None) -> Assignment | None:
        """The rater's unfinished work, or else work that they never had. Items come shuffled, by their hashes."""
        rater, other = as_column(rater), assignments.alias()
        is_new = ~exists().where(
            other.c.item == _seat.item, other.c.dimension == _seat.dimension, other.c.rater == rater
        )
        choices = (
            and_(_seat.state == "taken", _seat.rater == rater),
            and_(_seat.state == "open", is_new),
            and_(_seat.state == "taken", _seat.taken_at < time.time() - HELD_SECONDS, is_new),
        )
        for choice in choices:
            query = select(assignments).where(choice, *([_seat.dimension == dimension] if dimension else []))
            query = query.order_by(_seat.item, _seat.dimension).limit(1)
            while found := self._first(query):
                if found.rater == rater:
                    return found
                claim = assignments.update().filter_by(id=found.id, state=found.state, rater=found.rater)
                with suppress(IntegrityError), self._database.writing() as connection:  # The rater's other window won.
                    if connection.execute(claim.values(state="taken", rater=rater, taken_at=time.time())).rowcount:
                        break
            if found:
                return self.assignment(found.id)
        return None

    def assignment(self, assignment_id: str) -> Assignment:
        if found := self._first(select(assignments).filter_by(id=as_column(assignment_id))):
            return found
        raise NotFound(f"No assignment has the id {assignment_id[:80]!r}.")

    def skip(self, assignment_id: str) -> None:
        with self._database.writing() as connection:
            self._vacate(connection, and_(_seat.id == assignment_id, _seat.state == "taken"), "skipped")

    def progress(self) -> dict[str, int]:
        """Seats by state."""
        with self._database.reading() as connection:
            counts = connection.execute(select(_seat.state, func.count()).group_by(_seat.state)).all()
        return dict.fromkeys(("open", "taken", "done", "sent_back", "skipped"), 0) | {row[0]: row[1] for row in counts}

    def _vacate(self, connection: Connection, which: ColumnElement[bool], state: str) -> None:
        """The old row stays, so that its rater is not given the same work again."""
        closing = assignments.update().where(which, _seat.state.in_(("taken", "done"))).values(state=state)
        for row in connection.execute(closing.returning(assignments)).all():
            self._open(connection, digest(row.id), row.item, row.item_id, row.dimension)

    def _open(self, connection: Connection, seat_id: str, item: str, item_id: str, dimension: str) -> bool:
        row = {"id": seat_id, "item": item, "item_id": as_column(item_id), "dimension": dimension, "state": "open"}
        return bool(connection.scalar(self._add_seat, row))

    def _first(self, query: Any) -> Assignment | None:
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Assignment(**row._asdict()) if row else None

    def _page(self, where: list[ColumnElement[bool]], limit: int) -> RatingPage:
        query = select(ratings.c.number, ratings.c.body).where(*where).order_by(ratings.c.number.desc())
        with self._database.reading() as connection:
            rows = connection.execute(query.limit(limit + 1)).all()
        return RatingPage(
            ratings=[Rating.model_validate_json(row.body) for row in rows[:limit]],
            next=rows[limit - 1].number if len(rows) > limit else None,
        )


def _row(rating: Rating) -> dict[str, Any]:
    return {
        "id": rating.id,
        "opinion": digest(rating.item or rating.item_id, rating.dimension, as_column(rating.rater)),
        "item_id": as_column(rating.item_id),
        "dimension": rating.dimension,
        "rater": as_column(rating.rater),
        "is_sent_back": rating.sent_back is not None,
        "body": rating.model_dump_json(),
    }


def _held(item: str, dimension: str, rater: str) -> ColumnElement[bool]:
    return and_(_seat.item == item, _seat.dimension == dimension, _seat.rater == rater)


def _fill_seat(connection: Connection, item: str, dimension: str, rater: str) -> None:
    """The rater's own seat, or else an open one."""
    task = {"i": item, "d": dimension}
    if not connection.execute(_FILL_OWN, task | {"r": rater}).rowcount and (free := connection.scalar(_FREE, task)):
        connection.execute(_FILL_FREE, {"free": free, "r": rater})
