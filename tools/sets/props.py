"""Things that appear or vanish between one frame and the next, in a part of the set that is otherwise calm."""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData
from judge.media.pictures import Pixels, crop
from judge.records.place import Box, Place, area, padded
from judge.records.result import Finding

from .probes import GRID
from .views import View

_STEP = 16  # Grey levels.
_CALM_SECONDS, _CALMER = 0.4, 3
_HELD_SECONDS = 1.5
_STIRRED = 0.35  # Of the change in the spot.
_SMALLEST, _LARGEST = 0.004, 0.15  # Shares of the picture.
_FILLED = 0.4  # Of its box. A thing that only shifts leaves thin rims.
_BILLOWING = 0.25  # Share of the spot and its surroundings.
_ALONE = 0.7  # Share of all the sudden change that is in the one spot; a skip or a flash has it everywhere.


def popping_props(view: View, thumbnails: FeedData) -> Iterator[Finding]:
    """Boxes are in 0..1 of the picture without its bars."""
    times, grey = thumbnails["time"], thumbnails["grey"]
    start, end = view.place.start or 0.0, view.place.end or 0.0
    for index in range(*np.searchsorted(times, (start + _CALM_SECONDS, end - _CALM_SECONDS))):
        step = np.asarray(cv2.absdiff(grey[index], grey[index - 1]), np.uint8)
        if not _SMALLEST <= (step > _STEP).mean() <= 2 * _LARGEST:
            continue
        first, last = np.searchsorted(times, (times[index] - _CALM_SECONDS, times[index] + _CALM_SECONDS))
        frames = grey[min(first, index - 1) : last + 1].astype(np.int16)
        before, after = np.split(frames, [index - min(first, index - 1)])
        moves = [np.abs(np.diff(side, axis=0)).max(axis=0, initial=0) for side in (before, after)]
        lasts = np.minimum(np.abs(after - before[-1]).min(axis=0), np.abs(before - after[0]).min(axis=0)) > _STEP / 2
        box, at = _one_spot((step > _STEP) & (step > _CALMER * np.maximum(*moves)) & lasts), float(times[index])
        if not box or not _is_calm_around(box, step, before, after):
            continue
        since, until = np.searchsorted(times, (max(start, at - _HELD_SECONDS), min(end, at + _HELD_SECONDS)))
        near = grey[min(since, index - 1) : until]
        if not (_is_caption(box) or _on_person(view, at, box) or _keeps_stirring(box, grey[[index - 1, index]], near)):
            where = f" of {view.name}" if view.place.shot else ""
            note = f"At {at:.1f} s{where} something that fills {area(box):.1%} of the picture appears or vanishes."
            place = Place(file=view.place.file, shot=view.place.shot, start=at, end=at, box=box)
            against = place.model_copy(update={"start": float(times[first]), "end": float(times[first])})
            yield Finding(**dict(place), kind="prop_change", size=area(box), note=note, against=against)


def _one_spot(sudden: NDArray[np.bool_]) -> Box | None:
    if sudden.mean() < _SMALLEST / 2:
        return None
    closed = cv2.morphologyEx(sudden.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    stats = cv2.connectedComponentsWithStats(closed)[2][1:]
    x, y, width, height, filled = stats[stats[:, 4].argmax()].tolist()
    is_thing = _SMALLEST <= filled / sudden.size <= _LARGEST and min(width, height) >= 3
    if is_thing and filled >= _FILLED * width * height and filled >= _ALONE * stats[:, 4].sum():
        side = len(sudden)
        return x / side, y / side, (x + width) / side, (y + height) / side
    return None


def _is_calm_around(box: Box, step: Pixels, before: NDArray[np.int16], after: NDArray[np.int16]) -> bool:
    """The edge of a fast, plain thing also changes a spot at a stroke, but it was nearby just before or after."""
    around = padded(box, 0.5)
    nearby = [abs(a - b).astype(np.uint8) for side in (before[-4:], after[:4]) for a, b in pairwise(side)]
    stirred = max(((crop(change, around) > _STEP).sum() for change in nearby), default=0)
    # Steam goes on billowing, too softly to show from frame to frame. A moving camera changes everything alike.
    drifted = abs(after[-1] - after[0]).astype(np.uint8)
    billows = (crop(drifted, around) > _STEP).mean() > max(_BILLOWING, _CALMER * (drifted > _STEP).mean())
    return bool(stirred < _STIRRED * (crop(step, around) > _STEP).sum() and not billows)


def _keeps_stirring(box: Box, pair: Pixels, frames: Pixels) -> bool:
    """Where each picture is held for long, a swaying branch changes at a stroke too; but it goes on to other shapes."""

    def apart(a: Pixels, b: Pixels) -> int:
        return int((crop(np.asarray(cv2.absdiff(a, b), np.uint8), padded(box, 0.5)) > _STEP / 2).sum())

    least = _STIRRED * apart(*pair)
    is_new = np.array([all(apart(frame, known) > least for known in pair) for frame in frames])
    moves = np.array([apart(*two) for two in pairwise(frames)])
    # Whatever passes by takes frame after frame.
    strokes = (moves > least) & (np.convolve(moves > least / 4, np.ones(7))[3:-3] == 1)
    return bool((strokes & (is_new[:-1] | is_new[1:])).sum() > 1)


def _is_caption(box: Box) -> bool:
    is_centred = abs(box[0] + box[2] - 1) < 0.1
    return is_centred and box[3] - box[1] < 0.12 and box[1] > 0.6


def _on_person(view: View, at: float, box: Box) -> bool:
    """A drawn mouth or eye changes at a stroke too."""
    after = int(np.searchsorted(view["time"], at))
    people = view.feed["is_person"][view.rows[max(0, after - 1) : after + 1]].all(axis=0).reshape(GRID, GRID)
    x0, y0, x1, y1 = (edge * GRID for edge in box)
    return bool(people[int(y0) : int(np.ceil(y1)), int(x0) : int(np.ceil(x1))].mean() > 0.5)
