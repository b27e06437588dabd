"""Builds grids, keyframe boards, episodes and dramas from one source, as if it had been covered from several angles."""

from itertools import takewhile
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from judge.analysis.probe.filters import Filter, filling
from judge.analysis.probe.planting import Plot
from judge.media.media import Media
from judge.media.pictures import Pixels, crop, fit, fitted, resize
from judge.media.writing import write_video
from judge.records.place import WHOLE, Box, area

_SIDE = 640
_SHOT_SECONDS = 1.2
_PORTRAIT = 0.4  # Share of the picture in a person's box.
_SAME_COLOURS = 0.55  # Share of two histograms that overlaps; another take in the same studio is no other set.


def size_of(media: Media) -> tuple[int, int]:
    return fitted(media.width, media.height, min(_SIDE, max(media.width, media.height)))


def angles(random: Random, count: int) -> list[Box]:
    """The master, and closer views of its left, right and middle."""
    boxes = [WHOLE]
    for n in range(count - 1):
        share = random.uniform(0.5, 0.8)
        left, top = (0, 1 - share, (1 - share) / 2)[n % 3], random.uniform(0, 0.6) * (1 - share)
        boxes.append((left, top, left + share, top + share))
    random.shuffle(boxes)
    return boxes


def still(media: Media, angle: Box) -> Pixels:
    return resize(crop(media.frame_at().content(), angle), size_of(media))


def saved(pixels: Pixels, path: Path) -> Path:
    Image.fromarray(pixels).save(path, compress_level=1)
    return path


def grid(panels: list[Pixels], path: Path, gutter: int) -> Path:
    framed = [np.pad(panel, ((gutter, gutter), (gutter, gutter), (0, 0)), constant_values=255) for panel in panels]
    return saved(np.vstack([np.hstack(framed[first : first + 2]) for first in range(0, len(framed), 2)]), path)


def shot(media: Media, angle: Box, start: float, path: Path, retouch: Filter | None = None) -> Path:
    start = start * max(0.0, media.duration - _SHOT_SECONDS)
    frames = takewhile(lambda frame: frame.time < start + _SHOT_SECONDS, media.frames(start))
    framed = ((frame.time, resize(crop(frame.content(), angle), size_of(media))) for frame in frames)
    first = media.shown_at(start)
    return write_video(path, ((time - first, retouch(p) if retouch else p) for time, p in framed), fps=media.fps)


def elsewhere(plot: Plot, size: tuple[int, int]) -> Pixels:
    """A picture of another place, which no portrait is: from another source or else a drawn landscape."""
    own = _colours(plot.source.files[0].frame_at().content(_SIDE))
    for other in plot.random.sample(plot.others, len(plot.others)):
        pixels = other.files[0].frame_at().content(_SIDE)
        if np.minimum(own, _colours(pixels)).sum() < _SAME_COLOURS:
            person = largest_person(plot, backdrop := filling(pixels, size))
            if not person or area(person) < _PORTRAIT:
                return backdrop
    return filling(_landscape(plot.random), size)


def largest_person(plot: Plot, sample: Pixels) -> Box | None:
    result = plot.judge.tool("detect", saved(sample, plot.folder / "sample.png"))
    boxes = [person["box"] for seen in result.values.get("shots", ()) for person in seen["people"] if person["box"]]
    return max(boxes, key=area, default=None)


def behind_subject(sample: Pixels, subject: Box, backdrop: Pixels) -> Filter:
    """Cuts out what is in that box of `sample`, and puts the backdrop behind it."""
    small = np.ascontiguousarray(fit(sample, 128))
    height, width = small.shape[:2]
    labels = np.zeros((height, width), np.uint8)
    cv2.setRNGSeed(0)
    # The cut learns the background from what is outside the box, so some must be.
    inside = np.clip(subject, (0.08, 0.04, 0, 0), (1, 1, 0.92, 1))
    x0, y0, x1, y1 = (inside * (width, height, width, height)).astype(int).tolist()
    middle = (x0, y0, max(2, x1 - x0), max(2, y1 - y0))
    cv2.grabCut(small, labels, middle, np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_RECT)
    kept = labels % 2
    if kept.mean() < 0.3 * area(subject):
        cv2.ellipse(kept, ((x0 + x1) // 2, (y0 + y1) // 2), (middle[2] * 2 // 5, middle[3] // 2), 0, 0, 360, (1,), -1)
    matte = cv2.resize(cv2.GaussianBlur(kept.astype(np.float32), (0, 0), 0.7), sample.shape[1::-1])
    return lambda pixels: np.asarray(cv2.blendLinear(pixels, backdrop, matte, 1 - matte), np.uint8)


def _colours(pixels: Pixels) -> np.typing.NDArray[np.float64]:
    bins = (resize(pixels, (64, 64)).reshape(-1, 3) // 43) @ (36, 6, 1)
    return np.asarray(np.bincount(bins, minlength=216) / len(bins), np.float64)


def _landscape(random: Random) -> Pixels:
    sky = np.linspace((110, 170, 235), (235, 240, 245), _SIDE)[:, None].repeat(_SIDE, axis=1)
    pixels, across = np.ascontiguousarray(sky, np.uint8), np.arange(_SIDE)
    for level, colour in ((0.45, (130, 160, 170)), (0.6, (110, 165, 95)), (0.75, (150, 185, 70))):
        ridge = _SIDE * (level + 0.06 * np.sin(across / random.uniform(50, 110) + random.uniform(0, 6)))
        pixels[across[:, None] > ridge] = colour
    for _ in range(14):
        x, y = random.randrange(_SIDE), random.randrange(_SIDE * 6 // 10, _SIDE)
        cv2.fillPoly(pixels, [np.array([(x - 22, y), (x + 22, y), (x, y - 90)])], (30, 95, 55), cv2.LINE_AA)
    return pixels
