"""People and everyday objects, in a few frames: the detector is dear. Boxes are in 0..1 of `frame.content()`.

A video is looked at every few seconds, and soon after the picture changes altogether, so that short shots are seen
too. A grid is looked at panel by panel.

Notes:
    looks: Each has `time`, and `things`, each with `label`, `box` and `confidence`. Read them with `things_seen`.
"""

import cv2

from judge.evidence.feed import Feed, FeedData
from judge.media.frames import Frame
from judge.media.pictures import Pixels, crop, resize
from judge.records.place import WHOLE, within

from ..grids import panel_boxes
from ..networks.detector import Thing, detector

_SECONDS_APART = 4.0
_LEAST_LOOKS = 2
_SETTLE = 0.3  # Seconds after a cut, and at least twice that since the last look.
_CUT = 20  # Grey levels from one frame to the next. A cut that it misses is left to the next beat.


class Things(Feed):
    networks = (detector,)

    def start(self) -> None:
        self._detector = self.load(detector)
        self._apart = self.media.duration / max(_LEAST_LOOKS, round(self.media.duration / _SECONDS_APART))
        self._due = min(self._apart / 2, float(self.media.times[-1]))
        self._previous: Pixels | None = None
        self._looks: list[tuple[float, list[Thing]]] = []

    def add(self, frame: Frame) -> None:
        if self.media.kind == "picture":
            self._looks.append((0.0, self._in_panels(frame.content())))
            return
        small = resize(frame.content(160), (16, 16))
        if self._previous is not None and cv2.absdiff(small, self._previous).mean() > _CUT:
            rested = self._looks[-1][0] + 2 * _SETTLE if self._looks else 0.0
            self._due = min(self._due, max(frame.time, rested) + _SETTLE)
        self._previous = small
        if frame.time >= self._due - 1e-3:
            self._looks.append((frame.time, self._detector.find(frame.content(640))))
            self._due = frame.time + self._apart

    def finish(self) -> None:
        self.out.note("looks", [{"time": time, "things": things} for time, things in self._looks])

    def _in_panels(self, pixels: Pixels) -> list[Thing]:
        panels = panel_boxes(pixels)
        return [
            Thing(thing.label, within(panel, thing.box), thing.confidence)
            for panel in panels
            for thing in self._detector.find(crop(pixels, panel), closely=panels == [WHOLE])
        ]


def things_seen(things: FeedData) -> list[tuple[float, list[Thing]]]:
    """Each look's time, and what was found in it."""
    return [
        (look["time"], [Thing(found["label"], tuple(found["box"]), found["confidence"]) for found in look["things"]])
        for look in things.notes["looks"]
    ]
