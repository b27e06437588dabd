"""Each person's time in each take or panel: the unit that identity and clothes are compared by."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.evidence.bench import Bench
from judge.evidence.feed import FeedData
from judge.media.media import Media
from judge.records.place import Box, Place, within

from ..feeds.faces import SECONDS_APART
from ..feeds.portraits import Portraits
from ..segments import segments
from .likeness import Likeness, Vectors
from .places import centre, holds
from .pose import SURE_FACE, turns

Rows = NDArray[np.intp]

LEAST_SAMPLES = 3  # A face that is found for less is a flicker of the finder, or half of a dissolve.
_LONGEST_BREAK = 0.55  # Seconds for which a track may be lost and picked up again close by.
_NEAR = 1.3  # Face heights between two centres. Nearer than this, a track can hop from one person to the other.
_ALIKE_IN_SIZE = 0.65
_EDGE = 0.004
_PROMINENT = 0.55  # Of the height of the take's largest face. Smaller ones are in the background.
_FEATURED = 0.18  # Of the frame's shorter edge. Such a face is the subject, whatever looms before it.
# With these, two views of one person stayed above the threshold for "someone else" on the tuning clips.
_CLEAR_CONFIDENCE, _CLEAR_PIXELS = 0.87, 48


class Reel:
    """The faces of one file."""

    def __init__(self, media: Media, portraits: FeedData) -> None:
        self.media, self.portraits = media, portraits
        self.time, self.confidence, self.pixels = portraits["time"], portraits["confidence"], portraits["pixels"]
        self.box, self.figure = portraits["box"].reshape(-1, 4), portraits["figure"]
        self.turn = turns(portraits["landmarks"], media)
        self.print_of = np.full(len(self.time), -1)
        """For each row, its index among `prints`; -1 if it was not embedded."""
        self.print_of[portraits["printed"].astype(int)] = np.arange(len(portraits["printed"]))
        self.prints: Vectors = portraits["print"]
        self.drawn = False
        """Its prints are of the whole head's appearance, not of the face."""
        x0, y0, x1, y1 = media.area
        self._centres = self.box @ (np.array([1, 0, 1, 0]) * media.width * (x1 - x0) / 2)
        self._centres = self._centres + self.box @ (np.array([0, 1j, 0, 1j]) * media.height * (y1 - y0) / 2)

    @cached_property
    def readable(self) -> NDArray[np.bool_]:
        """Embedded, surely a face, and with its features inside the frame."""
        landmarks = self.portraits["landmarks"].reshape(-1, 10)
        is_inside = (landmarks.min(axis=1) > 0.02) & (landmarks.max(axis=1) < 0.98)
        return np.asarray((self.print_of >= 0) & (self.confidence >= SURE_FACE - 0.1 * self.drawn) & is_inside)

    @cached_property
    def clear(self) -> NDArray[np.bool_]:
        is_whole = (self.box[:, [0, 2]] > _EDGE).all(axis=1) & (self.box[:, [0, 2]] < 1 - _EDGE).all(axis=1)
        is_sure = self.drawn | (self.confidence >= _CLEAR_CONFIDENCE)
        return np.asarray(self.readable & is_whole & is_sure & (self.pixels >= _CLEAR_PIXELS))

    def shown(self, row: int) -> Box:
        return within(self.media.area, tuple(self.box[row].tolist()))

    def are_near(self, row: int, others: Any) -> NDArray[np.bool_]:
        return np.asarray(np.abs(self._centres[others] - self._centres[row]) < _NEAR * self.pixels[row])

    def travel(self, rows: Rows) -> Vectors:
        """From each row to the next, in face heights."""
        return np.asarray(np.abs(np.diff(self._centres[rows])) / self.pixels[rows[1:]])

    def is_crowded(self, row: int, own: Rows) -> bool:
        """Whether someone else's face, large enough to be taken for this one, is close by at about that time."""
        around = np.arange(*np.searchsorted(self.time, self.time[row] + np.array([-1, 1]) * _LONGEST_BREAK))
        others = around[~np.isin(around, own) & (self.confidence[around] >= 0.7)]
        return bool(self.are_near(row, others[self.pixels[others] >= _ALIKE_IN_SIZE * self.pixels[row]]).any())


