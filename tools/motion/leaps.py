"""Finds steps that their neighbours do not lead up to, with a network that benchmarks/fit_leaps.py fits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from ..feeds.flow import SPAN
from .steps import Steps, abrupt_steps
from .takes import Array, Take, busiest

WEIGHTS_FILE = Path(__file__).with_name("leaps.npz")
# Log odds, chosen on clips that the network was not fitted to.
_JUMP, _LESSER_LEAP, _PLAIN_LEAP = 0.3, -0.5, 1.0
_FEW_CELLS, _LEAST_SHIFT = 3, 0.1


@dataclass(frozen=True)
class Leap:
    frame: int
    distance: float
    """In percent of the picture's size."""
    is_jump: bool
    """Otherwise it may be a quick gesture, and counts only in company."""
    is_plain: bool
    """Larger than a change of frame rate makes."""


def find_leaps(take: Take, fresh: Array) -> Iterator[Leap]:
    for steps in abrupt_steps(take, fresh[1:]):
        shifts = np.abs(take.velocities(steps.frames))
        distances = 100 * (busiest(shifts, _FEW_CELLS) + _LEAST_SHIFT) / SPAN
        rows = zip(steps.frames.tolist(), distances.tolist(), _odds(steps).tolist(), strict=True)
        for frame, distance, (jump, skip) in rows:
            if jump > _JUMP or skip > _LESSER_LEAP:
                yield Leap(frame, distance, jump > _JUMP, jump > _JUMP or skip > _PLAIN_LEAP)


def _odds(steps: Steps) -> Array:
    """For each step, the log odds that it skips a third of a second or more, and that it skips a ninth or more.

    Every cell goes through the same two layers, and only their peaks and means go on: it cannot learn a scene.
    """

    def layer(name: str, rows: Array) -> Array:
        return np.asarray(rows @ _weights()[f"{name}.weight"].T + _weights()[f"{name}.bias"])

    cells = layer("second", layer("first", steps.of_cells).clip(0)).clip(0)
    return layer("last", layer("pooled", np.c_[cells.max(axis=1), cells.mean(axis=1), steps.of_timing]).clip(0))


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS_FILE) as arrays:
        return dict(arrays)
