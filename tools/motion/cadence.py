"""Finds jumps and stutter: steps that are too long, and pictures that are held too long, for the take's own beat."""

from collections.abc import Iterator

import numpy as np

from judge.records.result import Finding

from .freezes import SHORTEST_FREEZE
from .leaps import Leap, find_leaps
from .runs import bursts, runs
from .takes import Array, Take, busiest

# Thresholds come from the tuning clips, and grey levels are the flow feed's.
_CODEC_NOISE = 3.0  # Between a frame and its repeat. Beside strong movement it can be twice that.
_PLAIN_STEP = 6.0  # An encoder's keyframes refresh a still speaker by less, at a beat that passes for judder.
_FRAMES_TO_SETTLE, _SETTLED_NOISE = 3, 1.0
_REPEAT = 0.3  # A repeat's change, as a share of that on either side.
_NOISY_REPEAT, _MOVING_CELLS = 0.5, 12
_SHORTEST_HITCH, _HITCH_IN_BEATS = 0.11, 2.4  # Pull-down holds a frame for two beats; viewers notice three.
_SLOWEST_BEAT = 0.155  # Seconds. Animation on threes holds for 0.125, and for 0.133 once pulled down.
_BURST_GAP, _LEAST_HITCHES, _LEAST_PLAIN = 0.7, 2.5, 2


def find_unevenness(take: Take, fresh: Array, freezes: list[Finding]) -> list[Finding]:
    hitches = [hitch for hitch in _hitches(take, fresh) if not _is_within(freezes, sum(hitch) / 2)]
    leaps = [leap for leap in find_leaps(take, fresh) if not _is_within(freezes, take.at(leap.frame))]
    # By the moment of moving on, so that a hitch and the leap that makes up for it count once.
    weights = {take.at(leap.frame): 1 if leap.is_plain else 0.5 for leap in leaps} | {stop: 1 for _, stop in hitches}
    moments = sorted(hitches + [(take.at(leap.frame), take.at(leap.frame)) for leap in leaps])
    found = []
    for burst in bursts(moments, _BURST_GAP):
        start, end = burst[0][0], burst[-1][1]
        counted = [weights[stop] for stop in {stop for _, stop in burst}]
        if counted.count(1) >= _LEAST_PLAIN and sum(counted) >= _LEAST_HITCHES:
            note = f"Movement judders from {start:.2f} to {end:.2f} s: frames are repeated or dropped."
            found.append(Finding(**take.place(start, end), kind="stutter", size=end - start, note=note))
    return found + [_jump(take, leap) for leap in leaps if leap.is_jump and not _is_within(found, take.at(leap.frame))]


def _is_within(findings: list[Finding], second: float) -> bool:
    return any((f.start or 0) - 0.05 <= second <= (f.end or 0) + 0.1 for f in findings)


def fresh_frames(take: Take) -> Array:
    """Those that show a new picture: not the repeats of twos, pull-down or a hitch."""
    steps, repeats = take.steps, np.zeros(len(take), bool)
    for ceiling in (_CODEC_NOISE * 2.0**power for power in range(1, -4, -1)):
        share = _REPEAT / 2 if ceiling > _CODEC_NOISE else _REPEAT
        for first, stop in runs(steps < ceiling):
            beside = [steps[frame] for frame in (first - 1, stop) if 0 < frame < len(take)]
            longest = 2 * SHORTEST_FREEZE if len(beside) == 2 else _SLOWEST_BEAT
            brief = take.at(stop) - take.at(first) < longest
            # An encoder's noise dies away on a held picture; someone at rest between two gestures goes on changing.
            settles = stop - first <= _FRAMES_TO_SETTLE or steps[first:stop].min() < _SETTLED_NOISE
            if beside and brief and settles and steps[first:stop].max() < share * min(beside):
                repeats[first:stop] = True
    # A small or starved file's noise can pass those ceilings, but it goes nowhere.
    speed = busiest(np.abs(take.velocities(np.arange(len(take)))), _MOVING_CELLS)
    rests = speed[1:-1] < _REPEAT * np.minimum(speed[:-2], speed[2:])
    repeats[1:-1] |= rests & (steps[1:-1] < _NOISY_REPEAT * np.minimum(steps[:-2], steps[2:]))
    repeats[0] = False
    return np.flatnonzero(~repeats)


def _hitches(take: Take, fresh: Array) -> Iterator[tuple[float, float]]:
    held = np.diff(take.time[fresh])
    if not held.size:
        return
    # The beat is the file's own where every frame is new, as in a slow GIF.
    slowest = max(_SLOWEST_BEAT, 1.5 * float(np.median(np.diff(take.time))))
    too_long = min(max(_SHORTEST_HITCH, _HITCH_IN_BEATS * float(np.median(held))), slowest)
    for index in np.flatnonzero((held >= too_long) & (held < 2 * SHORTEST_FREEZE)).tolist():
        # Threes are a beat of their own, unless they break into a quicker one. A noisy repeat makes no such run.
        sides = held[max(0, index - 2) : index], held[index + 1 : index + 3]
        breaks_in = any(len(side) == 2 and _HITCH_IN_BEATS * side.max() <= held[index] for side in sides)
        if (breaks_in or held[index] >= slowest) and take.steps[fresh[index + 1]] > _PLAIN_STEP:
            yield take.at(fresh[index]), take.at(fresh[index + 1])


def _jump(take: Take, leap: Leap) -> Finding:
    at = take.at(leap.frame)
    note = f"At {at:.2f} s the action skips ahead, by {leap.distance:.1f}% of the picture in one frame."
    return Finding(**take.place(at, at), kind="jump", size=leap.distance, note=note)
