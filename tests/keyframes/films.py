"""Small videos whose answers are known, made of real photographs."""

from functools import cache

import numpy as np
from skimage import data

from judge.media.pictures import resize
from judge.media.writing import write_video
from tests.support.media import save_picture

FPS, SIZE = 10, (192, 108)
PHOTOS = ("astronaut", "coffee", "chelsea", "rocket", "immunohistochemistry")


@cache
def _photo(n):
    pixels = getattr(data, PHOTOS[n])()
    return resize(pixels[: pixels.shape[1] * 9 // 16], (768, 432))


def view(n, step=0.0, size=SIZE):
    """Photograph n, after so many frames of a slow pan."""
    left = 100 + round(2 * step)
    return resize(_photo(n)[40:355, left : left + 560], size)


def shot(n, frames=FPS, before=0, speed=1):
    """The keyframe is its frame number `before`."""
    return [view(n, speed * (frame - before)) for frame in range(frames)]


def still(n, frames=FPS):
    return [view(n)] * frames


def board(count=4):
    cells = [np.pad(view(n, size=(384, 216)), ((5, 5), (5, 5), (0, 0)), constant_values=255) for n in range(count)]
    return np.vstack([np.hstack(cells[first : first + 2]) for first in range(0, count, 2)])


class Studio:
    def __init__(self, folder):
        self.folder = folder
        self.keys = [self.picture(view(n, size=(480, 270))) for n in range(len(PHOTOS))]

    def _new(self, suffix):
        return self.folder / f"{len(list(self.folder.iterdir()))}{suffix}"

    def picture(self, pixels):
        return save_picture(self._new(".png"), pixels)

    def film(self, *shots, fps=FPS, sound=None):
        frames = [frame for shot in shots for frame in shot]
        return write_video(self._new(".mp4"), ((n / fps, f) for n, f in enumerate(frames)), sound, fps=fps, crf=14)

    def openings(self, count=3):
        return [{"image": key, "role": "first", "shot": n} for n, key in enumerate(self.keys[:count], 1)]

    def item(self, *shots, keyframes=None, **context):
        return {"artefact": self.film(*shots), "context": {"keyframes": keyframes or self.openings(), **context}}