@dataclass(eq=False)
class Sighting:
    reel: Reel
    rows: Rows
    segment: Place
    take: int
    """Counts the stretches between cuts, or the panels, through the whole artefact."""
    prominent: bool = True
    figure_print: Vectors | None = field(default=None, repr=False)
    """Stands in for a face, for a drawn character who has none that can be found."""

    @cached_property
    def readable(self) -> Rows:
        return self.rows[self.reel.readable[self.rows]]

    @cached_property
    def likeness(self) -> Likeness:
        if self.figure_print is not None:
            return Likeness.of_figure(self.figure_print)
        reel, rows = self.reel, self.readable
        return Likeness.of(reel.prints[reel.print_of[rows]], reel.turn[rows], reel.clear[rows], drawn=reel.drawn)

    @cached_property
    def best(self) -> int:
        """The row that shows the face best."""
        rows = self.readable if len(self.readable) else self.rows
        return int(rows[np.argmax(self.reel.confidence[rows] - 0.2 * np.abs(self.reel.turn[rows]))])

    @property
    def is_large(self) -> bool:
        return not len(self.rows) or bool(self.reel.pixels[self.rows].max() >= _CLEAR_PIXELS)

    @cached_property
    def turn(self) -> float:
        return float(np.median(self.reel.turn[self.rows])) if len(self.rows) else 0.0

    @cached_property
    def place(self) -> Place:
        return self.span(self.rows[0], self.rows[-1], self.best) if len(self.rows) else self.segment

    def span(self, first: int, last: int, shown: int) -> Place:
        place = self.segment.model_copy(update={"box": self.reel.shown(shown)})
        if self.segment.start is not None and self.segment.end is not None:
            # What is first seen in one sample began at some time since the last.
            place.start = max(self.segment.start, float(self.reel.time[first]) - SECONDS_APART / 2)
            place.end = min(self.segment.end, float(self.reel.time[last]) + SECONDS_APART / 2)
        return place

    def part(self, rows: Rows) -> Sighting:
        return Sighting(self.reel, rows, self.segment, self.take, self.prominent)

    def is_beside(self, other: Sighting) -> bool:
        """Seen at the same moment, and so not the same person (or only in a mirror)."""
        if self.take != other.take or self is other or self.reel is not other.reel:
            return False
        times = self.reel.time
        return not len(self.rows) or bool(np.intersect1d(times[self.rows], times[other.rows]).size)


def takes(bench: Bench) -> list[Place]:
    """The segments, with a shot that was given as one file split at the cuts inside it."""
    parts = segments(bench)
    if bench.stage == "keyframe" and len(parts) == 1:
        return [Place()]
    if bench.stage != "episode" or len(bench.files) == 1:
        return parts
    edges = [[0.0, *file["cuts"]] for file in bench.run("shots").values["files"]]
    return [
        part.model_copy(update={"start": start, "end": end})
        for part, starts in zip(parts, edges, strict=True)
        for start, end in zip(starts, [*starts[1:], part.end], strict=True)
    ]


def reel_of(bench: Bench, media: Media) -> Reel:
    return Reel(media, bench.feed(Portraits, media))


def sightings_in(reel: Reel, take: Place, number: int) -> list[Sighting]:
    if take.start is not None and take.end is not None:
        rows = np.arange(*np.searchsorted(reel.time, (take.start - 1e-3, take.end - 1e-3)))
    else:
        rows = np.array([n for n in range(len(reel.time)) if not take.box or holds(take.box, reel.shown(n))], int)
    least = min(LEAST_SAMPLES, len(reel.portraits["sampled"]))
    sure = SURE_FACE - 0.1 * reel.drawn
    found = [
        Sighting(reel, track, take, number)
        for track in _tracks(reel, rows)
        if len(track) >= least and reel.confidence[track].max() >= sure
    ]
    heights = [float(np.median(reel.pixels[sighting.rows])) for sighting in found]
    x0, y0, x1, y1 = take.box or reel.media.area
    featured = _FEATURED * min((x1 - x0) * reel.media.width, (y1 - y0) * reel.media.height)
    for sighting, height in zip(found, heights, strict=True):
        sighting.prominent = height >= min(featured, _PROMINENT * max(heights))
    return sorted(found, key=lambda sighting: (sighting.place.start or 0, centre(reel.shown(sighting.rows[0]))[0]))


def _tracks(reel: Reel, rows: Rows) -> Iterator[Rows]:
    """The feed's tracks, joined where one ends and another begins on the spot: a new head may be of another size."""
    pieces: dict[int, list[int]] = defaultdict(list)
    for row, track in zip(rows.tolist(), reel.portraits["track"][rows].tolist(), strict=True):
        pieces[track].append(row)
    joined: list[list[int]] = []
    for piece in pieces.values():
        for earlier in reversed(joined):
            if 0 < reel.time[piece[0]] - reel.time[earlier[-1]] <= _LONGEST_BREAK and reel.are_near(
                piece[0], earlier[-1]
            ):
                earlier += piece
                break
        else:
            joined.append(piece)
    return map(np.array, joined)
