"""The colours that a person wears, read from the patch of chest below the face."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.records.place import WHOLE, Box, within

from ..feeds.portraits import FIGURE_CELLS, FIGURE_SPAN
from .sightings import Reel, Rows, Sighting

Colours = NDArray[np.float32]

# In face heights, from the middle of the face's top edge.
_CHEST_TOP, _CHEST_BOTTOM, _CHEST_HALF_WIDTH = 1.1, 2.6, 0.7
_BODY_BEHIND = 0.9  # A face in profile juts out from its body by this many times its turn.
_LEAST_CELLS = 16
_LIGHTNESS = 0.4  # Its weight beside hue and chroma: light and shade move it most.
_SKIN = 7.0  # Colours this near the face's own are neck and hands.
_MOST_CAST = 1.8  # The largest gain that the light of one shot is taken to have on another's.
_MOMENTS = 6

ONE_COSTUME, OTHER_CLOTHES = 14.0, 18.0
"""Distances in CIELAB units. One costume across the tuning clips' shots and lights stayed under the first."""
_SUDDEN_STEP, _SUDDEN_RATIO = 9.0, 3.0
_SAME_POSE = 0.6

_CELL = 1 / FIGURE_CELLS
_XS, _YS = np.meshgrid(*(np.arange(FIGURE_SPAN[n], FIGURE_SPAN[n + 2], _CELL) + _CELL / 2 for n in (0, 1)))
_CHEEKS = (np.abs(_XS) < 0.2) & (_YS > 0.4) & (_YS < 0.75)
_AROUND_HEAD = (np.abs(_XS) > 1) & (_YS < 0.6)
_HUES = ((15, "pink"), (48, "red"), (75, "orange"), (110, "yellow"), (175, "green"), (235, "teal"), (305, "blue"),
         (335, "purple"), (360, "pink"))  # fmt: skip


