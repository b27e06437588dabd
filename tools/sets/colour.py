"""Colour, in CIELAB: a difference of 2 is just seen, and one of 10 is another colour."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .probes import Vectors

_LIGHTNESS_WEIGHT = 0.4  # Two views of a room differ more in how they are lit than in hue.


def lab(rgb: ArrayLike) -> Vectors:
    """Of n x 3 levels from 0 to 255."""
    scaled = np.clip(np.asarray(rgb, np.float32) / 255, 0, 1)[None]
    return np.asarray(cv2.cvtColor(scaled, cv2.COLOR_RGB2Lab)[0], np.float32)


def colourfulness(colours: Vectors) -> float:
    curve = np.vander(colours[:, 0] / 100, 5)
    residual = colours[:, 1:] - curve @ np.linalg.lstsq(curve, colours[:, 1:], rcond=1e-4)[0]
    return float(np.sqrt((residual**2).sum(axis=1).mean()))


def palette_distance(one: ArrayLike, other: ArrayLike) -> float:
    """How far the narrower palette is from lying within the wider, as a close-up's does within its wide shot's."""
    apart = np.linalg.norm((lab(one)[:, None] - lab(other)) * (_LIGHTNESS_WEIGHT, 1, 1), axis=2)
    return float(min(apart.min(axis=0).mean(), apart.min(axis=1).mean()))


def grade_distance(one: ArrayLike, other: ArrayLike) -> float:
    """Between the colours of the same things, row by row, at equal exposure.

    Only what one turn of hue, one gain of saturation and one cast explain is counted, since things also move and are
    mismatched. Grey things show no such change, so the more colourful half decides.
    """
    levels = [np.asarray(rgb, np.float32) for rgb in (one, other)]
    brighter = max(rgb.mean() for rgb in levels)
    before, after = (lab(rgb * brighter / max(float(rgb.mean()), 1))[:, 1:] @ (1, 1j) for rgb in levels)
    turn = np.exp(1j * np.angle(np.vdot(before - before.mean(), after - after.mean())))
    graded = after.mean() + (before - before.mean()) * turn * (after.std() + 0.1) / (before.std() + 0.1)
    chroma = abs(before) + abs(after)
    return float(min(np.median(abs(moved - before)[chroma >= np.median(chroma)]) for moved in (graded, after)))
