"""Two people made from scikit-image's public-domain astronaut, and shots of them."""

from functools import cache

import cv2
import numpy as np
from skimage import data

from judge.media.writing import write_video

FACE = (178, 68, 272, 178)
"""Her face in the 512 px picture."""
FPS = 16


@cache
def lead():
    return data.astronaut()


@cache
def stand_in():
    """The same picture, with one of scikit-image's sample faces in place of hers."""
    x0, y0, x1, y1 = FACE
    grey = cv2.resize(data.lfw_subset()[0], (x1 - x0, y1 - y0), interpolation=cv2.INTER_CUBIC)
    skin = lead()[110:150, 205:245].mean(axis=(0, 1))
    face = np.clip(grey[..., None] / grey[40:80, 27:67].mean() * skin, 0, 255)
    ys, xs = np.mgrid[-1 : 1 : (y1 - y0) * 1j, -1 : 1 : (x1 - x0) * 1j]
    share = np.clip((1.15 - np.hypot(xs, ys)) / 0.2, 0, 1)[..., None]
    pixels = lead().copy()
    pixels[y0:y1, x0:x1] = share * face + (1 - share) * pixels[y0:y1, x0:x1]
    return pixels


def in_blue(pixels):
    dyed = pixels.copy()
    dyed[190:] = pixels[190:, :, ::-1]
    return dyed


def view(pixels, shift=0):
    """A medium close-up, 320 px square."""
    return np.ascontiguousarray(pixels[10:330, 60 + shift : 380 + shift])


def take(path, picture_at, seconds=2.0):
    """A slow pan over whatever `picture_at(second)` gives."""
    frames = ((n / FPS, view(picture_at(n / FPS), n)) for n in range(round(seconds * FPS)))
    return write_video(path, frames, fps=FPS)
