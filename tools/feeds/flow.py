import math
from collections import deque

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import Feed
from judge.media.frames import Frame

from .thumbnails import SOURCE_EDGE

CELL = 16
_CELLS = 144
SPAN = CELL * math.sqrt(_CELLS)
"""The side, in the feed's pixels, of a square as large as the picture."""
DRIFT_SECONDS = 0.2
_LEAST_CONTRAST, _MOST_LIFT = 28, 3  # Spread of grey levels; more lift than this is mostly noise.
_TRACKING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)

Grey = NDArray[np.float32]


class Flow(Feed):
    """How each cell of a grid differs from the frame before, whatever the file's size and shape.

    `flow` is its shift [x, y] in the feed's pixels, and `texture` how firmly that can be told. `change` is in grey
    levels, with changes of light taken out; `drift` is the same since `DRIFT_SECONDS` ago. The note `grid` is
    [columns, rows].
    """

    def start(self) -> None:
        self._recent: deque[tuple[float, Grey]] = deque()

    def add(self, frame: Frame) -> None:
        source = cv2.cvtColor(frame.content(SOURCE_EDGE), cv2.COLOR_RGB2GRAY)
        if not self._recent:
            self._lay_grid(source.shape[1] / source.shape[0])
        small = cv2.resize(source.astype(np.float32), (self._grid[0] * CELL, self._grid[1] * CELL))
        grey = _lifted(np.asarray(cv2.GaussianBlur(small, (5, 5), 0.9), np.float32))
        while len(self._recent) > 1 and self._recent[1][0] <= frame.time - DRIFT_SECONDS + 1e-3:
            self._recent.popleft()
        earlier, previous = (_lit_like(self._recent[at][1], grey) if self._recent else grey for at in (0, -1))
        self._track(previous, grey)
        self.out.append("change", self._change(previous, grey))
        self.out.append("drift", self._change(earlier, grey))
        self._recent.append((frame.time, grey))

    def _lay_grid(self, aspect: float) -> None:
        columns = int(np.clip(round(math.sqrt(_CELLS * aspect)), 4, _CELLS // 4))
        self._grid = columns, round(_CELLS / columns)
        centres = np.meshgrid(*((np.arange(count) + 0.5) * CELL for count in self._grid))
        self._points = np.dstack(centres).reshape(-1, 2).astype(np.float32)
        self.out.note("grid", self._grid)

    def _track(self, previous: Grey, grey: Grey) -> None:
        moved, found, texture = cv2.calcOpticalFlowPyrLK(
            cv2.convertScaleAbs(previous),
            cv2.convertScaleAbs(grey),
            self._points,
            self._points.copy(),
            winSize=(CELL, CELL),
            maxLevel=2,
            criteria=_TRACKING,
            flags=cv2.OPTFLOW_LK_GET_MIN_EIGENVALS,
        )
        self.out.append("flow", np.where(found, moved - self._points, 0).astype(np.float16))
        self.out.append("texture", np.where(found, texture, 0).ravel().astype(np.float16))

    def _change(self, before: Grey, after: Grey) -> NDArray[np.float16]:
        step = after - before
        mean, square = (cv2.resize(part, self._grid, interpolation=cv2.INTER_AREA) for part in (step, step * step))
        return np.asarray(np.sqrt(np.maximum(square - mean * mean, 0)).ravel(), np.float16)


def _lifted(grey: Grey) -> Grey:
    """A night scene or a misty one with the contrast of any other, so that its movement counts as much."""
    mean, spread = map(np.ndarray.item, cv2.meanStdDev(grey))
    gain = min(_LEAST_CONTRAST / (spread + 1e-3), _MOST_LIFT)
    return grey if gain <= 1 else np.clip((grey - mean) * gain + min(max(mean, 70), 185), 0, 255)


def _lit_like(picture: Grey, model: Grey) -> Grey:
    (mean, spread), (wanted_mean, wanted_spread) = (map(np.ndarray.item, cv2.meanStdDev(p)) for p in (picture, model))
    gain = (wanted_spread + 1) / (spread + 1)
    return np.asarray(picture * gain + (wanted_mean - gain * mean), np.float32)
