"""Finds where a moving picture stops dead. Grey levels are the flow feed's; thresholds come from the tuning clips."""

from collections.abc import Iterator

import numpy as np

from judge.records.result import Finding

from ..feeds.flow import DRIFT_SECONDS
from .runs import runs
from .takes import CAPTIONS_FROM, CREPT, Array, Take, busiest

SHORTEST_FREEZE = 0.29  # Seconds. Anything shorter is a hitch, and animation on sixes holds for 0.25.
# A frozen frame drifted by up to 3.7 levels under harsh encoders, and the stillest speaker by 3.5. So no one ceiling
# parts them: each is tried, and what lies under it must stand out from the movement around.
_CEILINGS = (4.0, 2.8, 1.8, 1.0, 0.5)
_DEAD = 0.8  # Typical drift below which only codec noise is left.
_BESIDE_DEAD, _BESIDE_NOISY = 5.0, 3.5  # How many times the drift just outside must be that inside.
_SETTLED = 0.7  # Drift that a frozen frame soon falls below, and a living speaker did not.
_BESIDE_GRAIN = 16  # The same against its quieter steps: a sensor's noise goes on, while an encoder's dies away.
_LEAST_MOVEMENT, _MANY_CELLS = 3.0, 16
_EASED, _EASED_AT_AN_END = 0.2, 0.33  # Of the drift a moment further off. Shots often begin or end at rest.
_SHORTEST_MOVEMENT = 0.22  # Seconds. A caption that comes or goes on a still picture changes it for less.
_CAPTION = 10  # Times the change above it, and that just before and after.


def find_freezes(take: Take) -> list[Finding]:
    drift = _drift_but_for_captions(take)
    # Until then the drift reaches back into the take before.
    settling = take.time < take.start + DRIFT_SECONDS - 1e-3
    drift[settling] = np.minimum(drift, np.cumsum(take.steps))[settling]
    frozen = np.zeros(len(take), bool)
    for first, stop, inside in _holds(take, drift):
        if not frozen[first:stop].all() and _stands_out(take, drift, first, stop, inside):
            frozen[first:stop] = True
    return [_finding(take, first, stop) for first, stop in runs(frozen)]


def _drift_but_for_captions(take: Take) -> Array:
    """A subtitle that comes or goes is no movement: it neither ends a freeze nor gives a calm stretch a hard edge."""
    drift, upper = busiest(take.drift, 2), take.above_captions
    rest = np.max([busiest(take.change[:, upper], 2), np.roll(take.steps, 1), np.roll(take.steps, -1)], axis=0)
    for frame in np.flatnonzero(take.steps > _CAPTION * np.maximum(rest, _DEAD)).tolist():
        reach = slice(frame, take.frame(take.at(frame) + DRIFT_SECONDS) + 1)
        drift[reach] = busiest(take.drift[reach][:, upper], 2)
    return drift


def _holds(take: Take, drift: Array) -> Iterator[tuple[int, int, float]]:
    """The first frame and the stop of each stretch that may be one picture, and its typical drift."""
    for ceiling in _CEILINGS:
        for begins, stop in runs(drift < ceiling):
            first = max(0, int(np.searchsorted(take.time, take.at(begins) - DRIFT_SECONDS + 1e-3)) - 1)
            if take.at(stop) - take.at(first) >= SHORTEST_FREEZE and stop - first > 1:
                yield first, stop, float(np.median(drift[begins:stop]))
    # GIFs and variable-rate files hold a frame by giving it more time.
    shown = np.diff(take.time)
    for frame in np.flatnonzero(shown >= max(SHORTEST_FREEZE, 2.5 * np.median(shown))).tolist():
        yield frame, frame + 1, 0.0


def _stands_out(take: Take, drift: Array, first: int, stop: int, inside: float) -> bool:
    sides, eased = [], _EASED if first and stop < len(take) else _EASED_AT_AN_END
    if first:
        sides.append(_edge(take, drift, first, float(drift[first]), -1, eased))
    if stop < len(take):
        resumed = take.frame(take.at(stop) + DRIFT_SECONDS / 2)
        sides.append(_edge(take, drift, stop, float(drift[stop : resumed + 1].max()), 1, eased))
    if not sides or take.is_blank(first) or take.difference(first, stop - 1, CAPTIONS_FROM) > CREPT:
        return False
    if len(sides) == 1:
        # A shot that begins or ends at rest is parted from a frozen one only by how much sets off at once.
        edge = first or take.frame(take.at(stop) + DRIFT_SECONDS)
        if busiest(take.drift[edge : edge + 1], _MANY_CELLS)[0] < _LEAST_MOVEMENT:
            return False
    if inside < _DEAD:
        return max(sides) > max(_LEAST_MOVEMENT, _BESIDE_DEAD * inside)
    # Someone who keeps very still eases in or out of it; a freeze has two hard edges.
    settles = drift[first + 1 : stop].min() < _SETTLED
    if not settles and min(sides) < 2 * _BESIDE_NOISY * inside:
        return False
    grain = float(np.percentile(take.steps[first + 1 : stop], 25))
    return min(sides) > max(_BESIDE_NOISY * inside, _BESIDE_GRAIN * grain) * (2 if len(sides) == 1 else 1)


def _edge(take: Take, drift: Array, edge: int, beside: float, way: int, eased: float) -> float:
    """The drift beside a hold, if it is a movement cut short: not a replaced caption, nor one that eases to rest."""
    near, far = (take.at(edge) + way * seconds for seconds in (_SHORTEST_MOVEMENT, 3 * _SHORTEST_MOVEMENT))
    if not take.start < near < take.time[-1]:
        near = take.at(edge + way)
    first, last = sorted((take.frame(near), take.frame(far)))
    steps = take.steps[first : last + 1]
    # A slow move that is drawn in whole pixels has lone steps far apart.
    keeps_moving = (steps > max(_DEAD, 0.15 * steps.max())).sum() >= min(3, len(steps) // 4 + 1)
    return beside if keeps_moving and beside > eased * drift[first : last + 1].max() else 0.0


def _finding(take: Take, first: int, stop: int) -> Finding:
    start, end = take.at(first), take.at(stop)
    ending = " and stays frozen" if stop == len(take) else ""
    note = f"The picture freezes for {end - start:.2f} s, from {start:.2f} to {end:.2f} s{ending}."
    return Finding(**take.place(start, end), kind="freeze", size=end - start, note=note)
