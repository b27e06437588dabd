"""Follows a line of text by its pixels, and says when they have changed enough to read it again."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.pictures import Pixels

from ..networks.text_reader import Quad
from .reading import Reading, sides

_THICKNESS = 28  # Pixels to which a line is scaled for matching.
_REACH = 36  # Of those pixels, between two looks: a line may move by more than its own thickness.
_LOST = 0.5  # Correlation below which the best match is something else.
_FLAT = 4.0  # Grey levels; keeps noise on a blank patch from counting as a pattern.


@dataclass(eq=False)
class Region:
    quad: Quad
    reading: Reading
    _patch: NDArray[np.float32] = field(init=False)
    _corner: NDArray[np.float32] = field(init=False)
    """Where the patch begins, from the outline's first corner."""
    _scale: float = field(init=False)

    def remember(self, pixels: Pixels) -> Region:
        """Later frames are held against this one."""
        self._scale = _THICKNESS / min(sides(self.quad))
        low, high = self.quad.min(axis=0), self.quad.max(axis=0)
        self._corner = low - self.quad[0]
        self._patch = self._view(pixels, low, np.maximum(4, (high - low) * self._scale))
        return self

    def follow(self, pixels: Pixels) -> float:
        """Moves with the line. Gives the change in its most altered character, in standard deviations of the patch."""
        size, origin = np.array(self._patch.shape[::-1]), self.quad[0] + self._corner
        around = self._view(pixels, origin - _REACH / self._scale, size + 2 * _REACH)
        scores = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best >= _LOST:
            exact = np.array([x + _vertex(scores[y], x), y + _vertex(scores[:, x], y)])
            self.quad = (self.quad + (exact - _REACH) / self._scale).astype(np.float32)
        now = self._view(pixels, self.quad[0] + self._corner, size)
        squares = (_standard(now) - _standard(self._patch)) ** 2
        return float(np.sqrt(cv2.blur(squares, (_THICKNESS * 3 // 4,) * 2).max()))

    def _view(self, pixels: Pixels, origin: NDArray[np.floating], size: NDArray[np.floating]) -> NDArray[np.float32]:
        """Grey, softened and scaled. It is cut at twice the size and halved, as warping does not average."""
        (width, height), scale = (int(edge) for edge in size), 2 * self._scale
        warp = np.array([[scale, 0, -origin[0] * scale], [0, scale, -origin[1] * scale]])
        large = cv2.warpAffine(pixels, warp, (2 * width, 2 * height), borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(cv2.pyrDown(cv2.cvtColor(large, cv2.COLOR_RGB2GRAY)), np.float32)


def _standard(patch: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray((patch - patch.mean()) / max(_FLAT, float(patch.std())), np.float32)


def _vertex(scores: NDArray[np.generic], peak: int) -> float:
    """How far the top of a parabola through the peak lies from it."""
    if not 0 < peak < len(scores) - 1:
        return 0.0
    before, at, after = scores[peak - 1 : peak + 2].tolist()
    return float((before - after) / min(-1e-6, 2 * (before - 2 * at + after)))
