"""Tone-maps HDR frames to what an ordinary screen shows. FFmpeg's own mapper takes seconds to set up."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.pictures import Pixels

PQ, HLG = 16, 18
HDR_TRANSFERS = (PQ, HLG)

_WHITE_NITS = 203  # ITU-R BT.2408's reference white.
_KNEE = 0.6  # Light below this share of white is left alone; the rest is rolled off.
_BT2020_TO_BT709 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]])


def tone_map(signal: NDArray[np.uint16], transfer: int) -> Pixels:
    light = np.maximum(cv2.transform(_light(transfer)[signal >> 4], _BT2020_TO_BT709), 0)
    over = np.maximum(light - _KNEE, 0)
    shown = light - over + (1 - _KNEE) * over / (over + 1 - _KNEE)
    return np.asarray(cv2.convertScaleAbs(cv2.pow(shown, 1 / 2.2), alpha=255), np.uint8)


@cache
def _light(transfer: int) -> NDArray[np.float32]:
    """Display light for each 12-bit code, with 1 as white (ITU-R BT.2100)."""
    code = np.linspace(0, 1, 4096)
    if transfer == PQ:
        root = code ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    else:
        scene = np.where(code <= 0.5, code**2 / 3, (np.exp((code - 0.55991073) / 0.17883277) + 0.28466892) / 12)
        nits = 1000 * scene**1.2
    return np.asarray(nits / _WHITE_NITS, np.float32)
