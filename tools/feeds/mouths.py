"""How each face's mouth moves, at every frame while somebody speaks.

Arrays, one row a face and frame, in rising time:
    time, track: As in `Faces`.
    opening: How far the lower lip and chin have moved down from the upper lip, in pixels of a crop in which the eyes
        are 42 above the mouth. It is summed over time, so only its changes mean anything.
    jaw: The same for the chin against the nose.
    darkness: Of the mouth's darkest quarter, against the skin around it.
    edges: The strength of level edges in the mouth, which teeth and parted lips add to.
    unrest: How far the nose moved in the crop since the last frame; the others are unreliable while it does.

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

_CROP = (64, 64)
# Between the eyes, and the middle of the mouth. Unlike all five landmarks, these hold their distance in profile.
_TEMPLATE = np.array([[32, -10], [32, 32]], np.float32)
_NOSE, _ABOVE, _BELOW = np.s_[6:20, 22:42], np.s_[16:29, 24:40], np.s_[37:52, 24:40]
_MOUTH, _CHIN, _SKIN = np.s_[24:44, 18:46], np.s_[50:62, 22:42], np.s_[8:60, 14:50]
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
        previous: dict[int, tuple[Pixels, float, float]] = {}
        for time, crops in _mouth_crops(self.media, self.read(Faces), self.read(Speech)["speech"]):
            current = {}
            for track, crop in crops.items():
                before, opening, jaw = previous.get(track, (crop, 0.0, 0.0))
                moved = flow.calc(before, crop, None)  # type: ignore[call-overload]
                opening += float(moved[_BELOW][..., 1].mean() - moved[_ABOVE][..., 1].mean())
                jaw += float(moved[_CHIN][..., 1].mean() - moved[_NOSE][..., 1].mean())
                current[track] = crop, opening, jaw
                skin = max(1.0, float(crop[_SKIN].mean()))
                self.out.append("time", time)
                self.out.append("track", track)
                self.out.append("opening", opening)
                self.out.append("jaw", jaw)
                self.out.append("darkness", 1 - _darkest_quarter(crop[_MOUTH]) / skin)
                self.out.append("edges", float(np.abs(cv2.Sobel(crop, cv2.CV_32F, 0, 1))[_MOUTH].mean()) / skin)
                self.out.append("unrest", float(np.abs(moved[_NOSE]).mean()))
            previous = current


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


def _darkest_quarter(pixels: Pixels) -> float:
    return float(np.sort(pixels, axis=None)[: pixels.size // 4].mean())
