"""Which workers are alive. No two machines' clocks are compared."""

import time
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout
from sqlalchemy import select

from judge.store.batches import SILENT_SECONDS
from judge.store.database import Database
from judge.store.failures import noticing_full_disk
from judge.store.tables import workers

HEARTBEAT_SECONDS = SILENT_SECONDS / 10


class Roster:
    """One worker's entry, and its watch over the others."""

    def __init__(self, database: Database, home: Path, judge_key: str) -> None:
        self.worker_id = uuid4().hex[:16]
        self._database, self._judge_key = database, judge_key
        self._folder = home / "workers"
        self._alive = FileLock(self._lock_file(self.worker_id), thread_local=False)
        self._unchanged_since: dict[tuple[str, float], float] = {}
        self._last_look = 0.0

    def join(self) -> None:
        with noticing_full_disk(self._folder):
            self._alive.acquire()
            self._lock_file(self.worker_id).with_suffix(".here").touch()
        self.beat()

    def beat(self) -> None:
        row = {"id": self.worker_id, "judge": self._judge_key, "heartbeat": time.time(), "has_left": False}
        insert = self._database.upsert(workers).values(row)
        with self._database.writing() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=row))

    def leave(self) -> None:
        """What it still holds is then taken over at once, and no job is blamed."""
        try:
            with self._database.writing() as connection:
                connection.execute(workers.update().filter_by(id=self.worker_id).values(has_left=True))
        finally:
            self._alive.release()

    def gone(self) -> dict[str, bool]:
        """Each worker that is gone, and whether it crashed."""
        with self._database.reading() as connection:
            rows = connection.execute(select(workers).where(workers.c.id != self.worker_id)).all()
        now = time.monotonic()
        # Silence counts only while we were listening: after an outage, everyone has been silent.
        earlier = self._unchanged_since if now - self._last_look < SILENT_SECONDS / 4 else {}
        self._unchanged_since = {(row.id, row.heartbeat): earlier.get((row.id, row.heartbeat), now) for row in rows}
        self._last_look = now
        return {
            row.id: not row.has_left
            for row in rows
            if row.has_left or self._is_dead(row.id, now - self._unchanged_since[row.id, row.heartbeat])
        }

    def strike_off(self, worker_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(workers.delete().filter_by(id=worker_id))
        for suffix in (".here", ".lock"):
            self._lock_file(worker_id).with_suffix(suffix).unlink(missing_ok=True)

    def _is_dead(self, worker_id: str, silent_seconds: float) -> bool:
        """On this machine its lock tells at once, and is not fooled by a laptop's sleep."""
        if not self._lock_file(worker_id).with_suffix(".here").exists():
            return silent_seconds > SILENT_SECONDS
        try:
            with FileLock(self._lock_file(worker_id), timeout=0):
                return True
        except Timeout:
            return False

    def _lock_file(self, worker_id: str) -> Path:
        return self._folder / f"{worker_id}.lock"
