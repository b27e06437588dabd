"""The video's clock, its shots, and where its picture stands still."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.pictures import Pixels
from judge.records.keyframes import Thresholds

from .scores import Floats

JITTER = 1e-3
"""Seconds by which containers and `shots` round times."""
_SPOTS = 8  # Of a thumbnail's 4096: a blink changes about so many.
# A step of so many grey levels, and so many times the steps around it, is no movement but another picture.
_BREAK_LEVELS, _BREAK_RATIO, _STEPS_AROUND = 6, 2.5, 4


@dataclass(frozen=True)
class Segment:
    start: float
    end: float
    opens: float
    """When its first frame appears, once any dissolve is over."""
    closes: float
    """When its last frame appears, before any dissolve."""


@dataclass(frozen=True, eq=False)
class Footage:
    times: Floats
    duration: float
    greys: Pixels
    limits: Thresholds

    def frames(self, start: float, end: float) -> slice:
        """Those that appear from `start` until just before `end`."""
        return slice(*np.searchsorted(self.times, (start - JITTER, end - JITTER)).tolist())

    def shown_at(self, second: float) -> int:
        return max(0, int(np.searchsorted(self.times, second + JITTER)) - 1)

    def span(self, first: int, stop: int) -> tuple[float, float]:
        return float(self.times[first]), float(self.times[stop]) if stop < len(self.times) else self.duration

    @cached_property
    def lengths(self) -> Floats:
        return np.diff(self.times, append=self.duration)

    @property
    def whole(self) -> Segment:
        return Segment(0.0, self.duration, float(self.times[0]), float(self.times[-1]))

    def segments(self, edit: dict[str, Any]) -> list[Segment]:
        """From one file's entry in the result of `shots`."""
        blends = edit["dissolves"] + edit["fades"]

        def blend(cut: float) -> tuple[float, float]:
            return next(((start, end) for start, end in blends if start <= cut <= end), (cut, cut))

        segments = []
        for start, end in pairwise([0.0, *edit["cuts"], self.duration]):
            clean = self.times[self.frames(blend(start)[1], blend(end)[0])]
            opens, closes = (float(clean[0]), float(clean[-1])) if len(clean) else (start, start)
            segments.append(Segment(start, end, opens, closes))
        return segments

    def is_same(self, one: int, other: int) -> bool:
        """Whether two frames differ by encoder noise alone."""
        steps = np.abs(self.greys[one].astype(np.int16) - self.greys[other]).ravel()
        return bool(np.partition(steps, -_SPOTS)[-_SPOTS:].mean() <= self.limits.still_levels)

    @cached_property
    def steps(self) -> Floats:
        """Each frame's mean change from the one before, in grey levels."""
        return np.array([0, *(cv2.norm(one, other, cv2.NORM_L1) / one.size for one, other in pairwise(self.greys))])

    def breaks_before(self, frame: int) -> bool:
        """Whether the picture is replaced as this frame appears. Unlike `shots`, this counts a flash's edges."""
        first = max(1, frame - _STEPS_AROUND)
        own, others = (
            self.steps[frame],
            np.sort(np.delete(self.steps[first : frame + _STEPS_AROUND + 1], frame - first)),
        )
        # The largest other step may be the flash's other edge.
        return bool(own > max(_BREAK_LEVELS, _BREAK_RATIO * others[:-1].max(initial=0)))

    @cached_property
    def held(self) -> NDArray[np.bool_]:
        """For each frame, whether it lies in a stretch of `hold_seconds` in which nothing changes."""
        held = np.zeros(len(self.times), bool)
        for first, time in enumerate(self.times):
            until = time + self.limits.hold_seconds
            last = self.shown_at(until - 2 * JITTER)
            if until <= self.duration + JITTER and all(self.is_same(first, n) for n in (last, (first + last) // 2)):
                held[first : last + 1] = True
        return held
