"""Steps that do not belong to the scene: between blocks, and between bands of tone."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.signal import find_peaks

from judge.media.pictures import Pixels, fit

Floats = NDArray[np.float32]

_LARGEST_STEP = 12  # Grey levels. Steps are capped, so that a few real edges cannot pass for a lattice.
_SMALLEST_BLOCK, _LARGEST_BLOCK = 3.5, 40
_SPECTRUM = 16384
_MACROBLOCK = 16
_TOOTH, _FEWEST_TEETH = 0.1, 3  # Of the tallest.
_SQUARE = 0.3  # Clean tuning pictures reached 0.17, and mosaics were over 0.5.
# H.264 at CRF 28 left a ripple under 0.16 and edges under 0.9 px; at CRF 48, over 0.24 and 0.94 px.
_STARVED_RIPPLE, _STARVED_WIDTH = 0.21, 0.85


def slopes(grey: Pixels, sigma: float) -> tuple[Floats, Floats]:
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
    across, down = (cv2.Sobel(smooth, cv2.CV_32F, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1)))
    return np.asarray(across, np.float32), np.asarray(down, np.float32)


def lattice_strength(grey: Pixels) -> float:
    """Steps at one period both ways. Any period is tried: a picture may be resized after it was compressed."""
    if min(grey.shape) < 2 * _LARGEST_BLOCK:
        return 0.0
    return float(np.minimum(_periods(grey[::2]), _periods(np.ascontiguousarray(grey[:, ::2].T))).max())


def _periods(lines: Pixels) -> Floats:
    steps = np.minimum(cv2.absdiff(lines[:, 1:], lines[:, :-1]), _LARGEST_STEP).mean(axis=0)
    peaks = steps[1:-1] - (steps[:-2] + steps[2:]) / 2
    spectrum = np.abs(np.fft.rfft(np.clip(peaks, *np.percentile(peaks, (2, 98))), _SPECTRUM)) / len(peaks)
    spectrum = cv2.dilate((spectrum - 2 * np.median(spectrum))[None], np.ones((1, 9), np.uint8))[0]
    return np.asarray(spectrum[_SPECTRUM // _LARGEST_BLOCK : int(_SPECTRUM / _SMALLEST_BLOCK)].clip(0) * 8, np.float32)


def mosaic_strength(grey: Pixels) -> float:
    """In a mosaic, an edge that slants from afar is level and upright from near."""
    far_across, far_down = slopes(grey, 3)
    energy = far_across**2 + far_down**2
    slanting = ((2 * far_across * far_down) ** 2 > 0.6 * energy**2) & (energy > 1)
    if slanting.mean() < 0.02:
        return 0.0
    across, down = (slope[slanting] for slope in slopes(grey, 0.6))
    energy = across**2 + down**2 + 1e-6
    squareness = np.average(1 - 2 * (2 * across * down / energy) ** 2, weights=np.sqrt(energy))
    return float(5 * squareness) if squareness > _SQUARE else 0.0


def starvation(grey: Pixels, edge_width: float) -> float:
    """A video codec smooths its blocks' edges, so too low a bit rate leaves soft detail that keeps to a grid."""
    if edge_width < _STARVED_WIDTH or min(grey.shape) < 6 * _MACROBLOCK:
        return 0.0
    busy = (cv2.blur(cv2.magnitude(*slopes(grey, 2)), (24, 24)) > 1.5).astype(np.float32)
    ripple = min(_ripple(grey, busy), _ripple(np.ascontiguousarray(grey.T), busy.T)) if busy.mean() > 0.1 else 0.0
    return 7 * ripple * min(edge_width, 1.5) if ripple >= _STARVED_RIPPLE else 0.0


def _ripple(grey: Pixels, weights: Floats) -> float:
    detail = np.abs(cv2.Sobel(grey, cv2.CV_32F, 2, 1))
    detail = detail / (cv2.blur(detail, (_MACROBLOCK, 3)) + 2)
    phase = np.arange(grey.shape[1]) % _MACROBLOCK
    folded = np.bincount(phase, (detail * weights).sum(axis=0)) / (np.bincount(phase, weights.sum(axis=0)) + 1)
    return float(folded.std() / (folded.mean() + 1e-6))


def terraced_share(grey: Pixels) -> float:
    """Runs of small steps that all go one way. Flat animation has large steps, and they go either way."""
    return max(_terraces(grey[::8]), _terraces(grey.T[::8]))


def _terraces(lines: Pixels) -> float:
    level = lines.astype(np.int16)
    slope = np.pad(np.abs(level[:, 2:] - level[:, :-2]), ((0, 0), (1, 1)), constant_values=9).ravel()
    first, stop = np.flatnonzero(np.diff(slope <= 1, prepend=False, append=False)).reshape(-1, 2).T
    first, stop = first[stop - first >= 4], stop[stop - first >= 4]
    flat = level.ravel()
    rise = flat[first[1:]] - flat[stop[:-1] - 1]
    is_level = np.abs(flat[stop - 1] - flat[first]) <= 1
    is_step = (first[1:] - stop[:-1] <= 6) & (np.abs(rise) >= 4) & (np.abs(rise) <= 40)
    between = is_step[1:] & is_step[:-1] & (rise[1:] * rise[:-1] > 0) & is_level[1:-1]
    return float((stop - first + 2)[1:-1][between].sum() / flat.size)


def comb_strength(colour: Pixels) -> float:
    """Too few levels leave evenly spaced teeth in each channel's histogram; flat colours leave uneven ones."""
    spectra, peaks = [], []
    for channel in np.moveaxis(fit(colour, min(640, max(colour.shape[:2])))[::2, ::2], 2, 0):
        counts = np.sqrt(np.bincount(channel.ravel(), minlength=256))
        teeth = counts[3:-3] - cv2.blur(counts[None, 3:-3], (41, 1))[0]
        smooth = cv2.blur(counts[None], (5, 1))[0]
        peaks.append(len(find_peaks(np.pad(smooth, 1), prominence=_TOOTH * smooth.max())[0]))
        spectra.append(np.abs(np.fft.rfft(teeth, 2048))[2048 // 70 : 2048 // 10] / counts.sum())
    # A picture of one or two tones, such as ink on paper, has every period in it.
    if max(peaks) < _FEWEST_TEETH:
        return 0.0
    spectrum = np.mean(spectra, axis=0)
    return float(max(0, spectrum.max() - 1.5 * np.median(spectrum)))
