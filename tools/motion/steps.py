"""Describes each step of a take, cell by cell, against the steps around it. Units are the flow feed's."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d

from ..feeds.flow import DRIFT_SECONDS
from .takes import Array, Take, busiest

_NEAR, _FAR = 4, 30  # Steps.
_CHANGE_NOISE, _SHIFT_NOISE, _TEXTURE_NOISE = 0.5, 0.03, 1e-4
_FEW_CELLS, _LEAST_CHANGE, _LEAST_RISE = 2, 3.0, 0.3
_STEPS_AT_ONCE = 1024


class Steps(NamedTuple):
    """Signs are mostly log ratios, which suit any scene, scaled to lie around 0."""

    frames: Array
    of_cells: Array
    """Steps x cells x signs."""
    of_timing: Array


def abrupt_steps(take: Take, frames: Array) -> Iterator[Steps]:
    """Those that are worth a look, in blocks. A step at either end has too little on one side to be held against."""
    for first in range(2, len(frames) - 2, _STEPS_AT_ONCE):
        lead = min(first, _FAR + _NEAR)
        block = frames[first - lead : first + _STEPS_AT_ONCE + _FAR + _NEAR]
        wanted = np.arange(lead, min(lead + _STEPS_AT_ONCE, len(block) - 2))
        change = _log(take.change[block], _CHANGE_NOISE)
        rise = change - np.maximum(*_beside(change, 1))
        peak = busiest(rise, _FEW_CELLS)
        steps = wanted[(peak[wanted] > _LEAST_RISE) & (take.steps[block[wanted]] > _LEAST_CHANGE)]
        if steps.size:
            signs = [*_of_change(take, block, steps, change, rise), *_of_shift(take, block, steps)]
            yield Steps(block[steps], np.stack(signs, axis=2, dtype=np.float32), _of_timing(take, block, steps, peak))


def _of_change(take: Take, frames: Array, steps: Array, change: Array, rise: Array) -> Iterator[Array]:
    own, chosen = change[steps], frames[steps]
    settled = np.searchsorted(take.time, take.time[chosen] + DRIFT_SECONDS - 1e-3).clip(max=len(take) - 1)
    yield own - 1
    for others in (*(row for n in range(1, _NEAR + 1) for row in _beside(change, n)), _further(change)):
        yield 2 * (others[steps] - own)
    for drift in (take.drift[chosen - 1], take.drift[settled]):
        yield 2 * (_log(drift, _CHANGE_NOISE) - own)
    yield 2 * _further(rise)[steps]
    yield 2 * take.around(rise[steps])
    # A caption that comes or goes, or an encoder's keyframe, changes how much detail there is.
    before, after = (_log(take.texture[rows], _TEXTURE_NOISE) for rows in (chosen, chosen + 1))
    yield from (before / 2 + 3, 2 * (after - before))
    yield np.broadcast_to(take.centres.imag / take.centres.imag.max(), own.shape)


def _of_shift(take: Take, frames: Array, steps: Array) -> Iterator[Array]:
    shift = take.velocities(frames)
    earlier, later = _beside(shift, 1)
    bend = shift - (earlier + later) / 2
    lengths = (shift, earlier, later, *_beside(shift, 2), shift - earlier, shift - later, later - earlier)
    for length in (*lengths, _further(np.abs(bend)), _further(np.abs(shift))):
        yield _log(np.abs(length[steps]), _SHIFT_NOISE) + 1.5
    # Noise bends each cell its own way, and a head that skips bends all of its cells alike.
    for row in (bend, shift, *_beside(bend, 2)):
        yield _log(np.abs(take.around(row[steps])), _SHIFT_NOISE) + 1.5


def _of_timing(take: Take, frames: Array, steps: Array, peak: Array) -> Array:
    """The beat around each step, and how it ranks among the abrupt ones nearby: some takes are uneven throughout."""
    shown = np.log(np.diff(take.time[np.r_[frames[0] - 1, frames]]).clip(1e-3))
    beats = np.stack([shown, *_beside(shown, 1), *_beside(shown, 2)], axis=1)[steps]
    pace = np.median(beats, axis=1, keepdims=True)
    others = np.sort(np.pad(peak, _FAR)[steps[:, None] + _FAR + np.r_[-_FAR:-1, 2 : _FAR + 1]])[:, [-1, -2, -4, -8]]
    return np.asarray(np.c_[pace + 3, beats - pace, peak[steps], others].clip(-2, 2), np.float32)


def _beside(rows: Array, distance: int) -> tuple[Array, Array]:
    """The rows that far before and after each."""
    last = len(rows) - 1
    away = np.abs(np.arange(len(rows)) - distance)  # Mirrored at the ends.
    return rows[away], rows[last - away[::-1]]


def _further(rows: Array) -> Array:
    """The most that each cell does in the steps beyond the nearest."""
    reach = _FAR // 2
    most = maximum_filter1d(np.pad(rows, ((reach + 1, reach + 1), (0, 0)), "minimum"), reach, axis=0)[reach // 2 :]
    return np.asarray(np.maximum(most[: len(rows)], most[reach + 3 :][: len(rows)]))


def _log(values: Array, noise: float) -> Array:
    return np.asarray(np.log(values.astype(np.float32).clip(0) + np.float32(noise)))
