"""Where the faces are, about eight times a second. Places are in 0..1 of `frame.content()`.

Arrays:
    sampled: Every time that was looked at, with or without a face. A picture is looked at once, at 0.
    time: One row a face, in rising order; each is one of `sampled`.
    box: x0, y0, x1, y1.
    landmarks: 5 x 2: the eyes, the tip of the nose and the corners of the mouth, each pair from the picture's left.
    confidence: From 0.6 to 1. A clear, real face gets 0.85 or more.
    track: Rows with one number follow a face through the picture, from 0. Tracks go by place alone, so one runs on
        over a cut to another face in the same spot: split them at the cuts.

With no face at all, only `sampled` has rows.
"""

from typing import Any, ClassVar

import numpy as np

from judge.evidence.feed import Feed
from judge.evidence.networks import Network
from judge.media.frames import Every, Frame
from judge.records.place import Box, area, overlap

from ..networks.faces import Face, face_finder

SIDE = 640
SECONDS_APART = 0.125
_STILL_SIDES = (SIDE, 1280, 320)  # A picture is worth more looks: for a grid's small faces, and one that fills it.
_SAME_FACE_OVERLAP = 0.25
_LONGEST_MISS = 0.55  # Seconds: a hand passing over a face, or a quick turn of the head.


class Faces(Feed):
    networks: ClassVar[tuple[Network[Any], ...]] = (face_finder,)

    def start(self) -> None:
        self._finder = self.load(face_finder)
        self._pace = Every(SECONDS_APART)
        self._last_seen: dict[int, tuple[float, Box]] = {}
        self._tracks = 0

    def add(self, frame: Frame) -> None:
        if not self._pace.due(frame):
            return
        self.out.append("sampled", frame.time)
        faces = self._find(frame)
        for face, track in zip(faces, self._follow(faces, frame.time), strict=True):
            self.keep(frame, face, track)

    def keep(self, frame: Frame, face: Face, track: int) -> None:
        self.out.append("time", frame.time)
        self.out.append("box", np.array(face.box, np.float32))
        self.out.append("landmarks", face.landmarks)
        self.out.append("confidence", np.float32(face.confidence))
        self.out.append("track", track)

    def _find(self, frame: Frame) -> list[Face]:
        sides = _STILL_SIDES if self.media.kind == "picture" else (SIDE,)
        found = [face for side in sides for face in self._finder.find(frame.content(side)) if area(face.box)]
        faces: list[Face] = []
        for face in sorted(found, key=lambda face: -face.confidence):
            if all(overlap(face.box, kept.box) < _SAME_FACE_OVERLAP for kept in faces):
                faces.append(face)
        return faces

    def _follow(self, faces: list[Face], time: float) -> list[int]:
        live = {track: seen for track, seen in self._last_seen.items() if time - seen[0] <= _LONGEST_MISS}
        pairs = [(overlap(face.box, box), n, track) for n, face in enumerate(faces) for track, (_, box) in live.items()]
        tracks: dict[int, int] = {}
        for shared, n, track in sorted(pairs, reverse=True):
            if shared >= _SAME_FACE_OVERLAP and n not in tracks and track not in tracks.values():
                tracks[n] = track
        for n, face in enumerate(faces):
            if n not in tracks:
                tracks[n] = self._tracks
                self._tracks += 1
            live[tracks[n]] = (time, face.box)
        self._last_seen = live
        return [tracks[n] for n in range(len(faces))]
