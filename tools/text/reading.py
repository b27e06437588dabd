"""One line of text as read in one frame, whichever way it runs or faces."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from judge.media.pictures import Pixels
from judge.records.place import Box

from ..networks.text_reader import Glyph, Quad, TextReader
from ..text_match import normalise

# Mean confidence. On the tuning clips real words read at 0.9 or more, and pseudo-text at 0.8 or less.
LEGIBLE = 0.85
SURE = 0.9
_BEYOND_DOUBT = 0.97  # Mirrored Latin capitals still read as something, at up to 0.9.
_DOUBTFUL = 0.8
_MIRROR_LEAD = 0.1
_UPRIGHT_COLUMN = 1.5  # Height over width, as in PaddleOCR.
_HALF_A_GLYPH = 0.42  # Of an outline's thickness, which includes a margin.
_COLUMN_TILT = 90.0
_STRIP_HEIGHT = 48
_THINNEST = 12  # Pixels of outline; less holds no readable stroke.


@dataclass(frozen=True, eq=False)
class Reading:
    glyphs: list[Glyph]
    strip: Pixels
    """The line, levelled and running from left to right."""
    box: Box
    height: float
    """The line's thickness, as a share of the picture's shorter edge."""
    tilt: float
    """Degrees from level; a column has 90."""
    mirrored: bool = False
    cut: tuple[int, ...] = ()
    """The glyphs that the picture's edge runs through."""

    @cached_property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs).strip()

    @cached_property
    def letters(self) -> list[tuple[str, int]]:
        """Each character that counts, in the form in which it is compared, with its glyph's index."""
        return [(letter, n) for n, glyph in enumerate(self.glyphs) for letter in normalise(glyph.text, numerals=False)]

    @cached_property
    def key(self) -> str:
        return "".join(letter for letter, _ in self.letters)

    @cached_property
    def form(self) -> str:
        """The key, with ? for one doubtful character among certain ones.

        The recogniser knows the language, so it still guesses the word when a character has lost a stroke.
        """
        chances = [self.glyphs[n].confidence for _, n in self.letters]
        weakest, *others = sorted(chances) or [1.0]
        if len(others) < 2 or weakest >= _DOUBTFUL or others[0] < _BEYOND_DOUBT:
            return self.key
        at = chances.index(weakest)
        return f"{self.key[:at]}?{self.key[at + 1 :]}"

    @cached_property
    def confidence(self) -> float:
        return float(np.mean([self.glyphs[n].confidence for _, n in self.letters])) if self.letters else 0.0

    @property
    def is_column(self) -> bool:
        return self.tilt == _COLUMN_TILT

    @property
    def legible(self) -> bool:
        return self.confidence >= LEGIBLE


def read_line(reader: TextReader, pixels: Pixels, quad: Quad, mirrored: bool = False) -> Reading:
    """Reads it facing the way given, and also the other way if that leaves a doubt."""
    first = read_facing(reader, pixels, quad, mirrored)
    if first.confidence >= _BEYOND_DOUBT:
        return first
    plain, flipped = sorted((first, read_facing(reader, pixels, quad, not mirrored)), key=lambda one: one.mirrored)
    is_mirrored = flipped.legible and len(flipped.key) > 1 and flipped.confidence > plain.confidence + _MIRROR_LEAD
    return flipped if is_mirrored or (mirrored and flipped.confidence > plain.confidence) else plain


def outlines(reader: TextReader, pixels: Pixels, search_pixels: int, most: int) -> list[Quad]:
    """The largest lines, looked for in a copy of about that many pixels."""
    quads = reader.find(pixels, (search_pixels / (pixels.shape[0] * pixels.shape[1])) ** 0.5)
    return sorted((quad for quad in quads if min(sides(quad)) >= _THINNEST), key=cv2.contourArea, reverse=True)[:most]


def sides(quad: Quad) -> tuple[float, float]:
    return float(np.hypot(*(quad[1] - quad[0]))), float(np.hypot(*(quad[3] - quad[0])))


def box_of(quad: Quad, pixels: Pixels) -> Box:
    shares = np.clip(quad / pixels.shape[1::-1], 0, 1)
    (x0, y0), (x1, y1) = shares.min(axis=0).tolist(), shares.max(axis=0).tolist()
    return x0, y0, x1, y1


def read_facing(reader: TextReader, pixels: Pixels, quad: Quad, mirrored: bool) -> Reading:
    across, down = sides(quad)
    run = quad[1] - quad[0]
    tilt = abs(float(np.degrees(np.arctan2(run[1], run[0]))))
    corners = quad[[1, 0, 3, 2]] if mirrored else quad
    if down > _UPRIGHT_COLUMN * across:
        corners, across, down, tilt = np.roll(corners, -1, axis=0), down, across, _COLUMN_TILT
    width, height = max(2, round(across)), max(2, round(down))
    level = np.array([[0, 0], [width, 0], [width, height]], np.float32)
    warp = cv2.getAffineTransform(np.ascontiguousarray(corners[:3], np.float32), level)
    strip = cv2.warpAffine(pixels, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    size = max(2, round(width * _STRIP_HEIGHT / height)), _STRIP_HEIGHT
    method = cv2.INTER_AREA if height > _STRIP_HEIGHT else cv2.INTER_CUBIC
    small = np.asarray(cv2.resize(strip, size, interpolation=method), np.uint8)
    reading = Reading(reader.read(small), small, box_of(quad, pixels), down / min(pixels.shape[:2]), tilt, mirrored)
    start, end = (corners[0] + corners[3]) / 2, (corners[1] + corners[2]) / 2
    centres = [start + glyph.along * (end - start) for glyph in reading.glyphs]
    room = [min(*centre, *(pixels.shape[1::-1] - centre)) for centre in centres]
    return replace(reading, cut=tuple(n for n, left in enumerate(room) if left < _HALF_A_GLYPH * down))
