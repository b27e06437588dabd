"""Failures of the disk, the database or the bucket. They say nothing about an item, so they never become a verdict."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import BadInput

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StoreFailure(BadInput):
    """The operator must act. As a `BadInput` it passes through tools and hearings."""


class Unreachable(StoreFailure):
    """The database or the bucket does not answer, which may pass."""


class DiskFull(StoreFailure):
    def __init__(self, where: object) -> None:
        super().__init__(
            f"The disk is full: cannot write to {where}. Free some space (`judge prune` clears the cache) "
            "and run again; what was judged is kept."
        )


@contextmanager
def noticing_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            raise DiskFull(folder) from error
        raise
