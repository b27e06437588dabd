"""Artefacts and trace pictures, stored once under their SHA-256."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

from judge.errors import BadInput, NotFound
from judge.hashing import digest
from judge.store.atomic import atomically
from judge.store.failures import noticing_full_disk

if TYPE_CHECKING:
    from judge.store.bucket import Bucket

SHA256 = "^[0-9a-f]{64}$"

_CHUNK_BYTES = 1024**2
_NAME_BYTES = 240  # File systems allow 255.


class Files:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        """With a `url`, that bucket holds the files, and this machine keeps copies, which may be pruned."""
        self._own, self._url = folder, url
        self.folder = folder.with_name("cache") / "copies" / digest(url)[:12] if url else folder

    @cached_property
    def _bucket(self) -> Bucket | None:
        if not self._url:
            return None
        from judge.store.bucket import Bucket

        return Bucket(self._url)

    def has(self, sha256: str) -> bool:
        return self._place(sha256).is_file() or bool(self._bucket and self._bucket.has(sha256))

    def add_bytes(self, data: bytes) -> str:
        sha256 = hashlib.sha256(data).hexdigest()
        if not self._place(sha256).is_file():
            self._write(sha256, [data])
        return sha256

    def add_file(self, path: Path, sha256: str) -> None:
        """Stores a copy, so that a verdict still shows what was judged after the original is overwritten."""
        if not self.has(sha256):
            with path.open("rb") as source:
                self.add_stream(source, sha256, path.name)

    def add_stream(self, source: IO[bytes], sha256: str, name: str = "The file") -> None:
        self._write(sha256, chunks_of(source), name)

    def path(self, sha256: str) -> Path:
        """The file on this machine."""
        place = self._place(sha256)
        if self._bucket and place.is_file():
            os.utime(place)  # Pruning drops what was used longest ago.
        elif self._bucket and self._bucket.has(sha256):
            self._write(sha256, self._bucket.chunks(sha256), is_in_bucket=True)
        elif self._bucket:
            place = self._own / sha256[:2] / sha256  # Stored before there was a bucket.
        if not place.is_file():
            raise NotFound(f"No file {sha256} is stored.")
        return place

    def named(self, sha256: str, name: str) -> Path:
        """The file under a user's name for it, which tells the readers its format."""
        target = self.path(sha256)
        link = target.with_suffix(".named") / plain_name(name)
        if not link.is_symlink():
            with noticing_full_disk(self.folder), suppress(FileExistsError):
                link.parent.mkdir(exist_ok=True)
                link.symlink_to(Path("..", sha256))
        return link

    def _write(self, sha256: str, chunks: Iterable[bytes], name: str = "The file", is_in_bucket: bool = False) -> None:
        with atomically(self._place(sha256)) as written:
            seen = hashlib.sha256()
            with written.open("wb") as copy:
                for chunk in chunks:
                    seen.update(chunk)
                    copy.write(chunk)
            if seen.hexdigest() != sha256:
                raise BadInput(f"{name} does not have the SHA-256 {sha256}: it changed or was damaged on the way.")
            if self._bucket and not is_in_bucket:  # First, so that a copy here proves that the bucket has it.
                self._bucket.put(sha256, written)

    def _place(self, sha256: str) -> Path:
        if not re.fullmatch(SHA256, sha256):
            raise BadInput(f"{sha256[:80]!r} is not a SHA-256.")
        return self.folder / sha256[:2] / sha256


def chunks_of(source: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(source.read, _CHUNK_BYTES), b"")


def plain_name(name: str) -> str:
    """The last part of a name, fit for any file system."""
    last = re.sub(r'[\x00-\x1f<>:"|?*]', "_", re.split(r"[/\\]", name)[-1])
    return last.encode(errors="replace")[-_NAME_BYTES:].decode(errors="ignore").strip(". ") or "upload"
