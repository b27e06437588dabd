"""Faces, with what tells one person from another. It has the arrays of `Faces`, and these besides.

One row a face:
    pixels: The face's height in the source's pixels.
    figure: Head and trunk as a small RGBA picture, scaled by the face. Alpha is 0 outside the frame.

One row an embedded face, which is each while a face changes and every third otherwise; not in order:
    printed: Its row among the faces.
    print: The face's embedding, a unit vector.
    head_end: Where its JPEG ends in `heads`: the head with its hair, upright and at a fixed scale.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData
from judge.media.frames import Frame
from judge.media.pictures import Pixels, from_jpeg, resize, to_jpeg
from judge.records.place import Box

from ..networks.faces import TEMPLATE, Face, align, face_embedder, face_finder
from .faces import SIDE, Faces

FIGURE_CELLS = 8
"""Cells of `figure` to one face height."""
FIGURE_SPAN = (-1.5, -0.5, 1.5, 3.5)
"""What `figure` covers, in face heights from the middle of the face's top edge."""
SMALLEST_FACE = 28  # Pixels. Below this an embedding says nothing.
_HEAD_SIZE, _FACE_CORNER = (176, 176), (32, 44)
_AMPLE_FACE = 130  # Pixels: the face's height in a head picture.
_BEAT = 3  # Samples: a swap of 0.4 s cannot fall between two.
_CARRIES_ON = 0.6  # Cosine from beat to beat. Under it, the samples in between are embedded too, to time the change.
_WORTH_TIMING = 0.8  # The finder's confidence.
_MOST_FACES = 6  # In one frame of a video: a crowd is not the cast.


@dataclass
class _Followed:
    time: float
    print: NDArray[np.float32]
    confidence: float
    skipped: list[tuple[int, Pixels]] = field(default_factory=list)


class Portraits(Faces):
    networks = (face_finder, face_embedder)

    def start(self) -> None:
        super().start()
        self._embedder = self.load(face_embedder)
        self._followed: dict[int, _Followed] = {}
        self._rows = self._bytes = 0

    def keep(self, frame: Frame, face: Face, track: int) -> None:
        width, height = (frame.size[n] * (frame.area[n + 2] - frame.area[n]) for n in (0, 1))
        face_pixels = (face.box[3] - face.box[1]) * height
        self._followed = {key: last for key, last in self._followed.items() if frame.time - last.time < 1}
        in_frame = sum(last.time == frame.time for last in self._followed.values())
        if face_pixels >= SMALLEST_FACE and (in_frame < _MOST_FACES or self.media.kind == "picture"):
            # Warping does not average, so it starts from a copy in which the face is about the right size.
            wanted = max(width, height) * min(1, _AMPLE_FACE / face_pixels)
            side = next((side for side in (320, SIDE, 1280, 1920) if side >= wanted), None)
            face = self._finder.looked_at_upright(frame.content(side), face)
            head = align(frame.content(side), face.landmarks, TEMPLATE + np.array(_FACE_CORNER, np.float32), _HEAD_SIZE)
            self._sample(track, frame.time, head, face.confidence)
        super().keep(frame, face, track)
        self.out.append("pixels", np.float32(face_pixels))
        self.out.append("figure", _figure(frame.content(SIDE), face.box))
        self._rows += 1

    def _sample(self, track: int, time: float, head: Pixels, confidence: float) -> None:
        last = self._followed.get(track)
        if last and len(last.skipped) < _BEAT - 1:
            last.time = time
            last.skipped.append((self._rows, head))
            return
        now = self._followed[track] = _Followed(time, self._embed(self._rows, head), confidence)
        if last and now.print @ last.print < _CARRIES_ON and max(confidence, last.confidence) >= _WORTH_TIMING:
            for row, skipped in last.skipped:
                self._embed(row, skipped)

    def _embed(self, row: int, head: Pixels) -> NDArray[np.float32]:
        vector, jpeg = self._embedder.embed(face_of(head)), to_jpeg(head)
        self._bytes += len(jpeg)
        self.out.append("printed", row)
        self.out.append("print", vector)
        self.out.append("head_end", self._bytes)
        self.out.extend("heads", np.frombuffer(jpeg, np.uint8))
        return vector


def head_picture(portraits: FeedData, index: int) -> Pixels:
    """`index` counts the embedded faces."""
    ends = portraits["head_end"]
    return from_jpeg(portraits["heads"][ends[index - 1] if index else 0 : ends[index]].tobytes())


def face_of(head: Pixels) -> Pixels:
    left, top = _FACE_CORNER
    return np.ascontiguousarray(head[top : top + 112, left : left + 112])


def _figure(pixels: Pixels, box: Box) -> Pixels:
    height, width = pixels.shape[:2]
    unit, fine = (box[3] - box[1]) * height, 4
    left, top, right, bottom = FIGURE_SPAN
    size = round((right - left) * FIGURE_CELLS), round((bottom - top) * FIGURE_CELLS)
    scale = fine * FIGURE_CELLS / unit
    x, y = (box[0] + box[2]) / 2 * width + left * unit, box[1] * height + top * unit
    matrix = np.array([[scale, 0, -x * scale], [0, scale, -y * scale]])
    warped = cv2.warpAffine(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), matrix, (size[0] * fine, size[1] * fine))
    return resize(np.asarray(warped, np.uint8), size)
