"""Which way a head is turned, from its five landmarks."""

import numpy as np
from numpy.typing import NDArray

from judge.media.media import Media

SURE_FACE = 0.8
"""The finder's confidence. On the tuning clips, lamps and tableware reached 0.77."""
TURNED = 0.15
"""A turn from which a viewer sees someone look to one side. A full profile is about 0.4."""


def turns(landmarks: NDArray[np.float32], media: Media) -> NDArray[np.float64]:
    """How far each nose is off its face's midline, in eye-to-mouth lengths; positive towards the picture's right."""
    x0, y0, x1, y1 = media.area
    points = landmarks.reshape(-1, 5, 2) @ (media.width * (x1 - x0), 1j * media.height * (y1 - y0))
    eyes, mouth = points[:, :2].mean(axis=1), points[:, 3:].mean(axis=1)
    return np.asarray(-((points[:, 2] - eyes) / (mouth - eyes + 1e-9)).imag)


def facing(turn: float) -> str:
    return "right" if turn >= TURNED else "left" if turn <= -TURNED else "camera"
