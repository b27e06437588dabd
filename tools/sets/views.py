"""Each shot, panel or reference picture, as the rows of the scenery feed that show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.evidence.bench import Bench
from judge.evidence.feed import FeedData
from judge.media.media import Media
from judge.records.place import Place, overlap

from ..feeds.scenery import Scenery
from ..networks.picture_embedder import unit
from ..segments import segments
from .colour import grade_distance, palette_distance
from .probes import GRID, Vectors

_BLANK = 2.0  # Spread of lightness, of 100.
_PLAIN, _CARD_GROUND = 3, 0.7  # Levels, and the share of the picture that is within them.
_CARD_MARGIN = 0.85  # Of the picture's rim. A sketch of a room is as pale, but runs to the edges.
_PALETTE_SIZE = 300
_SAME_THING, _FEWEST_MATCHES = 0.5, 16  # Cosine of two patches; unrelated ones are under 0.45.
# Two halves of one picture had palettes within 5 of each other in nine cases of ten, and unrelated pictures in three.
_NEAR_PALETTE, _PALETTE_WEIGHT, _MOST_FOR_PALETTE = 5.0, 0.02, 0.15

ANOTHER_PLACE = 0.27
"""Likeness. Nine in ten unrelated tuning pairs were under 0.19, and nine in ten halves of one picture over 0.3."""
SAME_VIEW = 0.55
"""Nine in ten close-ups were this like their wide shot. Two rooms made from one description gave 0.4."""


@dataclass(frozen=True, eq=False)
class View:
    place: Place
    name: str
    """Such as "shot 3"."""
    feed: FeedData
    rows: NDArray[np.intp]

    def __getitem__(self, name: str) -> NDArray[Any]:
        return np.asarray(self.feed[name][self.rows])

    @cached_property
    def background(self) -> Vectors:
        return unit(self["background"].mean(axis=0))

    @cached_property
    def set_share(self) -> float:
        """Of the picture, at its widest."""
        return float(1 - self["is_person"].mean(axis=1).min())

    @cached_property
    def palette(self) -> NDArray[np.uint8]:
        behind = ~self["is_person"]
        colours = self["colours"][behind] if behind.any() else self["colours"][0]
        return np.asarray(colours[:: -(-len(colours) // _PALETTE_SIZE)])

    @cached_property
    def is_card(self) -> bool:
        """Lettering or a logo on a plain ground."""
        colours = self.feed["colours"][self.middle].astype(np.int16)
        is_ground = np.abs(colours - np.median(colours, axis=0)).max(axis=1) <= _PLAIN
        rim = is_ground[np.pad(np.zeros((GRID - 2, GRID - 2), bool), 1, constant_values=True).ravel()]
        is_plain = is_ground.mean() > _CARD_GROUND and rim.mean() > _CARD_MARGIN
        return bool(is_plain and self.feed["is_person"][self.middle].mean() < 0.1)

    @property
    def middle(self) -> int:
        return int(self.rows[len(self.rows) // 2])


def views(bench: Bench) -> list[View]:
    """In order, without title cards, and what is blank or too short to have been sampled."""
    feeds = [bench.feed(Scenery, media) for media in bench.files]
    places = [Place(start=0.0, end=bench.files[0].duration)] if bench.stage == "shot" else segments(bench)
    found = [View(place, _name(bench, place), feeds[place.file], _rows(feeds[place.file], place)) for place in places]
    found = [view for view in found if len(view.rows)]
    scenes = [view for view in found if not view.is_card]
    return scenes if 2 * len(scenes) > len(found) else found


def reference_views(bench: Bench, media: Media, name: str) -> list[View]:
    """A set's sheet may hold several angles."""
    feed = bench.feed(Scenery, media)
    return [View(Place(), name, feed, np.array([row])) for row in np.flatnonzero(feed["contrast"] > _BLANK)]


def _rows(feed: FeedData, place: Place) -> NDArray[np.intp]:
    if place.start is not None and place.end is not None:
        rows = np.arange(*np.searchsorted(feed["time"], (place.start - 1e-3, place.end - 1e-3)))
        rows = rows if len(feed["time"]) > 1 else np.arange(1)
    else:
        rows = np.array([np.argmax([overlap(tuple(box), place.box) for box in feed["box"]]) if place.box else 0])
    return np.asarray(rows[feed["contrast"][rows] > _BLANK], np.intp)


def _name(bench: Bench, place: Place) -> str:
    if bench.stage == "drama":
        return f"episode {place.file + 1} at {place.start:.0f} s"
    if bench.stage == "keyframe":
        return f"panel {place.shot}" if place.box else "the picture"
    return {"shot": "the shot", "episode_keyframes": f"keyframe {place.shot}"}.get(bench.stage, f"shot {place.shot}")


def likeness(one: View, other: View) -> float:
    """Of two backgrounds: about 0 for unrelated places and 1 for one view. Colour decides the doubtful cases."""
    cosine = float(one.background @ other.background)
    if not ANOTHER_PLACE - _MOST_FOR_PALETTE < cosine < ANOTHER_PLACE + _MOST_FOR_PALETTE:
        return cosine
    beyond = palette_distance(one.palette, other.palette) - _NEAR_PALETTE
    return cosine - min(_MOST_FOR_PALETTE, _PALETTE_WEIGHT * beyond)


def regrading(feed: FeedData, row: int, other_feed: FeedData, other_row: int) -> float | None:
    """How far apart in colour the things are that two samples share; None if they share too little."""
    cosines = feed["patches"][row].astype(np.float32) @ other_feed["patches"][other_row].astype(np.float32).T
    best = cosines.argmax(axis=1)
    shared = (cosines.argmax(axis=0)[best] == np.arange(len(best))) & (cosines.max(axis=1) > _SAME_THING)
    if shared.sum() < _FEWEST_MATCHES:
        return None
    return grade_distance(feed["colours"][row][shared], other_feed["colours"][other_row][best[shared]])
