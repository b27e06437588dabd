"""Changes to a whole picture, from which the planters of sets, styles and picture quality are made."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from judge.media.pictures import Pixels, from_jpeg, resize

Filter = Callable[[Pixels], Pixels]

_NOMINAL_SIDE = 512


def _pixels(values: ArrayLike) -> Pixels:
    return np.asarray(np.clip(np.asarray(values), 0, 255), np.uint8)


def _scale(pixels: Pixels) -> float:
    """Sizes are given for a picture of 512 x 512, so that they look the same at any resolution."""
    return float(np.sqrt(pixels.shape[0] * pixels.shape[1])) / _NOMINAL_SIDE


def _grey(pixels: Pixels) -> Pixels:
    return _pixels(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))


def blurred(pixels: Pixels, sigma: float) -> Pixels:
    return _pixels(cv2.GaussianBlur(pixels, (0, 0), sigma * _scale(pixels)))


def noisy(pixels: Pixels, sigma: float, random: np.random.Generator) -> Pixels:
    return _pixels(pixels + sigma * max(1.0, _scale(pixels)) * random.standard_normal(pixels.shape, np.float32))


def starved(pixels: Pixels, quality: int) -> Pixels:
    """Saved as a JPEG of that quality."""
    bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return from_jpeg(cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())


def banded(pixels: Pixels, step: int) -> Pixels:
    return _pixels(pixels // step * step + step / 2)


def exposed(pixels: Pixels, gain: float) -> Pixels:
    return _pixels(pixels * np.float32(gain))


def monochrome(pixels: Pixels) -> Pixels:
    return np.repeat(_grey(pixels)[..., None], 3, axis=2)


def sepia(pixels: Pixels) -> Pixels:
    return _pixels(_grey(pixels)[..., None] * np.array([1.2, 1.0, 0.75], np.float32))


def hue_turned(pixels: Pixels, degrees: float) -> Pixels:
    hsv = _pixels(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL))
    hsv[..., 0] += np.uint8(round(degrees / 360 * 256) % 256)
    return _pixels(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB_FULL))


def tinted(pixels: Pixels, gains: tuple[float, float, float]) -> Pixels:
    return _pixels(pixels * np.array(gains, np.float32))


def cartoon(pixels: Pixels) -> Pixels:
    """Flat colour inside black outlines."""
    height, width = pixels.shape[:2]
    flat = resize(pixels, (max(1, width // 2), max(1, height // 2)))
    for _ in range(3):
        flat = _pixels(cv2.bilateralFilter(flat, 7, 50, 7))
    hsv = _pixels(cv2.cvtColor(resize(flat, (width, height)), cv2.COLOR_RGB2HSV))
    hsv[..., 1], hsv[..., 2] = _pixels(hsv[..., 1] * 1.3), _pixels(hsv[..., 2] // 48 * 48 + 36.0)
    grey = _grey(pixels)
    is_line = blurred(grey, 2.2).astype(np.int16) - blurred(grey, 1.0) > 3
    return _pixels(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB) * ~is_line[..., None])


def pencil_sketch(pixels: Pixels) -> Pixels:
    grey = _grey(pixels)
    lines = 255 * np.minimum(1, (grey + np.float32(8)) / (blurred(grey, 4) + np.float32(8))) ** 2
    return np.repeat(_pixels(lines)[..., None], 3, axis=2)


def filling(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    """The middle of the picture at that width and height, without stretching it."""
    height, width = pixels.shape[:2]
    scale = min(width / size[0], height / size[1])
    left, top = int((width - size[0] * scale) / 2), int((height - size[1] * scale) / 2)
    return resize(pixels[top : height - top, left : width - left], size)