def lab(rgb: Colours) -> Colours:
    colours = cv2.cvtColor(np.clip(rgb, 0, 255).reshape(-1, 1, 3).astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    return np.asarray(colours.reshape(-1, 3) * np.array([_LIGHTNESS, 1, 1], np.float32), np.float32)


@dataclass(frozen=True)
class Outfit:
    cloth: Colours
    """RGB, one row a cell."""
    skin: Colours
    figure: Colours

    @cached_property
    def colours(self) -> Colours:
        return lab(self.cloth)

    def distance(self, other: Outfit) -> float:
        return _apart(self.colours, other.colours)

    def distance_in_any_light(self, other: Outfit) -> float:
        """Skin serves as the grey card: a warmer or darker light changes it as it changes the clothes."""
        gain = np.clip((other.skin + 8) / (self.skin + 8), 1 / _MOST_CAST, _MOST_CAST)
        return min(self.distance(other), _apart(lab(self.cloth * gain), other.colours))

    def colour_unlike(self, other: Outfit) -> str:
        """The name of the colour that sets it apart."""
        novelty = np.quantile(_distances(self.colours, other.colours), 0.2, axis=1)
        lightness, a, b = np.median(self.colours[novelty >= np.median(novelty)], axis=0) / (_LIGHTNESS, 1, 1)
        if np.hypot(a, b) < 11:
            return "black" if lightness < 20 else "grey" if lightness < 70 else "white"
        name = next(name for upto, name in _HUES if np.degrees(np.arctan2(b, a)) % 360 <= upto)
        return "brown" if name in ("orange", "yellow") and lightness < 45 else name


def _distances(a: Colours, b: Colours) -> Colours:
    return np.asarray(np.sqrt(np.maximum((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T, 0)), np.float32)


def _apart(a: Colours, b: Colours) -> float:
    """How far a good part of either's colours is from any colour that the other has a fair amount of."""
    distances = _distances(a, b)
    nearest = (np.sort(d, axis=1)[:, d.shape[1] // 8] for d in (distances, distances.T))
    return max(float(np.sort(each)[len(each) * 3 // 5]) for each in nearest)


def outfit(reel: Reel, row: int, frame: Box | None = None) -> Outfit | None:
    """None when too little of the body is in the picture. `frame` is the panel."""
    figure = reel.figure[row].astype(np.float32)
    rgb, is_inside = figure[..., :3], figure[..., 3] > 250
    if frame:
        x0, y0, x1, y1 = reel.shown(row)
        xs = (x0 + x1) / 2 + _XS * (y1 - y0) * reel.media.height / reel.media.width
        is_inside &= (frame[0] < xs) & (xs < frame[2]) & (y0 + (_YS + 0.1) * (y1 - y0) < frame[3])
    off_centre = np.abs(_XS + _BODY_BEHIND * reel.turn[row])
    cloth = rgb[is_inside & (_YS > _CHEST_TOP) & (_YS < _CHEST_BOTTOM) & (off_centre < _CHEST_HALF_WIDTH)]
    if len(cloth) < _LEAST_CELLS:
        return None
    skin = np.median(rgb[_CHEEKS], axis=0)
    cloth = cloth[np.linalg.norm(lab(cloth) - lab(skin), axis=1) > _SKIN]
    return Outfit(cloth, skin, figure) if len(cloth) >= _LEAST_CELLS else None


def chest_box(reel: Reel, row: int) -> Box:
    x0, y0, x1, y1 = reel.shown(row)
    middle, height = (x0 + x1) / 2, y1 - y0
    half = height * reel.media.height / reel.media.width
    return within(WHOLE, (middle - half, min(y0 + height, 0.95), middle + half, y0 + _CHEST_BOTTOM * height))


def outfits(sighting: Sighting, rows: Rows | None = None) -> list[Outfit]:
    """A few moments of it: an arm or a table hides the clothes in some."""
    rows = sighting.rows if rows is None else rows
    rows = rows[sighting.reel.confidence[rows] >= 0.75]
    spread = rows[np.unique(np.linspace(0, len(rows) - 1, _MOMENTS).round().astype(int))] if len(rows) else []
    return [worn for row in spread if (worn := outfit(sighting.reel, row, sighting.segment.box))]


def nearest_pair(ours: list[Outfit], theirs: list[Outfit]) -> tuple[float, Outfit, Outfit]:
    return min(((a.distance_in_any_light(b), a, b) for a in ours for b in theirs), key=lambda pair: pair[0])


@dataclass(frozen=True)
class Recolouring:
    rows: Rows
    distance: float
    before: Outfit
    after: Outfit


def recolourings(sighting: Sighting) -> Iterator[Recolouring]:
    """Clothes that change colour within a take: at a stroke, or by degrees while the pose stays."""
    seen = [(row, found) for row in sighting.rows if (found := outfit(sighting.reel, row))]
    rows, worn = np.array([row for row, _ in seen], int), [each for _, each in seen]
    steps = [n for n in range(3, len(worn) - 2) if _is_sudden(worn[n - 3 : n + 3])]
    steps = [n for n in steps if not sighting.reel.is_crowded(rows[n], sighting.rows)]
    for first, stop in pairwise([*steps, len(worn)]):
        original, after = worn[steps[0] - 1], worn[first]
        distance = original.distance(after)
        if distance > 0.6 * worn[first - 1].distance(after):  # Else it is the way back.
            yield Recolouring(rows[first:stop], distance, original, after)
    if not steps and len(worn) >= 8 and _pose_kept(worn[0], worn[-1]) >= _SAME_POSE:
        distance, original, after = nearest_pair(worn[:3], worn[-3:])
        if distance >= OTHER_CLOTHES:
            first = int(np.argmax([each.distance_in_any_light(worn[0]) >= distance / 2 for each in worn]))
            yield Recolouring(rows[first:], distance, original, after)


def _is_sudden(six: list[Outfit]) -> bool:
    """Steady, then steady in other colours, while the face and the set keep theirs: so it is no change of light."""
    if (step := six[2].distance(six[3])) < _SUDDEN_STEP:
        return False
    unrest = max(six[n].distance(six[n + 1]) for n in (0, 1, 3, 4))
    if step < _SUDDEN_RATIO * unrest or six[2].distance_in_any_light(six[3]) < 0.7 * step:
        return False
    around = np.linalg.norm(lab(six[2].figure[_AROUND_HEAD][:, :3]) - lab(six[3].figure[_AROUND_HEAD][:, :3]), axis=1)
    return bool(np.median(around) < 0.5 * step)


def _pose_kept(a: Outfit, b: Outfit) -> float:
    """Correlation of the two figures' edges."""
    edges = [np.abs(cv2.Laplacian(each.figure[..., :3].mean(axis=2), cv2.CV_32F)) for each in (a, b)]
    first, second = (cv2.blur(np.minimum(each, 30), (3, 3)).ravel() for each in edges)
    return float(np.corrcoef(first, second)[0, 1]) if first.std() and second.std() else 0.0
