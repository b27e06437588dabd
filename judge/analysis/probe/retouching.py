"""Finds a person in a source and alters them, for the planters of the family `people`."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.analysis.probe.planting import Plot, Unsuitable
from judge.evidence.case import Case
from judge.media.pictures import Pixels

Spot = tuple[float, float, float]
"""A face's centre and height, in pixels."""
Retouch = Callable[[Pixels, Spot], Pixels]

_SMALLEST_FACE = 48  # Pixels. A viewer could not tell whose a smaller one is.
_MOMENTS = (0.15, 0.3, 0.45, 0.6, 0.75)  # Few and fixed, so that planters share the detector's work.


@dataclass(frozen=True)
class Subject:
    time: float
    pixels: Pixels
    spot: Spot
    facing: str


def subjects(plot: Plot, source: Case) -> Iterator[Subject]:
    """One person at a few moments, in random order: the largest face, and then whichever is near its place."""
    media = source.files[0]
    first: Spot | None = None
    for share in plot.random.sample(_MOMENTS, len(_MOMENTS)):
        frame = media.frame_at(share * media.duration)
        people = plot.judge.tool("detect", source.item, at=frame.time).values.get("people", [])
        if not people:
            return
        boxes = [(np.multiply(who["face"], frame.size * 2).tolist(), who["facing"]) for who in people if who["face"]]
        faces = [(((x0 + x1) / 2, (y0 + y1) / 2, y1 - y0), facing) for (x0, y0, x1, y1), facing in boxes]
        for spot, facing in sorted(faces, key=lambda face: -face[0][2]):
            if spot[2] >= _SMALLEST_FACE and (first is None or math.dist(spot, first) < 1.5 * first[2]):
                first = first or spot
                yield Subject(frame.time, frame.rgb(), spot, facing)
                break


def subject(plot: Plot) -> Subject:
    for found in subjects(plot, plot.source):
        return found
    raise Unsuitable


def someone_else(plot: Plot) -> tuple[Case, Subject]:
    """In full face: a bowed head or a profile makes neither a sheet nor a face to paste."""
    for other in plot.random.sample(plot.others, len(plot.others)):
        for found in subjects(plot, other):
            if found.facing == "camera":
                return other, found
    raise Unsuitable


def followed(frames: Iterable[tuple[float, Pixels]], spot: Spot) -> Iterator[tuple[float, Pixels, Spot]]:
    """Frames from the one that `spot` is on, each with where that face has moved to."""
    (x, y, height), previous = spot, None
    offsets = np.stack(np.meshgrid(*[np.linspace(-0.3, 0.3, 7)] * 2), -1).reshape(-1, 2)
    for time, pixels in frames:
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        if previous is not None:
            points = (offsets * height + (x, y)).astype(np.float32)
            moved = cv2.calcOpticalFlowPyrLK(previous, grey, points, points.copy())[0]
            x, y = (np.median(moved - points, axis=0) + np.array((x, y))).tolist()
        previous = grey
        yield time, pixels, (x, y, height)


def _oval(pixels: Pixels, x: float, y: float, across: float, down: float) -> NDArray[np.float32]:
    """1 inside, falling softly to 0 at the rim."""
    xs, ys = (np.arange(pixels.shape[n], dtype=np.float32) for n in (1, 0))
    radius = np.hypot((xs - x) / across, (ys[:, None] - y) / down)
    return np.asarray(np.clip((1 - radius) / 0.2, 0, 1), np.float32)


def _mixed(under: Pixels, over: Pixels, share: NDArray[np.float32]) -> Pixels:
    return np.asarray(cv2.blendLinear(over, under, share, 1 - share), np.uint8)


def with_face_of(donor: Subject, host: Subject) -> Retouch:
    """The donor's face in the host's place and light. The hair, the clothes and the set stay."""

    def cheeks(who: Subject) -> NDArray[np.float64]:
        x, y, height = who.spot
        return np.asarray(cv2.getRectSubPix(who.pixels, (int(height / 3),) * 2, (x, y)).mean(axis=(0, 1)) + 1)

    # By a curve, not a gain, which would burn a dim face's highlights until it is no face.
    power = np.log(cheeks(host) / 257) / np.log(cheeks(donor) / 257)
    relit = (255 * (donor.pixels / 255) ** power).astype(np.uint8)

    def retouch(pixels: Pixels, spot: Spot) -> Pixels:
        (x, y, height), (from_x, from_y, from_height) = spot, donor.spot
        scale = height / from_height
        matrix = np.array([[scale, 0, x - scale * from_x], [0, scale, y - scale * from_y]])
        face = cv2.warpAffine(relit, matrix, pixels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        return _mixed(pixels, np.asarray(face, np.uint8), _oval(pixels, x, y, 0.5 * height, 0.62 * height))

    return retouch


def in_other_clothes(plot: Plot, host: Subject) -> Retouch:
    """Dyes the trunk, keeping its folds and shading."""
    x, y, height = host.spot
    if y + 1.3 * height > len(host.pixels):
        raise Unsuitable
    chest = cv2.getRectSubPix(host.pixels, (int(height), int(height / 2)), (x, y + 1.2 * height))
    _, a, b = np.median(cv2.cvtColor(chest, cv2.COLOR_RGB2Lab), axis=(0, 1)) - 128
    hue, chroma = np.arctan2(b, a) + plot.random.uniform(0.6, 1.4) * np.pi, plot.random.uniform(22, 50)

    def retouch(pixels: Pixels, spot: Spot) -> Pixels:
        x, y, height = spot
        dyed = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab)
        dyed[..., 0] = 40 + dyed[..., 0] * 0.7
        dyed[..., 1:] = np.array((128 + chroma * np.cos(hue), 128 + chroma * np.sin(hue)))
        trunk = _oval(pixels, x, y + 2.1 * height, 1.3 * height, 1.6 * height)
        return _mixed(pixels, np.asarray(cv2.cvtColor(dyed, cv2.COLOR_Lab2RGB), np.uint8), trunk)

    return retouch


def melted(strength: float) -> Retouch:
    """Ripples the features by that share of the face's height."""

    def retouch(pixels: Pixels, spot: Spot) -> Pixels:
        x, y, height = spot
        xs, ys = np.meshgrid(*(np.arange(pixels.shape[n], dtype=np.float32) for n in (1, 0)))
        push = _oval(pixels, x, y, 0.55 * height, 0.65 * height) * np.float32(strength * height)
        waves = np.sin((ys - y) * 13 / height), np.sin((xs - x) * 13 / height)
        return np.asarray(cv2.remap(pixels, xs + push * waves[0], ys + push * waves[1], cv2.INTER_LINEAR), np.uint8)

    return retouch
