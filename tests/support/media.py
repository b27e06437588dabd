"""Small media with known content."""

import cv2
import numpy as np
from PIL import Image

from judge.media.writing import write_video


def texture(width, height, seed=0):
    """Coloured blobs with fine grain, which optical flow can follow."""
    random = np.random.default_rng(seed)
    layers = [random.uniform(0, 255, (height // cell + 2, width // cell + 2, 3)) for cell in (40, 8)]
    coarse, fine = (cv2.resize(layer, (width, height), interpolation=cv2.INTER_CUBIC) for layer in layers)
    return np.clip(0.7 * coarse + 0.3 * fine, 0, 255).astype(np.uint8)


def moving_frames(seconds=2.0, fps=24, size=(320, 180), seed=0):
    """(second, pixels): a textured square that crosses a still, textured set."""
    width, height = size
    side = min(size) // 3
    background, square = texture(width, height, seed), 255 - texture(side, side, seed + 1000) // 2
    for index in range(round(seconds * fps)):
        pixels = background.copy()
        left = round((width - side) * index / (seconds * fps))
        pixels[side : 2 * side, left : left + side] = square
        yield index / fps, pixels


def tone(seconds=2.0, hertz=440, rate=16_000):
    return (0.2 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32), rate


def moving_clip(path, seconds=2.0, fps=24, size=(320, 180), seed=0, sound=None):
    return write_video(path, moving_frames(seconds, fps, size, seed), sound, fps=fps)


def save_picture(path, pixels):
    Image.fromarray(pixels).save(path)
    return path
