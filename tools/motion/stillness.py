"""Whether anything moves in a take, and whether anything but the camera does."""

from typing import Literal

import numpy as np

from ..feeds.flow import DRIFT_SECONDS
from .camera import Path
from .runs import runs
from .takes import CREPT, Take, busiest

# Thresholds come from the tuning clips.
_ALIVE = 3.8  # Drift in grey levels: above what encoders do to a still picture.
_SHORTEST_MOVEMENT = 0.1  # Seconds. A caption or an encoder's keyframe changes the picture in one step.
_CAPTIONS_FROM = 0.7  # Of the height.
_CREEP = 0.01  # Picture sizes, over the whole take.
_OWN_MOVEMENT = 0.004  # Picture sizes in a window. Filmed stills mostly gave under 0.005, a still speaker 0.02.


def liveliness(take: Take, path: Path) -> Literal["moving", "faint", "static"]:
    if not _seems_still(take, path):
        return "moving"
    samples = np.linspace(0, len(take) - 1, 9).astype(int).tolist()
    return "faint" if max(take.difference(0, frame, _CAPTIONS_FROM) for frame in samples) > CREPT else "static"


def _seems_still(take: Take, path: Path) -> bool:
    if np.abs(path.travel.sum(axis=0)).max() > _CREEP:
        return False
    columns, rows = take.grid
    settled = take.time >= take.start + DRIFT_SECONDS - 1e-3
    if not settled.any():
        return bool(take.steps.max() < _ALIVE)
    above = settled & (busiest(take.drift[:, : columns * round(rows * _CAPTIONS_FROM)], 2) > _ALIVE)
    # One step stays in the drift for its whole reach, which is a whole number of frames.
    reach = take.at(take.frame(take.start + DRIFT_SECONDS)) - take.start
    if any(take.at(stop) - take.at(first) > reach + _SHORTEST_MOVEMENT for first, stop in runs(above)):
        return False
    return bool((busiest(take.drift, 2)[settled] > _ALIVE).mean() < 0.5)


def only_camera_moves(path: Path) -> bool:
    """A pan or zoom over a still picture. Where the camera is at rest, what moves is a subject, however slight."""
    moves = np.abs(path.travel.sum(axis=0)).max() > _CREEP
    return bool(moves and path.known.all() and path.subject.max() < _OWN_MOVEMENT + 0.1 * np.abs(path.travel).max())
