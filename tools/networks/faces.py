"""OpenCV's YuNet finds faces; its SFace tells whose they are."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.networks import network
from judge.media.pictures import Pixels
from judge.records.place import WHOLE, Box, within

TEMPLATE = np.array([[38.29, 51.70], [73.53, 51.50], [56.03, 71.74], [41.55, 92.37], [70.73, 92.20]], np.float32)
"""Where ArcFace-style networks expect the five landmarks in a 112 px crop."""
_LEAST_CONFIDENCE = 0.6


@dataclass(frozen=True)
class Face:
    box: Box
    """In 0..1 of the pixels that it was found in."""
    landmarks: NDArray[np.float32]
    """5 x 2 in 0..1: the eyes, the tip of the nose and the corners of the mouth, each pair from the picture's left."""
    confidence: float


class FaceFinder:
    def __init__(self, weights: Path) -> None:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        self._detector = cv2.FaceDetectorYN.create(str(weights), "", (320, 320), _LEAST_CONFIDENCE)
        self._one_at_a_time = threading.Lock()
        self._last_pixels: Pixels = np.zeros(0, np.uint8)
        self._last_rows: cv2.typing.MatLike | None = None

    def find(self, pixels: Pixels) -> list[Face]:
        height, width = pixels.shape[:2]
        with self._one_at_a_time:
            if not np.array_equal(pixels, self._last_pixels):  # Feeds of one pass ask about the same frame in turn.
                self._detector.setInputSize((width, height))
                self._last_rows = self._detector.detect(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1]
                self._last_pixels = pixels.copy()
            rows = self._last_rows
        faces = []
        for row in () if rows is None else rows:
            (x, y), (w, h), *points = row[:14].reshape(7, 2) / (width, height)
            faces.append(Face(within(WHOLE, (x, y, x + w, y + h)), np.array(points, np.float32), float(row[14])))
        return faces


class FaceEmbedder:
    def __init__(self, weights: Path) -> None:
        # Not FaceRecognizerSF: in OpenCV 5 it fails on files that list their weights as inputs.
        self._net = cv2.dnn.readNetFromONNX(str(weights))
        self._one_at_a_time = threading.Lock()

    def embed(self, aligned: Pixels) -> NDArray[np.float32]:
        """A unit vector, of a 112 px crop whose landmarks are on `TEMPLATE`."""
        with self._one_at_a_time:
            self._net.setInput(cv2.dnn.blobFromImage(aligned), "data")
            vector = self._net.forward()[0].copy()
        return np.asarray(vector / np.linalg.norm(vector), np.float32)


def align(
    pixels: Pixels, landmarks: NDArray[np.float32], template: NDArray[np.float32], size: tuple[int, int]
) -> Pixels:
    """Turns, scales and shifts the picture so that the landmarks fall as near the template as they can."""
    source = (landmarks * (pixels.shape[1], pixels.shape[0])) @ (1, 1j)
    target = template @ (1, 1j)
    # As complex numbers, a similarity transform is one multiplication and one addition.
    turn = np.vdot(source - source.mean(), target - target.mean()) / max(np.var(source) * len(source), 1e-9)
    shift = target.mean() - turn * source.mean()
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return np.asarray(cv2.warpAffine(pixels, matrix, size), np.uint8)


@network("opencv/face_detection_yunet", ("face_detection_yunet_2023mar*.onnx",))
def face_finder(folder: Path) -> FaceFinder:
    return _read(FaceFinder, folder)


@network("opencv/face_recognition_sface", ("face_recognition_sface_2021dec*.onnx",))
def face_embedder(folder: Path) -> FaceEmbedder:
    return _read(FaceEmbedder, folder)


def _read[T](make: Callable[[Path], T], folder: Path) -> T:
    try:
        return make(_most_exact(folder))
    except cv2.error:
        raise ValueError("its ONNX file is damaged") from None


def _most_exact(folder: Path) -> Path:
    """The full-precision file if it is there; the quantised ones add a suffix to its name."""
    return min(folder.glob("face_*.onnx"), key=lambda path: len(path.name))
