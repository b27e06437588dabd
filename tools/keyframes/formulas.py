"""The paper's equations 1 to 6, for one keyframe or for all. None means undefined."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from judge.records.keyframes import Thresholds

from ..motion.runs import bursts
from .scores import Floats
from .windows import Window

_PIXEL_WEIGHT, _DINO_WEIGHT = 0.4, 0.6  # The paper's.


def similarity[Number: (float, Floats)](cosine: Number, psnr: Number, ssim: Number, limits: Thresholds) -> Floats:
    """q of equation 2. The pixel score is ours: the mean of PSNR and SSIM, each brought to 0..1."""
    pixel = (np.interp(psnr, (limits.worst_psnr, limits.best_psnr), (0, 1)) + np.clip(ssim, 0, 1)) / 2
    return np.asarray(_PIXEL_WEIGHT * pixel + _DINO_WEIGHT * cosine)


def position(time: float, window: Window) -> float:
    """p of equation 3."""
    if window.target is None:
        return float(window.start <= time <= window.end)
    tolerance = max(window.target - window.start, window.end - window.target)
    return max(0.0, 1 - abs(time - window.target) / tolerance) if tolerance else float(time == window.target)


def order_consistency(times: Sequence[float]) -> float | None:
    """Equation 4, on times in the prescribed order. It is Kendall's tau-b, so ties count neither way."""
    signs = [(later > earlier) - (later < earlier) for earlier, later in combinations(times, 2)]
    untied = sum(map(abs, signs))
    return (sum(signs) / math.sqrt(len(signs) * untied) + 1) / 2 if untied else None


def flash_score(seconds: float, share: float, limits: Thresholds) -> float:
    """Ours. `share` is the duration over the number of keyframes: a dense board leaves each less time."""
    return min(1.0, seconds / min(limits.flash_seconds, share / 2))


def freeze_score(held_seconds: float, seconds: float) -> float:
    """Ours: the share of the response in which the picture moves."""
    return max(0.0, 1 - held_seconds / seconds) if seconds else 1.0


def clusters(times: Iterable[float], share: float, limits: Thresholds) -> list[list[float]]:
    gap = max(limits.gap_floor, share * limits.gap_ratio)
    return [[time for time, _ in group] for group in bursts([(time, time) for time in times], gap + 1e-9)]


def uniqueness(groups: list[list[float]]) -> float | None:
    """u of equation 6."""
    return max(map(len, groups)) / sum(map(len, groups)) if groups else None


def mean(values: Iterable[float | None]) -> float | None:
    """Of those that are defined."""
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None
