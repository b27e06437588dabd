"""Finds where one shot gives way to the next: cuts, dissolves and fades. Thresholds were set on the tuning clips."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData

from .runs import runs
from .views import Floats, correlation, detail, likeness

_BLANK = 2.5  # Spread of grey levels in a frame that shows nothing.
_BLACK = 12  # The brightest grey level in a black frame.
_LEAST_CHANGE = 3.0  # Grey levels; a cut between two night scenes gave 6.
_ABRUPT = 1.6  # Times the change between nearby frames.
_NEARBY = 0.3  # Seconds.
# Likeness was over 0.78 across skips in calm takes and over 0.42 in violent ones. It was under 0.35 between scenes,
# but up to 0.74 between two people framed alike before one wall.
_SURELY_ONE_VIEW, _SURELY_TWO_VIEWS = 0.8, 0.4
_BACK = 0.55  # Likeness across a flash.
_OWN_DRIFT_SECONDS, _DRIFT_MARGIN = 0.8, 0.3
_OTHER_PALETTE = 0.26  # Share of the picture whose colours have no match across the change; skips gave up to 0.16.
_LONGEST_FLASH = 0.3  # Seconds.
_NEARER = 0.75  # After a flash the picture is at least this much nearer to what it was.
_HALF_DISSOLVES = (0.13, 0.27, 0.55, 1.1)  # Seconds.
_TRIES_A_DISSOLVE = 6
_UNRELATED = 0.6  # Correlation of detail between a dissolve's ends.
_SLIGHT = 0.2  # Squared distance between the ends, over the first's own; unrelated ones give about 2.
_BLEND_ERROR = 0.36  # Distance from a mix of the two ends, as a share of their own distance; movement gives 0.6 up.


@dataclass(frozen=True)
class Transition:
    kind: Literal["cut", "dissolve", "fade"]
    start: float
    end: float

    @property
    def at(self) -> float:
        return (self.start + self.end) / 2


def find_transitions(thumbnails: FeedData) -> list[Transition]:
    film = _Film(thumbnails)
    found = list(film.fades())
    for finder in (film.cuts, film.dissolves):
        # A fade's ramps look like cuts and dissolves.
        slack = [_NEARBY if other.kind == "fade" else 0.0 for other in found]
        found += [
            new
            for new in finder()
            if not any(o.start - s <= new.end and new.start <= o.end + s for o, s in zip(found, slack, strict=True))
        ]
    return sorted(found, key=lambda transition: transition.start)


def find_blanks(thumbnails: FeedData) -> list[tuple[float, float]]:
    """Where the picture drops to black and comes back, both at a stroke: a hole in the timeline, not a fade."""
    time, grey = thumbnails["time"], thumbnails["grey"]
    peak = grey.max(axis=(1, 2))
    return [
        (float(time[first]), float(time[stop]))
        for first, stop in runs(peak < _BLACK)
        if first > 2
        and stop + 2 < len(time)
        and _is_level(grey[first - 3 : first])
        and _is_level(grey[stop : stop + 3])
    ]


def _is_level(frames: NDArray[np.uint8]) -> bool:
    brightness = frames.mean(axis=(1, 2))
    return bool(brightness.min() > max(_BLACK, 0.75 * brightness.max()))


def _fine(grey: NDArray[np.uint8]) -> Floats:
    return np.asarray(cv2.subtract(grey, cv2.blur(grey, (9, 9)), dtype=cv2.CV_32F), np.float32)


class _Film:
    def __init__(self, thumbnails: FeedData) -> None:
        self.time, self.grey, self.colour, self.change = (thumbnails[n] for n in ("time", "grey", "colour", "change"))
        self.contrast = np.array([cv2.meanStdDev(grey)[1].item() for grey in self.grey])
        self.last = len(self.time) - 1
        self.detail = lru_cache(maxsize=512)(lambda index: detail(self.grey[index]))
        self.fine = lru_cache(maxsize=512)(lambda index: _fine(self.grey[index]))
        self.energy = lru_cache(maxsize=512)(lambda index: cv2.norm(self.fine(index), cv2.NORM_L2SQR))
        self._handovers = ((self.time[1:] + self.time[:-1]) / 2).tolist()

    def near(self, second: float) -> int:
        return bisect_left(self._handovers, second)

    def is_one_view(self, before: int, after: int) -> bool:
        alike = likeness(self.grey[before], self.grey[after])
        if not _SURELY_TWO_VIEWS < alike < _SURELY_ONE_VIEW:
            return alike >= _SURELY_ONE_VIEW
        # In between, it is one view if the take itself changes as much in a moment, and the colours carry on.
        earlier = self.near(self.time[before] - _OWN_DRIFT_SECONDS)
        later = self.near(self.time[after] + _OWN_DRIFT_SECONDS)
        own = min(likeness(self.grey[a], self.grey[b]) for a, b in ((earlier, before), (after, later)))
        return alike > own - _DRIFT_MARGIN and self._palette_change(before, after) < _OTHER_PALETTE

    def _palette_change(self, before: int, after: int) -> float:
        a, b = (cv2.calcHist([self.colour[i]], [0, 1, 2], None, [5] * 3, [0, 256] * 3) for i in (before, after))
        return float(np.abs(a - b).sum() / (2 * a.sum()))

    def fades(self) -> Iterator[Transition]:
        """Through black, white or any flat colour. One at either end of the file parts no shots."""
        for first, stop in runs(self.contrast < _BLANK):
            if first == 0 or stop > self.last:
                continue
            before, after = self._ramp_end(first - 1, -1), self._ramp_end(stop, 1)
            if not self.is_one_view(before, after):
                yield Transition("fade", float(self.time[before + 1]), float(self.time[after]))

    def _ramp_end(self, index: int, step: int) -> int:
        while 0 <= index + step <= self.last and self.contrast[index + step] > 1.03 * self.contrast[index] + 0.1:
            index += step
        return index

    def cuts(self) -> Iterator[Transition]:
        settled = 0
        for index in np.flatnonzero(self.change > _LEAST_CHANGE).tolist():
            shown = min(self.contrast[index - 1], self.contrast[index]) >= _BLANK
            if index <= settled or not shown or not self._is_abrupt(index) or self.is_one_view(index - 1, index):
                continue
            if back := self._return_after_flash(index):
                settled = back
            elif not self._is_flash_dying(index):
                settled = index + 1
                yield Transition("cut", float(self.time[index]), float(self.time[index]))

    def _is_abrupt(self, index: int) -> bool:
        first = min(self.near(self.time[index] - _NEARBY), index - 2)
        stop = max(self.near(self.time[index] + _NEARBY), index + 2) + 1
        nearby = sorted(self.change[max(1, first) : index].tolist() + self.change[index + 1 : stop].tolist())
        return not nearby or bool(self.change[index] > _ABRUPT * nearby[round(0.7 * (len(nearby) - 1))])

    def _return_after_flash(self, index: int) -> int | None:
        limit = min(max(self.near(self.time[index] + _LONGEST_FLASH), index + 1), self.last)
        return next((later for later in range(index + 1, limit + 1) if self._is_back(index - 1, later, index)), None)

    def _is_flash_dying(self, index: int) -> bool:
        limit = self.near(self.time[index] - _LONGEST_FLASH)
        return any(self._is_back(earlier, index, index) for earlier in range(limit, index - 1))

    def _is_back(self, before: int, after: int, flash: int) -> bool:
        pairs = (before, after), (flash - 1, flash)
        apart, step = (cv2.norm(self.grey[a], self.grey[b], cv2.NORM_L1) for a, b in pairs)
        if apart > _NEARER * step:
            return False
        return likeness(self.grey[before], self.grey[after]) > _BACK

    def dissolves(self) -> Iterator[Transition]:
        """Stretches whose middle frame is a mix of two unrelated ends, best fit first."""
        fits, travelled = [], np.cumsum(self.change, dtype=np.float64)
        ends = self.time[:, None] + np.multiply.outer((-1, 1), _HALF_DISSOLVES)[:, None]
        befores, afters = np.searchsorted(self._handovers, ends)
        middles = np.indices(befores.shape)[0]
        changing = travelled[afters] - travelled[befores] >= 2 * _LEAST_CHANGE
        # A long dissolve fits about as well from any of several frames.
        sampled = middles % np.maximum(1, (afters - befores) // _TRIES_A_DISSOLVE) == 0
        tried = changing & sampled & (befores < middles) & (middles < afters)
        for before, middle, after in zip(*(each[tried].tolist() for each in (befores, middles, afters)), strict=True):
            if (error := self._blend_error(before, middle, after)) < _BLEND_ERROR:
                fits.append((error, before, after))
        taken = np.zeros(self.last + 1, bool)
        for _, before, after in sorted(fits):
            if taken[before : after + 1].any():
                continue
            before, after = self._widened(before, after)
            taken[before : after + 1] = True
            if min(self.contrast[before], self.contrast[after]) >= _BLANK and not self.is_one_view(before, after):
                yield self._dissolve(before, after)

    def _blend_error(self, before: int, middle: int, after: int) -> float:
        """The dear test of whether the ends are related comes last, as few stretches get that far."""
        a, b = self.fine(before), self.fine(after)
        across = cv2.norm(a, b, cv2.NORM_L2SQR) + 1e-6
        if across < _SLIGHT * self.energy(before):
            return 1.0
        early, late = (cv2.norm(self.fine(middle), end, cv2.NORM_L2SQR) / across for end in (a, b))
        share, error = (1 + early - late) / 2, math.sqrt(max(0.0, (early + late) / 2 - 0.25))
        if not 0.3 < share < 0.7 or error >= _BLEND_ERROR:
            return 1.0
        return 1.0 if correlation(self.detail(before), self.detail(after)) > _UNRELATED else error

    def _widened(self, before: int, after: int) -> tuple[int, int]:
        """Outwards for as long as frames go on changing at the dissolve's pace, and in its direction."""
        direction = self.grey[after].astype(np.float32) - self.grey[before]
        pace = float(np.vdot(direction, direction)) / (after - before)

        def goes_on(a: int, b: int) -> bool:
            return float(np.vdot(self.grey[b].astype(np.float32) - self.grey[a], direction)) > 0.4 * pace * (b - a)

        while before > 0 and goes_on(max(0, before - 2), before):
            before -= 1
        while after < self.last and goes_on(after, min(self.last, after + 2)):
            after += 1
        return before, after

    def _dissolve(self, before: int, after: int) -> Transition:
        a = self.fine(before)
        direction = self.fine(after) - a
        progress = [
            np.vdot(self.fine(i) - a, direction) / np.vdot(direction, direction) for i in range(before, after + 1)
        ]
        quarter, three_quarters = np.interp(
            (0.25, 0.75), np.maximum.accumulate(progress), self.time[before : after + 1]
        )
        reach = (three_quarters - quarter) / 2
        return Transition("dissolve", max(0.0, float(quarter - reach)), float(three_quarters + reach))
