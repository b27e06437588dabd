"""How each face's mouth moves, at every frame while somebody speaks.

Arrays, one row a face and frame, in rising time:
    time, track: As in `Faces`.
    cues: A column for each of `CUES`, after the head's own movement is taken out. Movements are in pixels of a crop in
        which the eyes are 42 above the mouth. All are summed over time, so only their changes mean anything.
    unrest: How far the nose still moved since the last frame; the cues are unreliable while it does.

This decodes again, as a crop is only steady once the landmarks on both sides of it are known. It reads nothing of a
clip without faces or speech.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import Feed, FeedData
from judge.media.frames import Every
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.media.sound import Samples

from ..networks.faces import align
from .faces import Faces
from .sound import STEP, Speech

CUES = ("opening", "jaw", "parting", "upper_lip", "spread", "darkness", "gap", "edges", "corners", "teeth", "shade")

_CROP, _LOWER_FACE = (96, 112), np.s_[32:96, 16:80]
# Between the eyes, and the middle of the mouth. Unlike all five landmarks, these hold their distance in profile.
_TEMPLATE = np.array([[48, 22], [48, 64]], np.float32)
_RIGID = np.array([(x, y) for x in range(36, 61, 6) for y in (18, 26, 34, 42, 48)], np.float32)  # Eyes and nose.
# Within the lower face.
_NOSE, _MOUTH, _SKIN = np.s_[6:20, 22:42], np.s_[22:46, 18:46], np.s_[8:60, 14:50]
_MOVES = (  # One part against another, along x (0) or y (1).
    (np.s_[37:52, 24:40], np.s_[16:29, 24:40], 1),
    (np.s_[50:62, 22:42], _NOSE, 1),
    (np.s_[34:44, 24:40], np.s_[22:30, 24:40], 1),
    (np.s_[20:29, 24:40], np.s_[4:14, 24:40], 1),
    (np.s_[26:40, 42:52], np.s_[26:40, 12:22], 0),
)
_STEADY_OVER = 0.16  # Seconds: the detector's landmarks jitter, and follow the lips.
_SMALLEST_FACE = 28  # Pixels across; a narrower face has no lips to see.
_FACE_PIXELS = 110
_SHORTEST_TRACK = 0.7
_MOST_FACES = 4
_AROUND_SPEECH = 1.0
_FASTEST = 1 / 31


@dataclass(frozen=True)
class _Face:
    track: int
    times: NDArray[np.float64]
    landmarks: NDArray[np.float32]
    width: float
    """In 0..1 of the picture."""

    def landmarks_at(self, time: float) -> NDArray[np.float32]:
        """A local straight-line fit, which does not lag at a track's ends."""
        near = slice(*np.searchsorted(self.times, (time - 0.7, time + 0.7)))
        apart = self.times[near] - time
        weights = np.exp(-0.5 * (apart / _STEADY_OVER) ** 2)
        weights *= (weights @ apart**2 + 1e-4) - apart * (weights @ apart)
        return np.asarray(np.tensordot(weights / weights.sum(), self.landmarks[near], 1), np.float32)


class Mouths(Feed):
    needs = (Faces, Speech)

    def finish(self) -> None:
        flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
        flow.setFinestScale(0)
        previous: dict[int, tuple[Pixels, NDArray[np.float64]]] = {}
        for time, crops in _mouth_crops(self.media, self.read(Faces), self.read(Speech)["speech"]):
            current = {}
            for track, crop in crops.items():
                last, cues = previous.get(track, (crop, np.zeros(len(CUES))))
                before, now = (np.ascontiguousarray(face[_LOWER_FACE]) for face in (_laid_over(last, crop), crop))
                moved = flow.calc(before, now, None)  # type: ignore[call-overload]
                moves = [moved[part][..., axis].mean() - moved[base][..., axis].mean() for part, base, axis in _MOVES]
                current[track] = crop, cues + np.concatenate([moves, _looks(now) - _looks(before)])
                self.out.append("time", time)
                self.out.append("track", track)
                self.out.append("cues", current[track][1])
                self.out.append("unrest", float(np.abs(moved[_NOSE]).mean()))
            previous = current


def _laid_over(last: Pixels, crop: Pixels) -> Pixels:
    """The last crop, moved so that its eyes and nose lie on this one's: the landmarks lag behind a lively head."""
    found = cv2.calcOpticalFlowPyrLK(last, crop, _RIGID, None, winSize=(15, 15), maxLevel=2)[0]
    matrix = cv2.estimateAffinePartial2D(_RIGID, found, method=cv2.LMEDS)[0]
    if matrix is None:
        return last
    moved = cv2.warpAffine(last, matrix, _CROP, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(moved, np.uint8)


def _looks(face: Pixels) -> NDArray[np.float64]:
    """The cues from `darkness` on, against the skin's brightness."""
    shades = np.sort(face[_MOUTH], axis=None)
    part = len(shades) // 12
    level, upright = (np.abs(cv2.Sobel(face, cv2.CV_32F, dx, 1 - dx))[_MOUTH].mean() for dx in (0, 1))
    looks = [-shades[: 3 * part].mean(), -shades[:part].mean(), level, upright, shades[-part:].mean(), -shades.mean()]
    return np.array(looks, np.float64) / max(1.0, float(face[_SKIN].mean()))


def _mouth_crops(media: Media, found: FeedData, speech: Samples) -> Iterator[tuple[float, dict[int, Pixels]]]:
    from scipy.ndimage import maximum_filter1d

    if not len(speech) or not len(found["time"]):
        return
    width = media.width * (media.area[2] - media.area[0])
    longest = round(max(width, media.height * (media.area[3] - media.area[1])))
    faces = [face for face in _faces(found) if face.width * width >= _SMALLEST_FACE]
    starts, ends = (np.array([face.times[end] for face in faces]) for end in (0, -1))
    near_speech = maximum_filter1d(speech > 0.5, 2 * round(_AROUND_SPEECH / STEP) + 1)
    wanted = [
        time
        for time in media.times.tolist()
        if near_speech[min(len(speech) - 1, int(time / STEP))] and ((starts <= time) & (time <= ends + 0.1)).any()
    ]
    pace = Every(_FASTEST)
    for frame in filter(pace.due, media.frames_at(wanted)):
        shown = [faces[n] for n in np.flatnonzero((starts <= frame.time) & (frame.time <= ends + 0.1))][:_MOST_FACES]
        crops = {}
        for face in shown:
            side = min(longest, round(longest * _FACE_PIXELS / (face.width * width)))
            crops[face.track] = align(frame.content(side, grey=True), face.landmarks_at(frame.time), _TEMPLATE, _CROP)
        yield frame.time, crops


def _faces(found: FeedData) -> list[_Face]:
    """The largest first."""
    faces = []
    for track in np.unique(found["track"]).tolist():
        rows = found["track"] == track
        times, boxes = found["time"][rows], found["box"][rows]
        if times[-1] - times[0] >= _SHORTEST_TRACK:
            anchors = found["landmarks"][rows][:, [[0, 1], [3, 4]]].mean(axis=2)
            faces.append(_Face(track, times, anchors, float(np.median(boxes[:, 2] - boxes[:, 0]))))
    return sorted(faces, key=lambda face: -face.width)
