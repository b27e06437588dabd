"""The evidence cache on disk: two callers compute a thing once, and a failure is never kept.

Nothing in it is needed again: a trace holds its own results, and its pictures are stored files.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from pydantic import ValidationError

from judge.records.result import Result
from judge.store.atomic import PARTIAL_SUFFIX, atomically
from judge.store.failures import noticing_full_disk

GIGABYTE = 10**9
IN_USE_SECONDS = 15 * 60
"""What was read or written this recently may belong to a verdict under way: that is how long a model may look."""

_CHECK_SECONDS = 5 * 60
_TRIMMED_TO = 0.8  # Of the cap, so that there is room until the next check.
_ABANDONED_SECONDS = 24 * 3600  # No decoding pass takes this long, so its writer was killed.


@dataclass(frozen=True)
class Pruned:
    entries: int
    freed_bytes: int
    kept_bytes: int


class Cache:
    def __init__(self, folder: Path, most_gigabytes: float | None = None) -> None:
        self.folder = folder
        self._most_gigabytes = most_gigabytes

    def place(self, key: str) -> Path:
        return self.folder / key[:2] / key

    @contextmanager
    def lock(self, key: str) -> Iterator[None]:
        """Held across threads and processes, and released if its holder is killed."""
        with noticing_full_disk(self.folder), FileLock(self.place(key).with_suffix(".lock"), poll_interval=0.02):
            yield

    def result(self, key: str, compute: Callable[[], Result], is_dear: bool = True) -> tuple[Result, bool]:
        """The result, and whether it was already there. What is not dear costs less to repeat than to lock."""
        if kept := self.kept(key):
            return kept, True
        with self.lock(key) if is_dear else nullcontext():
            if is_dear and (kept := self.kept(key)):
                return kept, True
            result = compute()
            if result.status in ("ok", "not_measurable"):
                with atomically(self.place(key)) as partial:
                    partial.write_text(result.model_dump_json(), encoding="utf-8")
            self._keep_under_cap()
        return result, False

    def kept(self, key: str) -> Result | None:
        try:
            os.utime(self.place(key))  # Pruning drops what was used longest ago.
            return Result.model_validate_json(self.place(key).read_bytes())
        except FileNotFoundError, ValidationError:
            return None

    def prune(self, most_bytes: float, spare_seconds: float = IN_USE_SECONDS, dry_run: bool = False) -> Pruned:
        """Drops what was used longest ago until the rest fits, but nothing used in the last `spare_seconds`."""
        entries, now = sorted(self._entries()), time.time()
        kept = total = sum(size for _, size, _ in entries)
        dropped = 0
        for used, size, path in entries:
            is_scrap = path.endswith((PARTIAL_SUFFIX, ".lock"))
            if now - used >= _ABANDONED_SECONDS if is_scrap else kept > most_bytes and now - used >= spare_seconds:
                kept, dropped = kept - size, dropped + (not is_scrap)
                if not dry_run:
                    _remove(Path(path))
        return Pruned(dropped, total - kept, kept)

    def _keep_under_cap(self) -> None:
        if self._most_gigabytes is None:
            return
        checked = self.folder / "checked"  # Its age is shared by all the processes on this folder.
        if not checked.exists() or time.time() - checked.stat().st_mtime > _CHECK_SECONDS:
            checked.touch()
            self.prune(self._most_gigabytes * GIGABYTE * _TRIMMED_TO)

    def _entries(self) -> Iterator[tuple[float, int, str]]:
        """When each was last used, and its size: results, feeds, and copies of the bucket's files."""
        for shelf in (*self.folder.glob("??"), *self.folder.glob("copies/*/??")):
            for entry in os.scandir(shelf):
                with suppress(FileNotFoundError):  # Another process got there first.
                    if not entry.name.endswith(".named"):
                        parts = os.scandir(entry) if entry.is_dir() else [entry]
                        yield entry.stat().st_mtime, sum(part.stat().st_size for part in parts), entry.path


def _remove(path: Path) -> None:
    with suppress(FileNotFoundError):
        if path.is_dir():  # Moved first, so that no reader meets half a feed.
            shutil.rmtree(path.rename(path.with_name(f".{uuid4().hex}{PARTIAL_SUFFIX}")))
        else:
            path.unlink()
            shutil.rmtree(path.with_suffix(".named"))
