"""Who and what stands where in each shot or panel."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from judge.evidence.bench import Bench
from judge.records.place import Box, Place, area, overlap, within

from ..feeds.faces import Faces
from ..feeds.things import Things, things_seen
from ..networks.detector import Thing
from .places import centre, holds, relative
from .pose import SURE_FACE, facing, turns
from .shot_sizes import size_name, step_of

_SURE_THING = 0.92  # Under this the detector took collars for ties and a lamp for a hair drier.
_SAME_BODY = 0.75  # Overlap from which two boxes are one person found twice.
_EDGE = 0.004
_SECONDS_APART = 0.5


@dataclass(frozen=True)
class Figure:
    """Boxes are in 0..1 of the shot's frame or the panel."""

    body: Box | None
    face: Box | None = None
    turn: float | None = None

    @property
    def box(self) -> Box:
        box = self.face or self.body
        assert box
        return box


@dataclass(frozen=True)
class Look:
    time: float
    frame: Box
    """The shot's picture without bars, or the panel, as displayed."""
    figures: list[Figure]
    """From left to right."""
    objects: list[Thing]

    @property
    def step(self) -> float | None:
        """The shot size, by the nearest person. A face is the better yardstick."""
        with_face = [figure for figure in self.figures if figure.face]
        if with_face:
            return min(step for figure in with_face if (step := step_of(figure.face, None)) is not None)
        largest = max(self.figures, key=lambda figure: area(figure.box), default=None)
        return step_of(None, largest.body) if largest else None

    def cropped_face(self) -> Box | None:
        """The main face, if the frame cuts through it though the shot is wide enough to hold it."""
        face = max((figure.face for figure in self.figures if figure.face), key=area, default=None)
        if face is None or face[3] - face[1] > 0.45:
            return None
        return within(self.frame, face) if min(face[0], face[1], 1 - face[2], 1 - face[3]) <= _EDGE else None

    def described(self) -> dict[str, Any]:
        def shown(box: Box | None) -> list[float] | None:
            return [round(edge, 3) for edge in within(self.frame, box)] if box else None

        people = [
            {
                "box": shown(figure.body),
                "face": shown(figure.face),
                "side": ("left", "centre", "right")[int(np.digitize(centre(figure.box)[0], (0.42, 0.58)))],
                "facing": None if figure.turn is None else facing(figure.turn),
            }
            for figure in self.figures
        ]
        return {
            "time": round(self.time, 3),
            "people": people,
            "objects": [{"label": thing.label, "box": shown(thing.box)} for thing in self.objects],
            "counts": self.counts(),
            "shot_size": None if self.step is None else size_name(self.step),
        }

    def counts(self) -> dict[str, int]:
        return dict(Counter(["person"] * len(self.figures) + [thing.label for thing in self.objects]))


class Stagehand:
    """Joins one file's faces, which are seen often, to its bodies and objects, which are seen seldom."""

    def __init__(self, bench: Bench, file: int) -> None:
        self._media = bench.files[file]
        self._faces = bench.feed(Faces, self._media)
        self._things = things_seen(bench.feed(Things, self._media))
        self._turns = turns(self._faces["landmarks"], self._media)

    def looks(self, segment: Place) -> list[Look]:
        """The detector's; in a shot that it skipped, one by faces alone."""
        found = [self.look(time, things, segment) for time, things in self._things if _is_during(time, segment)]
        return found or [self.look(((segment.start or 0) + (segment.end or 0)) / 2, [], segment)]

    def glances(self, segment: Place) -> list[Look]:
        """Twice a second, by faces alone."""
        times = np.arange((segment.start or 0) + _SECONDS_APART / 2, segment.end or 0, _SECONDS_APART)
        return [self.look(time, [], segment) for time in times.tolist()]

    def look(self, time: float, things: list[Thing], segment: Place) -> Look:
        frame = segment.box or self._media.area

        def framed(box: Box) -> Box:
            return relative(frame, within(self._media.area, box))

        sure = [Thing(t.label, framed(t.box), t.confidence) for t in things if t.confidence >= _SURE_THING]
        sure = [thing for thing in sure if holds((0, 0, 1, 1), thing.box)]
        bodies = _distinct([thing.box for thing in sure if thing.label == "person"])
        figures = []
        for row in self._rows_near(time, segment):
            face = framed(tuple(self._faces["box"][row].tolist()))
            around = [body for body in bodies if holds(body, face)]
            body = min(around, key=lambda body: abs(body[1] - face[1]) + _off_centre(body, face), default=None)
            if holds((0, 0, 1, 1), face) and self._faces["confidence"][row] >= (0.7 if body else SURE_FACE):
                figures.append(Figure(body, face, float(self._turns[row])))
                bodies = [other for other in bodies if other is not body]
        figures = sorted(figures + [Figure(body) for body in bodies], key=lambda figure: centre(figure.box)[0])
        return Look(time, frame, figures, [thing for thing in sure if thing.label != "person"])

    def _rows_near(self, time: float, segment: Place) -> range:
        sampled = self._faces["sampled"]
        later = int(np.searchsorted(sampled, time))
        around = sampled[max(0, later - 1) : later + 1].tolist()
        nearest = min(around, key=lambda second: (not _is_during(second, segment), abs(second - time)))
        return range(*(int(np.searchsorted(self._faces["time"], nearest, side)) for side in ("left", "right")))


def _is_during(time: float, segment: Place) -> bool:
    return segment.start is None or segment.end is None or segment.start - 1e-3 <= time < segment.end - 1e-3


def _off_centre(body: Box, face: Box) -> float:
    return abs(centre(body)[0] - centre(face)[0])


def _distinct(bodies: list[Box]) -> list[Box]:
    kept: list[Box] = []
    for body in bodies:
        if all(overlap(body, other) < _SAME_BODY for other in kept):
            kept.append(body)
    return kept
