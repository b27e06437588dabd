import math
from collections import deque
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import Feed
from judge.media.frames import Frame
from judge.media.pictures import Pixels

CELL = 16
_CELLS = 144
SPAN = CELL * math.sqrt(_CELLS)
"""The side, in the feed's pixels, of a square as large as the picture."""
DRIFT_SECONDS = 0.2
_LEAST_CONTRAST, _MOST_LIFT = 28, 3  # Spread of grey levels; more lift than this is mostly noise.
_SOFTENING, _MEAN = cv2.getGaussianKernel(5, 0.9, cv2.CV_32F), np.full(CELL, 1 / CELL, np.float32)
_TRACKING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)

Grey = NDArray[np.float32]


class _Seen(NamedTuple):
    time: float
    grey: Grey
    mean: float
    spread: float


class Flow(Feed):
    """How each cell of a grid differs from the frame before, whatever the file's size and shape.

    `flow` is its shift [x, y] in the feed's pixels, and `texture` how firmly that can be told. `change` is in grey
    levels, with changes of light taken out; `drift` is the same since `DRIFT_SECONDS` ago. The note `grid` is
    [columns, rows].
    """

    def start(self) -> None:
        self._recent: deque[_Seen] = deque()
        x0, y0, x1, y1 = self.media.area
        aspect = self.media.width * (x1 - x0) / (self.media.height * (y1 - y0))
        columns = int(np.clip(round(math.sqrt(_CELLS * aspect)), 4, _CELLS // 4))
        grid = columns, round(_CELLS / columns)
        self.out.note("grid", grid)
        self._size = grid[0] * CELL, grid[1] * CELL
        centres = np.meshgrid(*((np.arange(count) + 0.5) * CELL for count in grid))
        self._points = np.dstack(centres).reshape(-1, 2).astype(np.float32)

    def add(self, frame: Frame) -> None:
        now = _seen(frame.time, frame.squeezed(self._size, grey=True))
        while len(self._recent) > 1 and self._recent[1].time <= frame.time - DRIFT_SECONDS + 1e-3:
            self._recent.popleft()
        earlier, previous = (self._recent[at] if self._recent else now for at in (0, -1))
        self._track(previous, now)
        self.out.append("change", _change(previous, now))
        self.out.append("drift", _change(earlier, now))
        self._recent.append(now)

    def _track(self, previous: _Seen, now: _Seen) -> None:
        gain = _gain(previous, now)
        moved, found, texture = cv2.calcOpticalFlowPyrLK(
            cv2.convertScaleAbs(previous.grey, alpha=gain, beta=now.mean - gain * previous.mean),
            cv2.convertScaleAbs(now.grey),
            self._points,
            self._points.copy(),
            winSize=(CELL, CELL),
            maxLevel=2,
            criteria=_TRACKING,
            flags=cv2.OPTFLOW_LK_GET_MIN_EIGENVALS,
        )
        self.out.append("flow", np.where(found, moved - self._points, 0).astype(np.float16))
        self.out.append("texture", np.where(found, texture, 0).ravel().astype(np.float16))


def _change(before: _Seen, after: _Seen) -> NDArray[np.float16]:
    step = cv2.scaleAdd(before.grey, -_gain(before, after), after.grey).reshape(-1, CELL, after.grey.shape[1])
    # Two products take each cell's mean, many times as quickly as scaling down does.
    mean, square = ((_MEAN @ part).reshape(-1, CELL) @ _MEAN for part in (step, step * step))
    return np.asarray(np.sqrt(np.maximum(square - mean * mean, 0)), np.float16)


def _seen(time: float, pixels: Pixels) -> _Seen:
    """A night scene or a misty one gets the contrast of any other, so that its movement counts as much."""
    grey = np.asarray(cv2.sepFilter2D(pixels, cv2.CV_32F, _SOFTENING, _SOFTENING), np.float32)
    mean, spread = map(np.ndarray.item, cv2.meanStdDev(grey))
    gain = min(_LEAST_CONTRAST / (spread + 1e-3), _MOST_LIFT)
    if gain > 1:
        grey = np.clip((grey - mean) * gain + min(max(mean, 70), 185), 0, 255)
        mean, spread = map(np.ndarray.item, cv2.meanStdDev(grey))
    return _Seen(time, grey, mean, spread)


def _gain(before: _Seen, after: _Seen) -> float:
    """What lights one picture like the other."""
    return (after.spread + 1) / (before.spread + 1)
