"""Whether two thumbnails show one camera set-up, which is what tells a jump or a flash from a cut."""

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.pictures import Pixels

Floats = NDArray[np.float32]

_GRAIN = 2.0  # Grey levels of local contrast that are noise.
_FARTHEST_SHIFT = 0.35  # Of the picture: past this too little is shared to call it one view.


def detail(grey: Pixels) -> Floats:
    """The picture without its lighting: zero-mean, and of like contrast everywhere."""
    level = grey.astype(np.float32)
    level *= 50 / max(float(level.std()), 8)
    fine = cv2.GaussianBlur(level, (0, 0), 0.7) - cv2.GaussianBlur(level, (0, 0), 3)
    return np.asarray(fine / (np.sqrt(cv2.GaussianBlur(fine * fine, (0, 0), 3)) + _GRAIN), np.float32)


def correlation(a: Floats, b: Floats) -> float:
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))


def likeness(before: Pixels, after: Pixels) -> float:
    """How well the detail agrees (0 to 1) once movement is undone."""
    first, second = detail(before), detail(after)
    side = len(first)
    shift = np.array(cv2.phaseCorrelate(first.copy(), second.copy())[0], np.float32)
    starts = [np.zeros(2, np.float32)] + ([shift] if 1.5 < np.abs(shift).max() < _FARTHEST_SHIFT * side else [])
    return max(_followed(first, second, start) for start in starts)


def _followed(first: Floats, second: Floats, start: Floats) -> float:
    grid = np.dstack(np.meshgrid(*[np.arange(len(first), dtype=np.float32)] * 2))
    finder = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    finder.setFinestScale(0)
    finder.setPatchSize(12)
    a, b = (np.clip(128 + 50 * picture, 0, 255).astype(np.uint8) for picture in (first, second))
    moved = cv2.remap(b, grid + start, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    # Smoothing keeps the flow from bending one scene into another.
    flow = cv2.GaussianBlur(finder.calc(a, moved, np.zeros_like(grid)), (0, 0), 3) + start
    undone = cv2.remap(second, grid + flow, None, cv2.INTER_LINEAR)
    seen = undone != 0
    return correlation(first[seen], undone[seen])
