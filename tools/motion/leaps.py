"""Finds steps that the frames on either side do not lead up to. Grey levels and pixels are the flow feed's."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..feeds.flow import SPAN
from .takes import Array, Take, busiest

# A logistic regression on 255 planted jumps and 19,000 other steps of the tuning clips gave these log odds of a jump.
# In order: sudden change, swerve, log distance, the take's own unevenness, log seconds a frame, and a constant.
_WEIGHTS = np.array([3.9, 4.35, -1.25, -3.7, 5.4, 6.3])
_FRAME_SECONDS = (0.04, 0.1)  # The range that it was fitted on.
_CHANGE_NOISE, _SHIFT_NOISE = 1.0, 0.1
_FEW_CELLS, _MANY_CELLS = 3, 12
_LEAST_CHANGE = 4.0
_SUDDEN, _LEAST_CELLS = 1.3, 8  # A blink changes up to five cells.
_LEAST_DISTANCE = 0.3  # Percent. An encoder's keyframe changes many cells, and moves none.
# Log ratios of change. Converting to a lower rate doubles a step, which gave up to 0.65.
_LESSER_LEAP, _PLAIN_LEAP = 0.5, 0.7
_MOSTLY = 0.75
_REACH, _ROWS_AT_ONCE = 4, 4096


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
    frames = fresh[1:]
    if len(frames) < 3:
        return
    signs, spread = _signs(take, frames)
    odds, change = signs @ _WEIGHTS, busiest(take.change, _FEW_CELLS)[frames]
    distance = 100 * np.exp(signs[:, 2]) / SPAN
    likely = ((odds > 0) | (spread > _LESSER_LEAP) & (distance > _LEAST_DISTANCE)) & (change > _LEAST_CHANGE)
    # A step at either end has too little on one side to be held against.
    for index in (np.flatnonzero(likely[2:-2]) + 2).tolist():
        # Figures drawn on threes over a background that moves on ones.
        beats = change[index % 3 :: 3][max(0, index // 3 - 3) : index // 3 + 4]
        if len(beats) > 3 and beats.min() > 0.6 * change[index] > 1.2 * change[[index - 1, index + 1]].max():
            continue
        if take.is_blank(frames[index - 2]) or take.is_blank(frames[index + 2]):
            continue
        is_jump = bool(odds[index] > 0) and not _is_local(take, frames[index - 1 : index + 2])
        yield Leap(int(frames[index]), float(distance[index]), is_jump, is_jump or bool(spread[index] > _PLAIN_LEAP))


def _is_local(take: Take, three: Array) -> bool:
    """A blink, a drawn mouth or a title changes at a stroke too; but in few cells, or while the rest moves on."""
    before, change, after = take.change[three].astype(np.float32) + _CHANGE_NOISE
    if (change > _SUDDEN * np.maximum(before, after)).sum() < _LEAST_CELLS:
        return True
    earlier, shift, later = take.velocities(three) * take.is_tracked[three]
    speed = np.minimum(np.abs(earlier), np.abs(later))
    on_course = (np.abs(shift - (earlier + later) / 2) < speed / 2)[speed > _SHIFT_NOISE]
    return bool(on_course.size >= _LEAST_CELLS and on_course.mean() > _MOSTLY)


def _signs(take: Take, frames: Array) -> tuple[Array, Array]:
    """What `_WEIGHTS` weighs, for each step; and how far its change exceeds its neighbours', wherever things move."""
    blocks = [
        _measures(take, frames[max(0, first - _REACH) : first + _ROWS_AT_ONCE + _REACH])[min(first, _REACH) :]
        for first in range(0, len(frames), _ROWS_AT_ONCE)
    ]
    sudden, swerve, distance, peak, spread = np.concatenate([block[:_ROWS_AT_ONCE] for block in blocks]).T
    pace = np.log(np.clip(np.median(np.diff(take.time)), *_FRAME_SECONDS))
    return np.column_stack(np.broadcast_arrays(sudden, swerve, distance, np.percentile(peak, 80), pace, 1)), spread


def _measures(take: Take, frames: Array) -> Array:
    """Each cell is held against its own past and future, so that a blink beside a jump does not hide it."""
    change = take.change[frames].astype(np.float32) + _CHANGE_NOISE
    shift = take.velocities(frames) * take.is_tracked[frames]
    sudden, excess = (np.log(change / np.max(_beside(change, *steps), axis=0)) for steps in ((1,), (1, 2)))
    counted = _but_for_captions(take, excess)
    # A leap bends the path of its two neighbours as well, so it is held against those beyond them.
    bend = np.abs(shift - np.mean(_beside(shift, 1), axis=0)) + _SHIFT_NOISE
    swerve = np.log(bend / np.max(_beside(bend, 2, 3), axis=0)) * (excess > 0)
    busy = (np.maximum(change, change / np.exp(excess)) - _CHANGE_NOISE) ** 2 * counted + 1e-3
    return np.column_stack(
        [
            busiest(sudden * counted, _FEW_CELLS),
            busiest(swerve * counted, _MANY_CELLS),
            np.log(busiest(np.abs(shift) * counted, _FEW_CELLS) + _SHIFT_NOISE),
            busiest(excess * counted, _FEW_CELLS),
            (excess * busy).sum(axis=1) / busy.sum(axis=1),
        ]
    )


def _beside(rows: Array, *steps: int) -> list[Array]:
    """The rows that many steps before and after each."""
    padded = np.pad(rows, ((_REACH, _REACH), (0, 0)), "reflect")
    return [padded[_REACH + way * step :][: len(rows)] for step in steps for way in (-1, 1)]


def _but_for_captions(take: Take, excess: Array) -> Array:
    """The cells that count. A subtitle comes and goes in one step, and leaves the picture above it alone."""
    above, energy = take.above_captions, np.maximum(excess, 0) ** 2
    return np.asarray(above | (energy[:, ~above].sum(axis=1) < _MOSTLY * energy.sum(axis=1))[:, None])
