"""Paints signs and captions into frames. Pillow's own typeface serves where no font file is given."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from judge.media.pictures import Pixels
from judge.records.place import Box

WORDS = ("NOODLE BAR", "PHARMACY", "CITY HOTEL", "BAKERY", "Tea House", "POLICE", "Grand Cafe", "MARKET", "LIBRARY")
_PAINTS = (
    ("#fff3d6", "#8f1710"), ("#a3150f", "#ffe27a"), ("#14315c", "#f2f2f2"), ("#e9e9e4", "#1c1c1c"),
    ("#1d4d33", "#f4efe2"), ("#3b2a1e", "#d9b25f"), ("#17171c", "#ff6fa8"),
)  # fmt: skip
_DRAWN_AT = 64


@dataclass(frozen=True)
class Sign:
    """A board that hangs a little askew and drifts, as under a moving camera."""

    centre: tuple[float, float]
    height: float
    """Of its letters, as a share of the picture's shorter edge."""
    degrees: float
    drift: tuple[float, float]
    """Shares of the picture a second."""
    growth: float
    paint: tuple[str, str]
    font: Path | None = None

    @classmethod
    def somewhere(cls, random: Random, font: Path | None = None) -> Sign:
        return cls(
            centre=(random.uniform(0.38, 0.62), random.uniform(0.15, 0.55)),
            height=random.uniform(0.045, 0.085),
            degrees=random.uniform(-6, 6),
            drift=(random.uniform(-0.012, 0.012), random.uniform(-0.006, 0.006)),
            growth=random.uniform(-0.015, 0.015),
            paint=random.choice(_PAINTS),
            font=font,
        )

    def on(self, pixels: Pixels, text: str, second: float = 0.0, sized_for: str | None = None) -> Pixels:
        board = _board(text, sized_for or text, self.paint, self.font)
        scale = self._scale(pixels, second)
        small = cv2.GaussianBlur(board, (0, 0), 0.5 / scale)
        layer = cv2.warpAffine(small, self._warp(pixels, board, second), pixels.shape[1::-1])
        cover = layer[..., 3] / np.float32(255)
        return np.asarray(cv2.blendLinear(np.ascontiguousarray(layer[..., :3]), pixels, cover, 1 - cover), np.uint8)

    def box(self, pixels: Pixels, text: str, second: float = 0.0) -> Box:
        board = _board(text, text, self.paint, self.font)
        height, width = board.shape[:2]
        corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]])
        shares = np.clip(corners @ self._warp(pixels, board, second).T / pixels.shape[1::-1], 0, 1)
        (x0, y0), (x1, y1) = shares.min(axis=0).tolist(), shares.max(axis=0).tolist()
        return x0, y0, x1, y1

    def _scale(self, pixels: Pixels, second: float) -> float:
        return float(self.height * min(pixels.shape[:2]) / _DRAWN_AT * (1 + self.growth * second))

    def _warp(self, pixels: Pixels, board: Pixels, second: float) -> cv2.typing.MatLike:
        middle = board.shape[1] / 2, board.shape[0] / 2
        there = (np.array(self.centre) + np.array(self.drift) * second) * pixels.shape[1::-1]
        warp = np.array(cv2.getRotationMatrix2D(middle, self.degrees, self._scale(pixels, second)))
        warp[:, 2] += there - middle
        return warp


def overlaid(
    pixels: Pixels,
    text: str,
    at: tuple[float, float] = (0.5, 0.88),
    height: float = 0.055,
    anchor: str = "mm",
    font: Path | None = None,
) -> tuple[Pixels, Box]:
    """White with a dark outline: a subtitle, unless it is put elsewhere."""
    image = Image.fromarray(pixels)
    size = max(10, round(height * min(image.size)))
    draw, point, face = ImageDraw.Draw(image), (at[0] * image.width, at[1] * image.height), _face(font, size)
    draw.text(point, text, "white", face, anchor, stroke_width=max(1, size // 16), stroke_fill="black")
    x0, y0, x1, y1 = np.clip(np.array(draw.textbbox(point, text, face, anchor)) / (image.size * 2), 0, 1).tolist()
    return np.asarray(image), (x0, y0, x1, y1)


def misspelt(text: str, random: Random, alphabet: str = "ABDEFGHKMNPRSTUVXYZ") -> str:
    at = random.choice([n for n, character in enumerate(text) if character.isalpha()])
    other = random.choice([letter for letter in alphabet if letter != text[at].upper()])
    return text[:at] + (other.lower() if text[at].islower() else other) + text[at + 1 :]


@lru_cache(maxsize=16)
def _board(text: str, sized_for: str, paint: tuple[str, str], font: Path | None) -> Pixels:
    face = _face(font, _DRAWN_AT)
    size = round(face.getlength(sized_for)) + _DRAWN_AT, _DRAWN_AT * 7 // 4
    image = Image.new("RGBA", size, paint[0])
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, size[0] - 1, size[1] - 1), outline=paint[1], width=3)
    draw.text((_DRAWN_AT / 2, size[1] / 2), text, paint[1], face, "lm", stroke_width=0 if font else 1)
    return np.asarray(image)


@lru_cache(maxsize=16)
def _face(font: Path | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(font, size) if font else ImageFont.load_default(size)
