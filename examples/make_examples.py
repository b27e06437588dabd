"""Draws clean.mp4 and its flawed twin.

    python examples/make_examples.py FONT SPEECH.wav

FONT must have Chinese glyphs; the shipped clips use Noto Sans CJK Bold. SPEECH.wav says the line in clean.yaml; theirs
is from Piper's en_US-ljspeech-medium voice:

    piper -m en_US-ljspeech-medium -f speech.wav -- "The line."
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from scipy.signal import butter, sosfilt

from judge.media.opening import open_media
from judge.media.sound import read_sound
from judge.media.writing import write_video

FOLDER = Path(__file__).parent
SECONDS, FPS, RATE = 5, 24, 22_050
WIDTH, HEIGHT = 1280, 720  # Drawn at twice the clip's size, for smooth edges.

SIGN, BROKEN_SIGN = "深夜面馆", "深夜面官"
FREEZE = (1.0, 2.0)
SIGN_BREAKS = 3.0
DROPOUT = (3.2, 3.9)


def street(sign: str, font: Path) -> Image.Image:
    random = np.random.default_rng(1)
    sky = np.linspace((18, 26, 72), (84, 78, 138), HEIGHT)[:, np.newaxis].repeat(WIDTH, axis=1)
    picture = Image.fromarray(sky.astype(np.uint8))
    draw = ImageDraw.Draw(picture)
    for x, y in random.uniform((0, 0), (WIDTH, 260), (70, 2)):
        draw.ellipse((x, y, x + 3, y + 3), "#e8ecff")
    draw.ellipse((1080, 40, 1200, 160), "#fff4c9")
    for left, top, right in ((0, 150, 170), (180, 230, 340), (900, 250, 1060), (1070, 200, 1280)):
        draw.rectangle((left, top, right, 540), "#262b4a")
        for x in range(left + 20, right - 30, 46):
            for y in range(top + 24, 500, 58):
                draw.rectangle((x, y, x + 24, y + 32), "#ffd978" if random.random() < 0.45 else "#394068")
    draw.rectangle((360, 110, 880, 540), "#8a5a3c")
    for row, y in enumerate(range(110, 540, 22)):
        draw.line((360, y, 880, y), "#74492f", 2)
        for x in range(360 + row % 2 * 26, 880, 52):
            draw.line((x, y, x, y + 22), "#74492f", 2)
    draw.polygon(((330, 112), (390, 56), (850, 56), (910, 112)), "#3b2a2a")
    draw.rounded_rectangle((400, 132, 840, 262), 14, "#fff3d6", "#5b1d16", 8)
    draw.text((620, 192), sign, "#8f1710", ImageFont.truetype(font, 92, index=2), anchor="mm")
    for stripe, x in enumerate(range(380, 860, 40)):
        draw.pieslice((x, 250, x + 40, 330), 0, 180, "#2f8a63" if stripe % 2 else "#f4efe2")
    draw.rectangle((400, 350, 680, 500), "#ffe39a", "#3b2a2a", 8)
    draw.rectangle((720, 350, 830, 540), "#f2b75c", "#3b2a2a", 8)
    draw.rectangle((0, 540, WIDTH, 575), "#8c8a99")
    draw.rectangle((0, 575, WIDTH, HEIGHT), "#3a3a46")
    for x in range(20, WIDTH, 160):
        draw.rectangle((x, 690, x + 80, 698), "#e9e6d8")
    return picture


def with_bus(picture: Image.Image, second: float) -> np.ndarray:
    picture, x = picture.copy(), 30 + 140 * second
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((x, 430, x + 520, 630), 30, "#d8261f")
    draw.rectangle((x, 556, x + 520, 570), "#f7efe0")
    for window in range(5):
        draw.rounded_rectangle((x + 24 + window * 80, 458, x + 90 + window * 80, 532), 8, "#bfe4f5", "#40120f", 4)
    draw.rounded_rectangle((x + 432, 458, x + 500, 616), 8, "#bfe4f5", "#40120f", 4)
    draw.ellipse((x + 506, 580, x + 526, 604), "#fff6b0")
    for hub in (x + 110, x + 360):
        draw.ellipse((hub - 46, 584, hub + 46, 676), "#15151a")
        draw.ellipse((hub - 24, 606, hub + 24, 654), "#c9ccd4")
        turn = np.exp(1j * 140 * second / 46) * 22
        draw.line((hub - turn.real, 630 - turn.imag, hub + turn.real, 630 + turn.imag), "#55565e", 6)
    return np.asarray(picture.reduce(2))


def soundtrack(speech: Path) -> np.ndarray:
    traffic = sosfilt(
        butter(2, (60, 500), "bandpass", fs=RATE, output="sos"), np.random.default_rng(2).normal(size=SECONDS * RATE)
    )
    track, voice, start = 0.02 * traffic, read_sound(open_media(speech), RATE), round(0.4 * RATE)
    track[start : start + len(voice)] += 0.6 * voice[: len(track) - start]
    return track.astype(np.float32)


def main(font: Path, speech: Path) -> None:
    right, broken = street(SIGN, font), street(BROKEN_SIGN, font)
    times, sound = (np.arange(SECONDS * FPS) / FPS).tolist(), soundtrack(speech)
    write_video(FOLDER / "clean.mp4", ((t, with_bus(right, t)) for t in times), (sound, RATE), fps=FPS)

    def flawed(second: float) -> np.ndarray:
        stalled = min(max(second - FREEZE[0], 0), FREEZE[1] - FREEZE[0])
        return with_bus(broken if second >= SIGN_BREAKS else right, second - stalled)

    sound[round(DROPOUT[0] * RATE) : round(DROPOUT[1] * RATE)] = 0
    write_video(FOLDER / "flawed.mp4", ((t, flawed(t)) for t in times), (sound, RATE), fps=FPS)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
