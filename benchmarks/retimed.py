"""Copies of a clip with skips at known frames, among the other things that can be taken for them."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from random import Random
from string import ascii_letters

import cv2
import numpy as np

from benchmarks.motion import ENCODERS, transcoded
from judge.analysis.probe.planters.motion import filmed, is_visible, wobbled
from judge.items.item import Item
from judge.media.media import Media
from judge.media.writing import write_video

_READ_SECONDS, _MOST_FRAMES = 8, 110
_LEAST_SKIP = 0.11  # Seconds. Less is lost whenever a frame rate is lowered.
UNKNOWN = -1


@dataclass(frozen=True)
class Footage:
    times: np.ndarray
    pictures: list[np.ndarray]
    fps: float
    cuts: list[float]

    def index(self, second: float) -> int:
        return int(np.clip(np.searchsorted(self.times, second + 1e-3) - 1, 0, len(self.times) - 1))

    def at(self, second: float) -> np.ndarray:
        return self.pictures[self.index(second)]


@dataclass(frozen=True)
class Retimed:
    path: Path
    times: np.ndarray
    skipped: np.ndarray
    """Seconds lost before each frame, or `UNKNOWN` where the source has a cut or the loss cannot be seen."""


def read_footage(media: Media, cuts: list[float], random: Random) -> Footage:
    start = random.uniform(0, max(0, media.duration - _READ_SECONDS))
    edge = min(random.choice((224, 320, 400, 400, 480)), max(media.width, media.height))
    frames = takewhile(lambda frame: frame.time < start + _READ_SECONDS, media.frames(start))
    times, pictures = zip(*((frame.time, frame.content(edge)) for frame in frames), strict=True)
    return Footage(np.array(times), list(pictures), media.fps, cuts)


def retime(footage: Footage, path: Path, random: Random) -> Retimed:
    drawn = min(footage.fps, random.choice((*[60] * 8, 30, 24, 24, 16, footage.fps / 2, 12, 8)))
    fps = random.choice([drawn] * 4 + [rate for rate in (24, 25, 30, 30, footage.fps, 2 * drawn) if drawn < rate <= 60])
    times = np.arange(_MOST_FRAMES) / fps
    lost, held = _faults(fps, random)
    speed = random.choice((1, 1, 1, 1, 2)) if footage.fps >= 1.9 * drawn else 1
    shown = speed * np.floor(times * drawn + 1e-6) / drawn + np.cumsum(lost)
    shown += footage.times[0] + random.uniform(0, max(0, np.ptp(footage.times) - shown[-1]))
    shown = shown[np.maximum.accumulate(np.arange(len(times)) * ~held)]
    count = max(8, int(np.searchsorted(shown, footage.times[-1], "right")))
    times, lost, held, shown = (row[:count] for row in (times, lost, held, shown))
    if not held.any() and random.random() < 0.4:
        lost, shown = np.roll(lost[::-1], 1), shown[::-1]
    shown = footage.times[[footage.index(second) for second in shown]]
    scene, dress = _scene(footage, random), _dressing(random)
    pictures = [scene(second) for second in shown]
    skipped = lost * (lost >= _LEAST_SKIP)
    for frame in range(1, count):
        early, late = sorted(shown[frame - 1 : frame + 1])
        is_unseen = lost[frame] and not (skipped[frame] and is_visible(*pictures[frame - 1 : frame + 1]))
        if is_unseen or held[frame - 1] or any(early - 0.05 < cut < late + 0.05 for cut in footage.cuts):
            skipped[frame] = UNKNOWN
    frames = ((time, dress(time, pixels)) for time, pixels in zip(times.tolist(), pictures, strict=True))
    item = Item(artefact=[write_video(path, frames, fps=fps, crf=random.randint(16, 30))])
    if random.random() < 0.35:
        item = transcoded(item, random.choice(list(ENCODERS)))
    return Retimed(item.artefact[0], times, skipped)


def _faults(fps, random):
    """The seconds that are lost before each frame, and whether it repeats a frozen one."""
    lost, held = np.zeros(_MOST_FRAMES), np.zeros(_MOST_FRAMES, bool)
    kind, frame = random.choice(("none", "jumps", "jumps", "jumps", "burst", "freeze")), random.randint(3, 25)
    if kind == "jumps":
        for _ in range(random.randint(1, 3)):
            lost[frame] = random.uniform(0.35, 1.2)
            frame += random.randint(8, 40)
    elif kind == "burst" and fps >= 15:
        for _ in range(random.randint(3, 7)):
            lost[frame] = random.uniform(0.12, 0.22)
            frame += min(12, round(random.uniform(0.12, 0.25) * fps))
    elif kind == "freeze":
        frame += random.randint(0, 20)
        stop = min(frame + round(random.uniform(0.4, 1.2) * fps), _MOST_FRAMES - 1)
        held[frame:stop] = True
        lost[stop] = random.choice((0, (frame - stop) / fps))
    return lost, held


def _scene(footage, random):
    """The footage by its own time, which a skip moves on: reframed, perhaps by a moving camera."""
    zoom, axes = random.choice((0, 0, 0, 0.3, 0.6)), random.choice(((), (), (1,), (1,), (0,)))
    sway = np.array([random.uniform(-0.1, 0.1) for _ in range(4)]) * (random.random() < 0.2)
    pace, phase = random.uniform(0.2, 1.5), random.uniform(0, 6)
    # A part that is drawn at a slower beat than the rest: a figure over a pan, a mouth, a blink.
    beat, side = random.choice((*[0] * 10, 1 / 12, 1 / 8, 0.7)), random.uniform(0.2, 0.6)
    top, left = (random.uniform(0, 1 - side) for _ in range(2))

    def scene(second):
        pixels = footage.at(second)
        if beat:
            edges = np.array([top, left]) + np.array([[0], [side if beat < 0.5 else side / 5]])
            part = tuple(slice(*span) for span in (edges * pixels.shape[:2]).astype(int).T)
            pixels = pixels.copy()
            pixels[part] = footage.at(second // beat * beat)[part]
        if zoom or sway.any():
            pixels = filmed(pixels, *(sway * np.sin(pace * second + phase) + (0, 0, zoom + 0.3 * sway.any(), 0)))
        return np.ascontiguousarray(np.flip(pixels, axes))

    return scene


def _dressing(random):
    """What goes by the file's time: captions, titles, grain, darkness, flicker, boiling and shake."""
    noise = np.random.default_rng(random.getrandbits(32))
    has = {name: random.random() < share for name, share in {
        "caption": 0.3, "title": 0.08, "grain": 0.08, "dark": 0.1, "flicker": 0.08, "boiling": 0.04, "shake": 0.04,
    }.items()}  # fmt: skip
    words = ["".join(random.choices(ascii_letters + " " * 9, k=random.choice((0, 8, 14, 20)))) for _ in range(40)]
    lasts, size, start = random.uniform(0.5, 1.6), random.uniform(0.6, 1.4), random.uniform(0, 2)
    left, top = random.uniform(0.05, 0.3), random.uniform(0.1, 0.65) if has["title"] else random.uniform(0.68, 0.95)

    def dress(time, pixels):
        during = start < time < start + 1.5
        if has["boiling"] and during:
            pixels = wobbled(pixels, noise, 0.004 * size)
        if has["shake"]:
            pixels = filmed(pixels, *noise.normal(0, 0.006 * size * during, 2), 0.08, 0)
        gain = (0.35 if has["dark"] else 1) * (1 + has["flicker"] * during * noise.uniform(-0.2, 0.2))
        pixels = cv2.convertScaleAbs(pixels, alpha=gain)
        if has["grain"]:
            pixels = cv2.add(pixels, noise.integers(0, round(10 * size), pixels.shape, np.uint8))
        if has["caption"] or has["title"]:
            height, width = pixels.shape[:2]
            corner = round(left * width), round(top * height)
            cv2.putText(pixels, words[int(time / lasts) % 40], corner, 0, size * width / 520, (255,) * 3, 2)
        return pixels

    return dress
