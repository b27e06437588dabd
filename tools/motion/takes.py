"""The flow feed, cut into takes: stretches with no cut, dissolve or fade in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import uniform_filter

from judge.evidence.bench import Bench
from judge.records.place import Place
from judge.records.result import Result

from ..feeds.flow import CELL, SPAN, Flow
from ..feeds.thumbnails import Thumbnails

Array = NDArray[Any]

# Least eigenvalue at which a cell's shift is more than noise. Flat walls gave under 0.0002, and a wooden floor 0.0004.
_TEXTURED, _FAINTLY_TEXTURED = 0.001, 0.0002
_BESIDE_BLEND = 0.13  # Seconds left out on each side of a dissolve or fade, whose ends are known no better.
CREPT = 14  # Thumbnail levels between the ends of a slow scene; frozen ones gave up to 11.
CAPTIONS_FROM = 0.6  # Of the height. Upright drama sets its subtitles well above the bottom edge.
_BLANK = 1.5  # Spread of thumbnail levels.
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True, eq=False)
class Take:
    """Row n of each array is frame n; a step is the change into that frame, so row 0 holds none of this take's."""

    file: int
    time: Array
    end: float
    grid: tuple[int, int]
    flow: Array
    texture: Array
    change: Array
    drift: Array
    grey: Array
    colour: Array

    @property
    def start(self) -> float:
        return float(self.time[0])

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def __len__(self) -> int:
        return len(self.time)

    def at(self, frame: int) -> float:
        """When that frame appears; past the last, when the take ends."""
        return float(self.time[frame]) if frame < len(self) else self.end

    def frame(self, second: float) -> int:
        """The first frame from that second on, or the last of all."""
        return min(int(np.searchsorted(self.time, second - 1e-3)), len(self) - 1)

    def place(self, start: float, end: float) -> dict[str, Any]:
        return dict(Place(file=self.file, start=start, end=end))

    @cached_property
    def steps(self) -> Array:
        """Each step's change where it is greatest, in grey levels."""
        steps = busiest(self.change, 2)
        steps[0] = 0
        return steps

    @cached_property
    def centres(self) -> Array:
        """Of the cells, as x + iy from the middle, in picture sizes."""
        x, y = np.meshgrid(*((np.arange(count) - (count - 1) / 2) * CELL / SPAN for count in self.grid))
        return np.asarray(x + 1j * y).ravel()

    @cached_property
    def above_captions(self) -> Array:
        columns, rows = self.grid
        return np.arange(columns * rows) < columns * round(rows * CAPTIONS_FROM)

    @cached_property
    def is_tracked(self) -> Array:
        """For each frame and cell. Where nothing is crisp, fainter detail has to do."""
        crisp = np.percentile(self.texture[1 :: 1 + len(self) // 64].astype(np.float32), 75)
        return np.asarray(self.texture > np.clip(crisp / 4, _FAINTLY_TEXTURED, _TEXTURED))

    def velocities(self, frames: Array) -> Array:
        """Each cell's shift into those frames, as x + iy in the feed's pixels; 0 where it cannot be tracked."""
        return np.asarray(self.flow[frames].astype(np.float32).view(np.complex64)[..., 0] * self.is_tracked[frames])

    def around(self, cells: Array) -> Array:
        """For each row, the mean over each cell and its neighbours."""
        return np.asarray(uniform_filter(cells.reshape(-1, *self.grid[::-1]), (1, 3, 3))).reshape(cells.shape)

    def is_blank(self, frame: int) -> bool:
        """As at the start of a fade, where nothing can be seen to move or to stop."""
        return bool(self.grey[frame].std() < _BLANK)

    def difference(self, first: int, last: int, share: float = 1.0) -> float:
        """Between two frames where it is greatest, in thumbnail levels, in that top share of the picture."""
        a, b = (self.grey[frame][: round(share * self.grey.shape[1])].astype(int) for frame in (first, last))
        step = np.abs(a - b - np.median(a - b))
        return float(np.sort(step, None)[-8:].mean())

    def shifts(self, first: int, last: int) -> tuple[Array, Array]:
        """How far each cell's content went from one frame to another, in picture sizes, and whether that is known."""
        x, y = self.flow[first + 1 : last + 1].sum(axis=0, dtype=np.float32).T
        return (x + 1j * y) / SPAN, np.asarray(self.is_tracked[first + 1 : last + 1].all(axis=0))


def busiest(cells: Array, count: int) -> Array:
    """For each frame, the mean of its `count` largest cells."""
    blocks = (cells[first : first + _ROWS_AT_ONCE].astype(np.float32) for first in range(0, len(cells), _ROWS_AT_ONCE))
    return np.concatenate([np.sort(block)[:, -count:].mean(axis=1) for block in blocks])


def takes(bench: Bench) -> Iterator[Take]:
    """Those of two frames or more, in every file. Declare both feeds, and `uses=("shots",)`."""
    for file, (media, edit) in enumerate(zip(bench.files, bench.run("shots").values["files"], strict=True)):
        flow, thumbnails = bench.feed(Flow, media), bench.feed(Thumbnails, media)
        time = thumbnails["time"]
        blends = [(start - _BESIDE_BLEND, end + _BESIDE_BLEND) for start, end in edit["dissolves"] + edit["fades"]]
        hard = [(cut, cut) for cut in edit["cuts"] if not any(start <= cut <= end for start, end in blends)]
        start = 0.0
        for end, following in [*sorted(blends + hard), (media.duration, 0.0)]:
            rows = slice(*np.searchsorted(time, (start - 1e-3, end - 1e-3)))
            if rows.stop - rows.start > 1:
                yield Take(
                    file,
                    time[rows],
                    end,
                    tuple(flow.notes["grid"]),
                    *(flow[name][rows] for name in ("flow", "texture", "change", "drift")),
                    *(thumbnails[name][rows] for name in ("grey", "colour")),
                )
            start = following


def nothing_to_follow(bench: Bench) -> Result:
    if all(len(media.times) == 1 for media in bench.files):
        return Result.nothing_there("There is only one frame, so there is no motion to measure.")
    return Result.not_sure("No shot here has frames enough to measure motion on.")
