"""Feeds: per-file signals that tools share. They are written to disk as they come, so memory stays flat."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic_core import to_json

from judge.evidence.networks import Network, Networks
from judge.media.frames import Frame
from judge.media.media import Media

_INDEX = "index.json"


class FeedWriter:
    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._open: dict[str, BinaryIO] = {}
        self._layouts: dict[str, tuple[str, tuple[int, ...]]] = {}
        self._notes: dict[str, Any] = {}

    def append(self, name: str, row: ArrayLike) -> None:
        """Adds a row to the named array. Every row has the first one's shape and type."""
        self.extend(name, np.asarray(row)[np.newaxis])

    def extend(self, name: str, rows: ArrayLike) -> None:
        block = np.asarray(rows)
        dtype, shape = self._layouts.setdefault(name, (block.dtype.str, block.shape[1:]))
        if block.shape[1:] != shape:
            raise ValueError(f"Rows of {name} have the shape {shape}, not {block.shape[1:]}")
        if name not in self._open:
            self._open[name] = (self._folder / f"{name}.bin").open("wb")
        self._open[name].write(block.astype(dtype, casting="same_kind", copy=False).tobytes())

    def note(self, name: str, value: object) -> None:
        """Keeps a small JSON-able value."""
        self._notes[name] = value

    def close(self) -> None:
        for file in self._open.values():
            file.close()
        index = to_json({"arrays": self._layouts, "notes": self._notes}, fallback=lambda array: array.tolist())
        (self._folder / _INDEX).write_bytes(index)


class FeedData:
    """A filled feed. Arrays are mapped from disk; one that got no row is empty."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        index = json.loads((folder / _INDEX).read_bytes())
        self._layouts: dict[str, tuple[str, list[int]]] = index["arrays"]
        self.notes: dict[str, Any] = index["notes"]

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._layouts:
            return np.zeros(0)
        dtype, shape = self._layouts[name]
        path = self._folder / f"{name}.bin"
        if not path.stat().st_size:
            return np.zeros((0, *shape), dtype)
        return np.asarray(np.memmap(path, dtype, "r")).reshape(-1, *shape)


class Feed:
    """Subclass it. A feed depends on one file's content alone, never on an item's context.

    `add` gets every frame of the single decoding pass; a picture is one frame. A feed without `add`, such as one
    for sound, costs no pass. `finish` runs after those in `needs` have finished, and reads them with `self.read`.
    """

    needs: ClassVar[tuple[type[Feed], ...]] = ()
    networks: ClassVar[tuple[Network[Any], ...]] = ()

    def __init__(
        self, media: Media, out: FeedWriter, networks: Networks, read: Callable[[type[Feed]], FeedData]
    ) -> None:
        self.media = media
        self.out = out
        self.load = networks.load
        self.read = read
        self.start()

    def start(self) -> None:
        """Sets up state. An error here, such as missing weights, spares the other feeds."""

    def add(self, frame: Frame) -> None: ...

    def finish(self) -> None: ...
