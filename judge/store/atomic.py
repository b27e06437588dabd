"""Writes that a reader sees whole or not at all, even if the writer is killed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from judge.store.failures import noticing_full_disk

PARTIAL_SUFFIX = ".partial"


@contextmanager
def atomically(target: Path) -> Iterator[Path]:
    """Yields a path to make a file or folder at, which then becomes `target`."""
    partial = target.with_name(f".{uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        with noticing_full_disk(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
            yield partial
            partial.replace(target)
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        partial.unlink(missing_ok=True)
