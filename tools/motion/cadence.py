"""Finds jumps and stutter: steps that are too long, and pictures that are held too long, for the take's own beat."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from judge.records.result import Finding

from ..feeds.flow import SPAN
from .freezes import SHORTEST_FREEZE
from .runs import bursts, runs
from .takes import TEXTURED, Array, Take, busiest

# Thresholds come from the tuning clips, and grey levels are the flow feed's.
_CODEC_NOISE = 3.0  # The most that a repeated frame differed from the one before.
_FRAMES_TO_SETTLE, _SETTLED_NOISE = 3, 1.0
_REPEAT = 0.3  # A repeat's change, as a share of that on either side.
_SHORTEST_HITCH, _HITCH_IN_BEATS = 0.11, 2.4  # Pull-down holds a frame for two beats; viewers notice three.
_SLOWEST_BEAT = 0.155  # Seconds. Animation on threes holds for 0.125, and for 0.133 once pulled down.
_BURST_GAP, _LEAST_HITCHES = 0.7, 2.5
_CLEAR_CHANGE, _LEAST_SHIFT = 4.0, 0.25  # In a cell: grey levels, and the feed's pixels.
_LEAST_CELLS, _MANY_CELLS = 8, 16  # A blink changes up to five.
# Times the neighbouring steps, and the distance that must go with it. Converting to a lower rate doubles a step.
_LEAPS = ((3.0, 0.25), (2.6, 0.8), (1.9, 6.0))
_LESSER_LEAP = (1.7, 0.7)


@dataclass(frozen=True)
class Leap:
    frame: int
    distance: float
    """In percent of the picture's size."""
    sure: bool
    """A lesser one may be a quick gesture, and counts only in company."""


def find_unevenness(take: Take, fresh: Array, freezes: list[Finding]) -> list[Finding]:
    hitches = [hitch for hitch in _hitches(take, fresh) if not _is_within(freezes, sum(hitch) / 2)]
    leaps = [leap for leap in _leaps(take, fresh) if not _is_within(freezes, take.at(leap.frame))]
    # By the moment of moving on, so that a hitch and the leap that makes up for it count once.
    weights = {take.at(leap.frame): 1 if leap.sure else 0.5 for leap in leaps} | {stop: 1 for _, stop in hitches}
    moments = sorted(hitches + [(take.at(leap.frame), take.at(leap.frame)) for leap in leaps])
    found = []
    for burst in bursts(moments, _BURST_GAP):
        start, end = burst[0][0], burst[-1][1]
        counted = [weights[stop] for stop in {stop for _, stop in burst}]
        if max(counted) == 1 and sum(counted) >= _LEAST_HITCHES:
            note = f"Movement judders from {start:.2f} to {end:.2f} s: frames are repeated or dropped."
            found.append(Finding(**take.place(start, end), kind="stutter", size=end - start, note=note))
    return found + [_jump(take, leap) for leap in leaps if leap.sure and not _is_within(found, take.at(leap.frame))]


def _is_within(findings: list[Finding], second: float) -> bool:
    return any((f.start or 0) - 0.05 <= second <= (f.end or 0) + 0.1 for f in findings)


def fresh_frames(take: Take) -> Array:
    """Those that show a new picture: not the repeats of twos, pull-down or a hitch."""
    steps, repeats = take.steps, np.zeros(len(take), bool)
    for ceiling in (_CODEC_NOISE, _CODEC_NOISE / 2, _CODEC_NOISE / 4, _CODEC_NOISE / 8):
        for first, stop in runs(steps < ceiling):
            beside = [steps[frame] for frame in (first - 1, stop) if 0 < frame < len(take)]
            longest = 2 * SHORTEST_FREEZE if len(beside) == 2 else _SHORTEST_HITCH
            brief = take.at(stop) - take.at(first) < longest
            # An encoder's noise dies away on a held picture; someone at rest between two gestures goes on changing.
            settles = stop - first <= _FRAMES_TO_SETTLE or steps[first:stop].min() < _SETTLED_NOISE
            if beside and brief and settles and steps[first:stop].max() < _REPEAT * min(beside):
                repeats[first:stop] = True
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
        yield take.at(fresh[index]), take.at(fresh[index + 1])


def _leaps(take: Take, fresh: Array) -> Iterator[Leap]:
    frames = fresh[1:]
    change = busiest(take.change, 16)[frames]
    for index in (np.flatnonzero(change[1:-1] > np.maximum(change[:-2], change[2:])) + 1).tolist():
        # Figures drawn on threes over a background that moves on ones.
        beats = change[index % 3 :: 3][max(0, index // 3 - 3) : index // 3 + 4]
        if len(beats) > 3 and beats.min() > 0.6 * change[index]:
            continue
        near = np.r_[frames[max(0, index - 2) : index], frames[index + 1 : index + 3]]
        if leap := _leap(take, int(frames[index]), near):
            yield leap


def _leap(take: Take, frame: int, near: Array) -> Leap | None:
    """Each cell is held against its own past and future, so that a blink beside a jump does not hide it."""
    change, usual = take.change[frame].astype(np.float32), take.change[near].max(axis=0).astype(np.float32)
    speed, *speeds = np.linalg.norm(take.flow[[frame, *near]].astype(np.float32), axis=2)
    went = (take.texture[frame] > TEXTURED) & (speed > _LEAST_SHIFT) & (change > _CLEAR_CHANGE / 2)
    quicker = went * (change > usual) * speed / (np.max(speeds, axis=0) + 0.03)
    ratio = np.maximum(change / (usual + 0.3), quicker)
    leapt = (went | (change > _CLEAR_CHANGE)) & (ratio > 2)
    if leapt.sum() < _LEAST_CELLS:
        return None
    typical = np.median(ratio[went | (np.maximum(change, usual) > _CLEAR_CHANGE)])
    distance = float(100 * np.sort(speed * leapt)[-4:].mean() / SPAN)
    # Rain or water keeps most cells busy, so there the ones that leapt must speak for themselves.
    peak, *peaks = busiest(take.change[[frame, *near]], _MANY_CELLS)
    if (change > np.maximum(3 * usual + 1, _CLEAR_CHANGE)).sum() >= _MANY_CELLS:
        typical = max(typical, peak / max(peaks))
    sure = any(typical >= times and distance >= far for times, far in _LEAPS)
    return Leap(frame, distance, sure) if sure or (typical >= _LESSER_LEAP[0] and distance >= _LESSER_LEAP[1]) else None


def _jump(take: Take, leap: Leap) -> Finding:
    at = take.at(leap.frame)
    note = f"At {at:.2f} s the action skips ahead, by {leap.distance:.1f}% of the picture in one frame."
    return Finding(**take.place(at, at), kind="jump", size=leap.distance, note=note)
