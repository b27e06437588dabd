"""The evidence cache on disk: two callers compute a thing once, and a failure is never kept."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from judge.records.result import Result
from judge.store.atomic import atomically


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def place(self, key: str) -> Path:
        return self.folder / key[:2] / key

    def lock(self, key: str) -> FileLock:
        """Held across threads and processes, and released if its holder is killed."""
        return FileLock(self.place(key).with_suffix(".lock"), poll_interval=0.02)

    def result(self, key: str, compute: Callable[[], Result]) -> tuple[Result, bool]:
        """The result, and whether it was already there."""
        if kept := self.kept(key):
            return kept, True
        with self.lock(key):
            if kept := self.kept(key):
                return kept, True
            result = compute()
            if result.status in ("ok", "not_measurable"):
                with atomically(self.place(key)) as partial:
                    partial.write_text(result.model_dump_json(), encoding="utf-8")
            return result, False

    def kept(self, key: str) -> Result | None:
        try:
            os.utime(self.place(key))  # Pruning drops what was used longest ago.
            return Result.model_validate_json(self.place(key).read_bytes())
        except (FileNotFoundError, ValidationError):
            return None
