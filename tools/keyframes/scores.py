"""Cosine, PSNR and SSIM of keyframes against frames, cheapest first.

A frame is valid when its cosine passes and PSNR or SSIM does. So a frame that fails both pixel tests for every
keyframe needs no embedding, and a pair that fails the cosine needs no SSIM. Nothing else is skipped, and nothing is
estimated: the valid frames and their scores are those of measuring every pair.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.frames import Frame
from judge.media.pictures import Pixels, crop, resize
from judge.records.keyframes import Thresholds
from judge.records.place import Box

from ..networks.picture_embedder import PictureEmbedder, unit
from .inputs import Inputs

Floats = NDArray[np.float64]

IDENTICAL_PSNR = 100.0
"""Stands for infinity."""
_WINDOW = 7  # With the next two, SSIM as scikit-image computes it by default.
_C1, _C2 = (0.01 * 255) ** 2, (0.03 * 255) ** 2
_UNBIASED = _WINDOW**2 / (_WINDOW**2 - 1)
_BATCH = 8


@dataclass(frozen=True)
class Scores:
    """Keyframes by frames. NaN is what was not measured."""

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
    def _sums(self) -> tuple[cv2.typing.MatLike, ...]:
        grey = cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
        mean = _mean(grey)
        squared = mean * mean
        return grey, mean, squared + _C1 / 2, (_mean(grey * grey) - squared) * _UNBIASED + _C2 / 2

    def ssim(self, other: "Luma") -> float:
        (grey, mean, light, spread), (other_grey, other_mean, other_light, other_spread) = self._sums, other._sums
        means = cv2.multiply(mean, other_mean)
        shared = cv2.addWeighted(_mean(cv2.multiply(grey, other_grey)), 2 * _UNBIASED, means, -2 * _UNBIASED, _C2)
        cv2.multiply(shared, cv2.addWeighted(means, 2, means, 0, _C1, dst=means), dst=shared)
        below = cv2.add(light, other_light)
        cv2.multiply(below, cv2.add(spread, other_spread, dst=means), dst=below)
        edge = _WINDOW // 2
        return float(cv2.mean(cv2.divide(shared, below, dst=shared)[edge:-edge, edge:-edge])[0])

    def psnr(self, other: "Luma") -> float:
        return min(IDENTICAL_PSNR, cv2.PSNR(self.pixels, other.pixels))


def _mean(values: cv2.typing.MatLike) -> cv2.typing.MatLike:
    return cv2.blur(values, (_WINDOW, _WINDOW))


def descriptors(embedder: PictureEmbedder, pictures: Sequence[Pixels], patches: int) -> Floats:
    """The mean of each picture's patch tokens, of length 1. The pictures have one shape."""
    height, width = pictures[0].shape[:2]
    columns = min(patches, max(1, round(math.sqrt(patches * width / height))))
    tokens = embedder.tokens(pictures, (columns, max(1, round(patches / columns))))[1]
    return unit(tokens.mean(axis=(1, 2))).astype(np.float64)


def compared(frame: Frame, size: tuple[int, int]) -> Pixels:
    return resize(frame.content(max(size)), size)


def score(
    frames: Iterable[Frame], inputs: Inputs, embedder: PictureEmbedder, limits: Thresholds, *, gated: bool
) -> Scores:
    """One column for each frame, in one pass. Without `gated`, every pair gets all three scores."""
    views = {
        view: _View(inputs, view, embedder, limits, gated)
        for view in dict.fromkeys(reference.view for reference in inputs.references)
    }
    columns: list[Floats] = []
    previous: Pixels | None = None
    for frame in frames:
        pixels = compared(frame, inputs.size)
        if previous is not None and np.array_equal(pixels, previous):
            columns.append(columns[-1])
            continue
        previous = pixels
        columns.append(np.full((3, len(inputs.references)), np.nan))
        for box, view in views.items():
            view.add(Luma(np.ascontiguousarray(crop(pixels, box))), columns[-1])
    for view in views.values():
        view.flush()
    return Scores(*np.stack(columns, axis=-1))


class _View:
    """The keyframes that are held against one part of the frame, and the frames that wait to be embedded."""

    def __init__(self, inputs: Inputs, box: Box, embedder: PictureEmbedder, limits: Thresholds, gated: bool) -> None:
        self._keys = {n: Luma(np.ascontiguousarray(r.pixels)) for n, r in enumerate(inputs.references) if r.view == box}
        self._embedder, self._limits, self._gated = embedder, limits, gated
        self._vectors = descriptors(embedder, [key.pixels for key in self._keys.values()], limits.patches)
        self._waiting: list[tuple[Luma, Floats]] = []

    def add(self, frame: Luma, column: Floats) -> None:
        _, psnr, _ = column
        for n, key in self._keys.items():
            psnr[n] = key.psnr(frame)
        if not self._gated or self._passes_on_pixels(frame, column):
            self._waiting.append((frame, column))
        if len(self._waiting) == _BATCH:
            self.flush()

    def _passes_on_pixels(self, frame: Luma, column: Floats) -> bool:
        _, psnr, ssim = column
        nearest_first = sorted(self._keys, key=lambda n: -psnr[n])
        if psnr[nearest_first[0]] >= self._limits.psnr:
            return True
        for n in nearest_first:
            ssim[n] = self._keys[n].ssim(frame)
            if ssim[n] >= self._limits.ssim:
                return True
        return False

    def flush(self) -> None:
        if not self._waiting:
            return
        vectors = descriptors(self._embedder, [frame.pixels for frame, _ in self._waiting], self._limits.patches)
        for (frame, (cosine, _, ssim)), vector in zip(self._waiting, vectors, strict=True):
            cosine[list(self._keys)] = np.minimum(1, self._vectors @ vector)
            for n, key in self._keys.items():
                if np.isnan(ssim[n]) and (not self._gated or cosine[n] >= self._limits.cosine):
                    ssim[n] = key.ssim(frame)
        self._waiting.clear()
