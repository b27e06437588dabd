"""Cosine, PSNR and SSIM of keyframes against frames."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from judge.media.frames import Frame
from judge.media.pictures import Pixels, resize
from judge.records.keyframes import Thresholds

from ..networks.picture_embedder import PictureEmbedder, unit

Floats = NDArray[np.float64]

IDENTICAL_PSNR = 100.0
"""Stands for infinity."""
_WINDOW = 7  # With the next two, SSIM as scikit-image computes it by default.
_C1, _C2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
_BOX = np.full(_WINDOW, 1 / _WINDOW, np.float32)
_SAMPLING_ERROR = 3.0  # Windows' scores spread by under 0.5, so this is six standard errors.
_UNBIASED = _WINDOW**2 / (_WINDOW**2 - 1)


@dataclass(frozen=True)
class Scores:
    """Keyframes by frames. Where only passing or failing matters, a cosine or SSIM may be an estimate.

    A cosine is NaN where it was not needed.
    """

    cosine: Floats
    psnr: Floats
    ssim: Floats

    def valid(self, limits: Thresholds) -> NDArray[np.bool_]:
        return (self.cosine >= limits.cosine) & ((self.psnr >= limits.psnr) | (self.ssim >= limits.ssim))


class Luma:
    """A picture with its share of SSIM's sums, which all its pairs reuse."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels

    @cached_property
    def _grey(self) -> cv2.typing.MatLike:
        return cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY)

    @cached_property
    def _sums(self) -> tuple[cv2.typing.MatLike, ...]:
        grey = self._grey.astype(np.float32)
        mean = _mean(grey)
        squared = mean * mean
        return grey, mean, squared + _C1 / 2, (_mean(grey * grey) - squared) * _UNBIASED + _C2 / 2

    def ssim(self, other: Luma) -> float:
        (grey, mean, light, spread), (other_grey, other_mean, other_light, other_spread) = self._sums, other._sums
        means = cv2.multiply(mean, other_mean)
        shared = cv2.addWeighted(_mean(cv2.multiply(grey, other_grey)), 2 * _UNBIASED, means, -2 * _UNBIASED, _C2)
        cv2.multiply(shared, cv2.addWeighted(means, 2, means, 0, _C1, dst=means), dst=shared)
        below = cv2.add(light, other_light)
        cv2.multiply(below, cv2.add(spread, other_spread, dst=means), dst=below)
        edge = _WINDOW // 2
        return float(cv2.mean(cv2.divide(shared, below, dst=shared)[edge:-edge, edge:-edge])[0])

    @cached_property
    def _tiles(self) -> tuple[NDArray[np.float32], ...]:
        """The windows that do not overlap: their pixels less the mean, their means, and their variances."""
        windows = sliding_window_view(self._grey, (_WINDOW, _WINDOW))[::_WINDOW, ::_WINDOW]
        tiles = windows.transpose(2, 3, 0, 1).astype(np.float32, order="C").reshape(_WINDOW**2, -1)
        tiles -= (mean := tiles.mean(axis=0))
        return tiles, mean, _covariance(tiles, tiles)

    def rough_ssim(self, other: Luma) -> tuple[float, float]:
        """From one window in 49, at a tenth of the cost; and an ample bound on its error."""
        (tiles, mean, spread), (other_tiles, other_mean, other_spread) = self._tiles, other._tiles
        light = (2 * mean * other_mean + _C1) / (mean**2 + other_mean**2 + _C1)
        shape = (2 * _covariance(tiles, other_tiles) + _C2) / (spread + other_spread + _C2)
        return float(np.mean(light * shape)), _SAMPLING_ERROR / math.sqrt(len(mean))

    def psnr(self, other: Luma) -> float:
        return min(IDENTICAL_PSNR, cv2.PSNR(self.pixels, other.pixels))


def _covariance(one: NDArray[np.float32], other: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(np.einsum("pt,pt->t", one, other) / (_WINDOW**2 - 1))


def _mean(values: cv2.typing.MatLike) -> cv2.typing.MatLike:
    return cv2.sepFilter2D(values, -1, _BOX, _BOX)  # Quicker than `blur`, which sums in doubles.


def patch_grid(pixels: Pixels, patches: int) -> tuple[int, int]:
    height, width = pixels.shape[:2]
    columns = min(patches, max(1, round(math.sqrt(patches * width / height))))
    return columns, max(1, round(patches / columns))


def descriptors(embedder: PictureEmbedder, pictures: Sequence[Pixels], grid: tuple[int, int]) -> Floats:
    """The mean of each picture's patch tokens, of length 1."""
    tokens = embedder.tokens(pictures, grid, exact=True)[1]  # In bf16, noise would choose a quiet shot's best frame.
    return unit(tokens.mean(axis=(1, 2))).astype(np.float64)


def compared(frame: Frame, size: tuple[int, int]) -> Pixels:
    return resize(frame.content(max(size)), size)
