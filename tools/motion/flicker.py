"""Finds light or colour that pulses, and detail that will not keep still."""

from collections.abc import Iterator

import numpy as np
from scipy.ndimage import uniform_filter

from judge.records.result import Finding

from ..feeds.flow import SPAN
from .runs import bursts, runs
from .takes import Array, Take

# Levels are of 255; thresholds come from the tuning clips.
_LEAST_SWING = 0.025  # Of the brightness. Viewers see about 2%.
_DARK = 20  # Added to the brightness, so that noise in a night scene is no large share of it.
_SLOWEST_SWING = 0.27  # Seconds from one change to its reverse; slower than this, light breathes.
_LEAST_SWINGS = 3
_LONGEST_POP, _LEAST_POP = 0.13, 0.06
_RETURNED = 0.5  # What is left of a flash afterwards, at most.
_REGIONAL = 0.4  # A quarter of the picture must swing 2.5 times as much as the whole to count.
_ROWS_AT_ONCE = 2048
_FEWEST_CELLS = 12
_UNDERSTATED = 1.5  # The cells around take part of a cell's own wobble with them.
_BOILING_SECONDS = 0.5
_LEAST_JITTER = 0.08  # Percent of the picture's size. Clean clips gave up to 0.04.


def find_flicker(take: Take) -> list[Finding]:
    swings = _swings(take)
    found: list[Finding] = []
    for trace in swings.T:
        for new in _pulsing(take, trace):
            same = [old for old in found if new.touches(old)]
            if all(new.size > old.size for old in same):
                found = [old for old in found if old not in same] + [new]
    return sorted(found, key=lambda finding: finding.start or 0)


def _swings(take: Take) -> Array:
    """Per frame and colour, the change that most cells agree on: in the picture, its lit part and each quarter."""
    half = take.colour.shape[1] // 2
    swings = np.zeros((len(take), 18), np.float32)
    for first in range(1, len(take), _ROWS_AT_ONCE):
        cells = take.colour[first - 1 : first + _ROWS_AT_ONCE].astype(np.float32)
        steps = 2 * np.diff(cells, axis=0) / (cells[1:] + cells[:-1] + 2 * _DARK)
        quarters = [steps[:, y : y + half, x : x + half] for y in (0, half) for x in (0, half)]
        # In a night scene most cells have no light to lose.
        light = np.minimum(cells[1:], cells[:-1]).sum(axis=3).reshape(len(steps), -1)
        brightest = np.argsort(light)[:, -half * half :]
        lit = np.take_along_axis(steps.reshape(len(steps), -1, 3), brightest[..., None], axis=1)[:, None]
        # Movement brightens some cells and darkens others, so the lesser of two middling ones is near zero.
        agreed = [
            np.median(np.insert(np.percentile(part, (share, 100 - share), axis=(1, 2)), 0, 0, axis=0), axis=0) * weight
            for part, share, weight in [
                (steps, 40, 1),
                (lit, 25, 1),
                *((quarter, 20, _REGIONAL) for quarter in quarters),
            ]
        ]
        swings[first : first + _ROWS_AT_ONCE] = np.hstack(agreed)
    return swings


def _pulsing(take: Take, trace: Array) -> Iterator[Finding]:
    # A swing may take several frames, with repeated ones among them.
    moving = np.flatnonzero(np.abs(trace) > _LEAST_SWING / 5)
    parts = np.flatnonzero((np.diff(np.sign(trace[moving])) != 0) | (np.diff(take.time[moving]) > 0.1)) + 1
    spans = (frames.tolist() for frames in np.split(moving, parts))
    swings = [(take.at(span[0]), take.at(span[-1]), float(trace[span].sum())) for span in spans if span]
    large = [swing for swing in swings if abs(swing[2]) >= _LEAST_SWING and swing[1] - swing[0] < _SLOWEST_SWING]
    sizes = {start: size for start, _, size in large}
    for burst in bursts([(start, end) for start, end, _ in large], _SLOWEST_SWING):
        amounts = np.array([sizes[start] for start, _ in burst])
        start, end, depth = burst[0][0], burst[-1][1], 100 * float(np.median(np.abs(amounts)))
        turns = np.count_nonzero(np.diff(np.sign(amounts)))
        if turns >= _LEAST_SWINGS - 1:
            note = f"Light or colour flickers by {depth:.0f}% from {start:.2f} to {end:.2f} s."
            yield Finding(**take.place(start, end), kind="flicker", size=depth, note=note)
        elif turns and np.abs(amounts).min() >= _LEAST_POP and _is_flash(take, start, end):
            note = f"The picture flashes once, by {depth:.0f}%, at {start:.2f} s."
            yield Finding(**take.place(start, end), kind="flicker", size=min(depth / 4, 7), note=note)


def _is_flash(take: Take, start: float, end: float) -> bool:
    """A flash is brief, and leaves the picture as it was. Something that sweeps past the lens does not."""
    if end - start > _LONGEST_POP:
        return False
    before, *during, after = take.colour[take.frame(start) - 1 : take.frame(end) + 1].astype(np.float32)
    return bool(np.abs(after - before).mean() < _RETURNED * max(np.abs(lit - before).mean() for lit in during))


def find_boiling(take: Take, fresh: Array) -> list[Finding]:
    """Most of the picture's parts go to and fro from one drawing to the next, each on its own."""
    frames = fresh[1:]
    jitter = np.zeros(len(take))
    for first in range(0, len(frames) - 1, _ROWS_AT_ONCE):
        block = frames[first : first + _ROWS_AT_ONCE + 1]
        jitter[block[0] : block[-1]] = np.repeat(_jitter(take, block), np.diff(block))
    found = []
    for burst in bursts([(take.at(a), take.at(b)) for a, b in runs(jitter > _LEAST_JITTER)], 0.15):
        start, end = burst[0][0], burst[-1][1]
        if sum(stop - first for first, stop in burst) >= _BOILING_SECONDS:
            during = jitter[take.frame(start) : take.frame(end)]
            size = float(np.median(during[during > _LEAST_JITTER]))
            note = f"Detail boils from {start:.2f} to {end:.2f} s: it wobbles by {size:.2f}% of the picture each frame."
            found.append(Finding(**take.place(start, end), kind="boiling", size=size, note=note))
    return found


def _jitter(take: Take, frames: Array) -> Array:
    """For each two steps in a row, how far most cells go to and fro against the cells around them."""
    seen = take.is_tracked[frames]
    known, shift = seen[:-1] & seen[1:], take.velocities(frames)
    own, count = shift - take.around(shift) / (take.around(seen * 1.0) + 1e-6), known.sum(axis=1)
    lasting = uniform_filter(-(own[:-1] * own[1:].conj()).real * known, (5, 1))
    reversal = np.sort(np.where(known, lasting, np.inf))[np.arange(len(count)), 2 * count // 5]
    return np.asarray(100 * _UNDERSTATED * np.sqrt(np.where(count >= _FEWEST_CELLS, reversal.clip(0), 0)) / SPAN)
