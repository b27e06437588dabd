"""What one picture says of its own quality. Lengths are in pixels of a picture with the area of 512 x 512."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.pictures import Pixels, fit

from .steps import Floats, comb_strength, lattice_strength, mosaic_strength, slopes, starvation, terraced_share

NOMINAL_SIDE = 512
_BANDS = 6
_LEAST_EDGE, _FEWEST_EDGES = 1.2, 40  # Grey levels a pixel; and edge pixels in a band.
_FINE, _COARSE = 0.8, 2.5
_WIDEST, _LONE_BAND = 8.0, 0.3
_TILE = 16
# Clean tuning pictures reached 0.015 and 0.1.
_FAINT_TERRACES, _FAINT_COMB = 0.04, 0.14
_WHITE, _NEAR_WHITE, _INK = 247, 230, 90


class Measures(NamedTuple):
    edge_width: float
    """Gaussian sigma of the edges in the sharp part of the picture."""
    noise: float
    """Standard deviation, in grey levels, in its smoothest parts."""
    blocking: float
    """About the height, in grey levels, of the steps between blocks."""
    banding: float
    """1 where terraces of flat tone begin to show."""
    burnt: float
    """Share that is pure white beside picture, which leaves out a white backdrop."""
    darkest: float
    brightest: float


def measure(grey: Pixels, colour: Pixels, *, is_video: bool) -> Measures:
    """`grey` is at full resolution; `colour` is the same picture at any size."""
    scale = NOMINAL_SIDE / np.sqrt(grey.size)
    nominal = fit(grey, min(4 * NOMINAL_SIDE, round(max(grey.shape) * scale)))
    # Enlarging would smooth away the grain and steps of a small picture.
    fine = nominal if scale < 1 else grey
    levels = np.cumsum(np.bincount(nominal[::2, ::2].ravel(), minlength=256))
    darkest, brightest = np.searchsorted(levels / levels[-1], (0.001, 0.999)).tolist()
    width = _edge_width(nominal)
    blocking = max(lattice_strength(grey), mosaic_strength(fine), starvation(grey, width) if is_video else 0.0)
    banding = max(terraced_share(fine) / _FAINT_TERRACES, comb_strength(colour) / _FAINT_COMB)
    return Measures(width, _noise(fine), blocking, banding, _burnt(nominal), darkest, brightest)


def _tiles(values: NDArray[np.generic]) -> Floats:
    size = max(1, values.shape[1] // _TILE), max(1, values.shape[0] // _TILE)
    return np.asarray(cv2.resize(values.astype(np.float32), size, interpolation=cv2.INTER_AREA), np.float32)


def _edge_width(grey: Pixels) -> float:
    """Further blur flattens a sharp edge much and a soft one little, whatever its contrast."""
    across, down = slopes(grey, _FINE)
    fine, coarse = cv2.magnitude(across, down), cv2.magnitude(*slopes(grey, _COARSE))
    ridges = cv2.Canny((across * 64).astype(np.int16), (down * 64).astype(np.int16), 24, 24, L2gradient=True) > 0
    ridges &= coarse > _LEAST_EDGE * min(1.0, max(0.3, float(grey.std()) / 40))
    widths = np.full(_BANDS, np.inf)
    for band, rows in enumerate(np.array_split(np.arange(len(grey)), _BANDS)):
        on = ridges[rows]
        if on.sum() >= _FEWEST_EDGES:
            ratio = max(float(np.percentile(fine[rows][on] / coarse[rows][on], 75)), 1.001) ** 2
            widths[band] = np.sqrt(max(0.0, (_COARSE**2 - ratio * _FINE**2) / (ratio - 1)))
    # Shallow focus leaves a subject sharp: in two bands, or in mid-picture. A sharp subtitle or logo is neither.
    return float(min(np.sort(widths)[1], widths[1:-2].min() + _LONE_BAND, _WIDEST))


def _noise(grey: Pixels) -> float:
    """Immerkaer's kernel cancels slopes and straight edges. Texture covers a part of a picture, and noise all of it."""
    kernel = np.outer((1, -2, 1), (1, -2, 1)).astype(np.float32) / 6
    grain, level = _tiles(np.abs(cv2.filter2D(grey, cv2.CV_32F, kernel))), _tiles(grey)
    unclipped = grain[(level > 12) & (level < 243)]
    return float(np.percentile(unclipped, 15) * np.sqrt(np.pi / 2)) if unclipped.size > 0.1 * grain.size else 0.0


def _burnt(grey: Pixels) -> float:
    # A white backdrop is near white all over, and line art has ink beside its white.
    is_picture, has_ink = _tiles(grey < _NEAR_WHITE) > 0.05, _tiles(grey < _INK) > 0.02
    return float(
        _tiles(grey >= _WHITE)[is_picture & ~has_ink].sum() / max(0.25 * is_picture.size, int(is_picture.sum()))
    )
