"""Clips of known movement. A scene is a function from seconds to pixels."""

from functools import cache, lru_cache

import cv2
import numpy as np

from judge.media.writing import write_video
from tests.support.media import texture

WIDTH, HEIGHT = 320, 180


@cache
def _set(seed):
    return texture(2 * WIDTH, 2 * HEIGHT, seed)


@lru_cache(maxsize=4)
def view(x=0.0, y=0.0, scale=1.0, degrees=0.0, seed=0):
    """The set, seen by a camera aimed x pixels to the right and y down."""
    matrix = cv2.getRotationMatrix2D((WIDTH + x, HEIGHT + y), degrees, scale)
    matrix[:, 2] -= (WIDTH / 2 + x, HEIGHT / 2 + y)
    return cv2.warpAffine(_set(seed), matrix, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)


def with_figure(pixels, left):
    pixels, whole = pixels.copy(), int(left)
    figure = cv2.getRectSubPix(_set(99), (70, 110), (100 - (left - whole), 100))
    behind, part = pixels[60:170, [whole, whole + 69]], left - whole
    pixels[60:170, whole : whole + 70] = 255 - figure // 2
    for side, (column, cover) in enumerate(((whole, 1 - part), (whole + 69, part))):
        pixels[60:170, column] = cover * pixels[60:170, column] + (1 - cover) * behind[:, side]
    return pixels


def walk(second, seed=0):
    return with_figure(view(seed=seed), 20 + 50 * second)


def film(folder, scene, seconds=2.5, fps=24, name="clip", **options):
    times = (np.arange(round(seconds * fps)) / fps).tolist()
    return write_video(folder / f"{name}.mp4", ((t, scene(t)) for t in times), fps=fps, **options)


def at_rate(fps, scene=walk):
    """The scene as first made at that rate."""
    return lambda second: scene(int(second * fps + 1e-6) / fps)


def lit(pixels, gain):
    return cv2.convertScaleAbs(pixels, alpha=float(gain))
