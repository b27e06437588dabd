"""PaddleOCR's detector and recogniser, run directly so that each character's probabilities can be had."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.networks import network
from judge.media.pictures import Pixels, resize

from .onnx import onnx_session

Quad = NDArray[np.float32]
"""4 x 2 corners in pixels, clockwise from the top left."""

# PaddleOCR's own settings for these weights.
_TEXT_PIXEL, _TEXT_REGION, _GROWTH = 0.3, 0.5, 1.6
_STRIDE, _LINE_HEIGHT = 32, 48

_NARROWEST, _WIDEST = 128, 1600  # The recogniser loses characters in a narrower input; a wider one is no line.
_RIVALS = 5


@dataclass(frozen=True)
class Glyph:
    text: str
    confidence: float
    along: float
    """Its centre, from 0 to 1 of the strip's length."""
    rivals: dict[str, float]
    """What else it may be, with the probabilities."""


class TextReader:
    def __init__(self) -> None:
        folder = Path(str(files("rapidocr"))) / "models"
        self._detector = onnx_session(folder / "PP-OCRv6_det_small.onnx")
        self._recogniser = onnx_session(folder / "PP-OCRv6_rec_small.onnx")
        self._alphabet = ["", *self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def find(self, pixels: Pixels, scale: float = 1.0) -> list[Quad]:
        """The outline of each line of text, looked for in the picture scaled by that much."""
        size = np.array(pixels.shape[1::-1])
        width, height = (max(_STRIDE, round(edge * scale / _STRIDE) * _STRIDE) for edge in size)
        chances = self._detector.run(None, {"x": _as_input(resize(pixels, (width, height)))})[0][0, 0]
        mask = cv2.dilate((chances > _TEXT_PIXEL).astype(np.uint8), np.ones((2, 2), np.uint8))
        quads = []
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, (a, b), angle = cv2.minAreaRect(contour)
            x, y, across, down = cv2.boundingRect(contour)
            inside = chances[y : y + down, x : x + across][mask[y : y + down, x : x + across] > 0]
            if min(a, b) >= 3 and inside.mean() >= _TEXT_REGION:
                margin = _GROWTH * a * b / (a + b)
                corners = np.asarray(cv2.boxPoints((centre, (a + margin, b + margin), angle)), np.float32)
                quads.append((_clockwise(corners) * size / (width, height)).astype(np.float32))
        return quads

    def read(self, strip: Pixels) -> list[Glyph]:
        """The characters of one level line of text."""
        width = min(_WIDEST, max(8, round(strip.shape[1] * _LINE_HEIGHT / strip.shape[0])))
        padded = np.zeros((1, 3, _LINE_HEIGHT, max(_NARROWEST, width + 16)), np.float32)
        padded[..., :width] = _as_input(resize(strip, (width, _LINE_HEIGHT)))
        steps = self._recogniser.run(None, {"x": padded})[0][0]
        best = steps.argmax(axis=1)
        glyphs = []
        for run in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1):
            if symbol := best[run[0]]:
                chances = steps[run[steps[run, symbol].argmax()]]
                likely = np.argpartition(chances, -_RIVALS)[-_RIVALS:]
                rivals = {self._alphabet[other]: float(chances[other]) for other in likely if other != symbol}
                along = (run.mean() + 0.5) / len(best) * padded.shape[3] / width
                glyphs.append(Glyph(self._alphabet[symbol], float(chances[symbol]), float(along), rivals))
        return glyphs


def _as_input(pixels: Pixels) -> NDArray[np.float32]:
    return np.ascontiguousarray(pixels[..., ::-1].transpose(2, 0, 1)[np.newaxis], np.float32) / np.float32(127.5) - 1


def _clockwise(corners: NDArray[np.floating]) -> Quad:
    """Starts at the corner from which the most nearly level edge runs to the right."""
    edges = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -int(np.argmax(edges[:, 0] / np.hypot(*edges.T))), axis=0).astype(np.float32)


@network(None)
def text_reader(_folder: Path) -> TextReader:
    return TextReader()
