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
_LEAST_CONFIDENCE, _WELL_SEEN = 0.6, 0.92
_TILTED = np.radians(12)
_NEAR_SIZE, _NEAR_TEMPLATE = (160, 160), TEMPLATE * 0.9 + 30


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
        # Two, since a change of size makes one lay out its layers again.
        self._detector, self._near_detector = (
            cv2.FaceDetectorYN.create(str(weights), "", _NEAR_SIZE, _LEAST_CONFIDENCE) for _ in range(2)
        )
        self._one_at_a_time = threading.Lock()
        self._last_pixels: Pixels = np.zeros(0, np.uint8)
        self._last_faces: list[Face] = []

    def find(self, pixels: Pixels) -> list[Face]:
        with self._one_at_a_time:
            if not np.array_equal(pixels, self._last_pixels):  # Feeds of one pass ask about the same frame in turn.
                self._last_faces, self._last_pixels = _found(self._detector, pixels), pixels.copy()
            return list(self._last_faces)

    def looked_at_upright(self, pixels: Pixels, face: Face) -> Face:
        """YuNet misplaces the landmarks of a tilted or dim face, and does better on a copy that is stood up."""
        size = pixels.shape[1::-1]
        turn, shift = _similarity(face.landmarks * size, _NEAR_TEMPLATE)
        is_tilted = abs(np.angle(turn)) > _TILTED
        if face.confidence >= _WELL_SEEN and not is_tilted:
            return face
        with self._one_at_a_time:
            found = _found(self._near_detector, align(pixels, face.landmarks, _NEAR_TEMPLATE, _NEAR_SIZE))
        for again in found:
            if all(again.box[n] < 0.5 < again.box[n + 2] for n in (0, 1)):
                points = ((again.landmarks * _NEAR_SIZE) @ (1, 1j) - shift) / turn
                landmarks = np.asarray(np.c_[points.real, points.imag] / size, np.float32)
                # Where no tilt explains the doubt, it is a sign of a covered or broken face.
                return Face(face.box, landmarks, max(face.confidence, again.confidence * bool(is_tilted)))
        return face


def _found(detector: cv2.FaceDetectorYN, pixels: Pixels) -> list[Face]:
    size = pixels.shape[1::-1]
    detector.setInputSize(size)
    rows: cv2.typing.MatLike | None = detector.detect(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1]
    faces = []
    for row in () if rows is None else rows:
        (x, y), (w, h), *points = row[:14].reshape(7, 2) / size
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
    turn, shift = _similarity(landmarks * pixels.shape[1::-1], template)
    matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
    return np.asarray(cv2.warpAffine(pixels, matrix, size), np.uint8)


def _similarity(points: NDArray[np.floating], template: NDArray[np.float32]) -> tuple[complex, complex]:
    """As complex numbers, a similarity transform is one multiplication and one addition."""
    source, target = points @ (1, 1j), template @ (1, 1j)
    turn = np.vdot(source - source.mean(), target - target.mean()) / max(np.var(source) * len(source), 1e-9)
    return complex(turn), complex(target.mean() - turn * source.mean())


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
