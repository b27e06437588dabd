"""The item's keyframes: taken out of their grid, and brought to the video's size and shape."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from judge import limits
from judge.evidence.bench import Bench
from judge.items.item import Keyframe
from judge.media.media import Media
from judge.media.pictures import Pixels, crop, fitted, resize
from judge.records.place import WHOLE, Box

from ..feeds.thumbnails import SIDE, Thumbnails
from ..grids import panels_of

MOST_KEYFRAMES = 100
"""Each is held against every frame. The paper's most is 12."""
_SAME_SHAPE = 0.004  # Ratios of width to height this close differ by rounding alone.
_SMALLEST_EDGE = 16  # SSIM's window needs some room.
_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class Position:
    """Where the item says that a keyframe belongs."""

    role: str | None = None
    shot: int | None = None
    at: float | None = None


@dataclass(frozen=True, eq=False)
class Reference:
    pixels: Pixels
    """Of the size that `view` has in a frame."""
    view: Box = WHOLE
    """The part of the frame that it is held against."""
    fit: str = "same"


@dataclass(frozen=True)
class Inputs:
    positions: list[Position]
    references: list[Reference]
    """One for each position; then each grid as a whole, to tell when a video just shows it."""
    size: tuple[int, int]


def read_inputs(bench: Bench, side: int) -> Inputs:
    """Declare the thumbnails feed, and the context's `keyframes` and `paradigm`."""
    media, given = bench.files[0], _with_roles(bench.context.keyframes, bench.context.paradigm)
    size, greys = _compared_size(media, side), bench.feed(Thumbnails, media)["grey"]
    positions: list[Position] = []
    references, grids = [], []
    for keyframe in given:
        frame = bench.reference(keyframe.image).frame_at()
        panels = panels_of(frame) if _may_be_grid(keyframe, len(given), bench.context.paradigm) else []
        limits.refuse_over(MOST_KEYFRAMES, max(len(given), len(positions) + len(panels)), "keyframes", "The item")
        # Black bars may be the keyframe's own, the video's, both or just dark picture.
        whole = [crop(frame.rgb(), box) for box in dict.fromkeys((frame.area, media.area, WHOLE))]
        if len(panels) > 1:
            references += [_likeliest([crop(frame.rgb(), box)], size, greys) for box in panels]
            positions += [Position(keyframe.role)] * len(panels)
            grids.append(_likeliest(whole, size, greys))
        else:
            references.append(_likeliest(whole, size, greys))
            positions.append(Position(keyframe.role, keyframe.shot, keyframe.at))
    return Inputs(positions, references + grids, size)


def _with_roles(keyframes: list[Keyframe], paradigm: str | None) -> list[Keyframe]:
    """In that paradigm, one or two plain keyframes are the first frame and the last."""
    if paradigm != "first_last" or len(keyframes) > 2 or any(k.role or k.shot or k.at is not None for k in keyframes):
        return keyframes
    return [key.model_copy(update={"role": role}) for key, role in zip(keyframes, ("first", "last"), strict=False)]


def _may_be_grid(keyframe: Keyframe, count: int, paradigm: str | None) -> bool:
    """A split screen that is pinned to one moment is one keyframe."""
    if keyframe.at is not None:
        return False
    return paradigm == "grid" or (paradigm is None and count == 1 and keyframe.role not in ("first", "last"))


def _compared_size(media: Media, side: int) -> tuple[int, int]:
    x0, y0, x1, y1 = media.area
    width, height = round(media.width * (x1 - x0)), round(media.height * (y1 - y0))
    width, height = fitted(width, height, min(side, max(width, height)))
    return max(_SMALLEST_EDGE, width), max(_SMALLEST_EDGE, height)


def _likeliest(pictures: list[Pixels], size: tuple[int, int], greys: Pixels) -> Reference:
    """Generators crop, stretch or extend a keyframe of another shape. The video's thumbnails tell which this did."""
    options = [option for pixels in pictures for option in _fits(pixels, size)]
    return options[0] if len(options) == 1 else min(options, key=lambda option: _least_error(option, greys))


def _fits(pixels: Pixels, size: tuple[int, int]) -> Iterator[Reference]:
    wider = pixels.shape[1] / pixels.shape[0] / (size[0] / size[1])
    if abs(wider - 1) <= _SAME_SHAPE:
        yield Reference(resize(pixels, size))
        return
    yield Reference(resize(crop(pixels, _middle(1 / wider)), size), fit="cropped")
    yield Reference(resize(pixels, size), fit="stretched")
    height, width = crop(np.empty(size[::-1], np.uint8), _middle(wider)).shape
    if min(height, width) >= _SMALLEST_EDGE:
        yield Reference(resize(pixels, (width, height)), _middle(wider), "extended")


def _middle(wider: float) -> Box:
    """The largest centred box whose shape is so many times as wide as the picture's."""
    x, y = (1 - min(1, wider)) / 2, (1 - min(1, 1 / wider)) / 2
    return x, y, 1 - x, 1 - y


def _least_error(reference: Reference, greys: Pixels) -> float:
    cells = crop(np.arange(SIDE * SIDE).reshape(SIDE, SIDE), reference.view)  # type: ignore[arg-type]
    grey = cv2.cvtColor(resize(reference.pixels, (cells.shape[1], cells.shape[0])), cv2.COLOR_RGB2GRAY)
    blocks = (greys[first : first + _ROWS_AT_ONCE] for first in range(0, len(greys), _ROWS_AT_ONCE))
    errors = (block.reshape(len(block), -1)[:, cells.ravel()] - grey.ravel().astype(np.float32) for block in blocks)
    return min(float(np.square(error).mean(axis=1).min()) for error in errors)
