"""Artefacts and trace pictures, stored once under their SHA-256."""

import hashlib
import re
import shutil
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from judge.errors import BadInput, NotFound
from judge.hashing import file_digest
from judge.store.atomic import atomically


class Files:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has(self, sha256: str) -> bool:
        return self._place(sha256).is_file()

    def add_bytes(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        if not self.has(sha256):
            self._write(sha256, BytesIO(data))
        return sha256

    def add_file(self, path: Path, sha256: str) -> None:
        """Stores a copy, so that a verdict still shows what was judged after the original is overwritten."""
        if not self.has(sha256):
            with path.open("rb") as source:
                self._write(sha256, source)

    def path(self, sha256: str) -> Path:
        """The file on this machine."""
        if not self.has(sha256):
            raise NotFound(f"No file {sha256} is stored.")
        return self._place(sha256)

    def _write(self, sha256: str, source: BinaryIO) -> None:
        with atomically(self._place(sha256)) as partial:
            with partial.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            if file_digest(partial) != sha256:
                raise BadInput(f"The file does not have the SHA-256 {sha256}: it changed or was damaged on the way.")

    def _place(self, sha256: str) -> Path:
        if not re.fullmatch("[0-9a-f]{64}", sha256):
            raise BadInput(f"{sha256[:80]!r} is not a SHA-256.")
        return self.folder / sha256[:2] / sha256
