"""Signs that change or are misspelt, and writing that was not asked for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image

from judge.analysis.probe.lettering import WORDS, Sign, misspelt, overlaid
from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter, rewrite, timed_frames, with_artefact
from judge.items.item import Context, Item
from judge.media.pictures import Pixels, crop
from judge.media.writing import write_video
from judge.records.place import Box, Place

_SHOT = ("shot.text_consistency",)
_SHORTEST = 1.5  # Seconds: a sign must be seen both before and after it changes.
_EPISODE_SHOTS, _EPISODE_SHOT_SECONDS = 3, 2.0
_MARKS = ("@night_owl_films", "www.example.com", "AI generated", "STOCK PREVIEW", "© Studio Nine")
_CAPTIONS = ("I never said that", "Where were you last night", "Three years later", "You should not be here")


@planter("video", tool="ocr_track", findings=("text_changed",), dimensions=_SHOT)
def changed_sign(plot: Plot) -> Planted:
    """A painted-in sign, one of whose letters turns into another."""
    media, at = plot.source.files[0], _moment(plot)
    sign, right = Sign.somewhere(plot.random), plot.random.choice(WORDS)
    wrong = misspelt(right, plot.random)

    def clip(name: str, later: str) -> Item:
        frames = ((t, sign.on(pixels, later if t >= at else right, t, right)) for t, pixels in timed_frames(media))
        return with_artefact(plot.source.item, rewrite(media, plot.folder / name, frames))

    where = Place(start=at, end=media.duration, box=sign.box(media.frame_at(at).rgb(), right, at))
    return Planted(clip("flawed.mp4", wrong), where, clean=clip("clean.mp4", right))


@planter("video", tool="ocr_track", findings=("text_changed",), dimensions=_SHOT)
def repeated_character(plot: Plot) -> Planted:
    """In a sign that is really in the clip, in any script, one character takes the place of its neighbour."""
    media, at = plot.source.files[0], _moment(plot)
    lines = plot.judge.tool("ocr", plot.source.item, at=at).values.get("lines", [])
    steady = [
        track["text"]
        for track in plot.judge.tool("ocr_track", plot.source.item).values.get("tracks", [])
        if track["role"] == "sign" and track["start"] <= at - 0.5 and track["end"] >= at + 0.5
    ]
    fitting = [line for line in lines if line["text"] in steady and line["text"].isalpha() and len(line["text"]) > 2]
    if not fitting:
        raise Unsuitable
    line = plot.random.choice(fitting)
    unlike = [n for n, (one, other) in enumerate(pairwise(line["text"])) if one != other]
    if not unlike:
        raise Unsuitable
    frames = _with_copied_cell(plot, at, line["box"], len(line["text"]), plot.random.choice(unlike))
    flawed = with_artefact(plot.source.item, rewrite(media, plot.folder / "flawed.mp4", frames))
    return Planted(flawed, Place(start=at, end=media.duration, box=line["box"]))


@planter("video", tool="ocr_track", findings=("text_mismatch",), dimensions=_SHOT)
def misspelt_sign(plot: Plot) -> Planted:
    """One clip against two briefs, only one of which its sign spells."""
    media, sign, shown = plot.source.files[0], Sign.somewhere(plot.random), plot.random.choice(WORDS)
    written = misspelt(shown, plot.random)
    frames = ((second, sign.on(pixels, written, second)) for second, pixels in timed_frames(media))
    path = rewrite(media, plot.folder / "sign.mp4", frames)
    flawed, clean = (Item(artefact=[path], context=Context(on_screen_text=[text])) for text in (shown, written))
    return Planted(flawed, Place(box=sign.box(media.frame_at().rgb(), written)), clean=clean)


@planter("video", tool="ocr_track", findings=("text_changed",), dimensions=("episode.text_consistency",))
def sign_differs(plot: Plot) -> Planted:
    """One sign, hung differently in each shot of an episode, and misspelt in one of them."""
    media, right = plot.source.files[0], plot.random.choice(WORDS)
    first, odd = Sign.somewhere(plot.random), plot.random.randrange(_EPISODE_SHOTS)
    signs = [replace(Sign.somewhere(plot.random), paint=first.paint) for _ in range(_EPISODE_SHOTS)]
    times = media.times[media.times < _EPISODE_SHOT_SECONDS].tolist()

    def shot(n: int, text: str) -> Iterator[tuple[float, Pixels]]:
        start = max(0.0, media.duration - _EPISODE_SHOT_SECONDS) * n / (_EPISODE_SHOTS - 1)
        for second, frame in zip(times, media.frames(start), strict=False):
            yield second, signs[n].on(frame.rgb(), text, second)

    clean = [write_video(plot.folder / f"{n}.mp4", shot(n, right), fps=media.fps) for n in range(_EPISODE_SHOTS)]
    flawed = clean.copy()
    flawed[odd] = write_video(plot.folder / "odd.mp4", shot(odd, misspelt(right, plot.random)), fps=media.fps)
    return Planted(Item(artefact=flawed), Place(file=odd, shot=odd + 1), clean=Item(artefact=clean))


@planter("picture", tool="ocr", findings=("stray_text",), dimensions=("keyframe.technical_quality",))
def stray_text(plot: Plot) -> Planted:
    """A watermark in a corner, or a line of dialogue burnt into the picture."""
    pixels, random = plot.source.files[0].frame_at().rgb(), plot.random
    if random.random() < 0.5:
        x, side = random.choice(((0.025, "l"), (0.975, "r")))
        at = x, random.choice((0.05, 0.95))
        marked, box = overlaid(pixels, random.choice(_MARKS), at, random.uniform(0.03, 0.05), f"{side}m")
    else:
        at = 0.5, random.uniform(0.75, 0.92)
        marked, box = overlaid(pixels, random.choice(_CAPTIONS), at, random.uniform(0.04, 0.06))
    Image.fromarray(marked).save(path := plot.folder / "marked.png", compress_level=1)
    return Planted(with_artefact(plot.source.item, path), Place(box=box))


def _moment(plot: Plot) -> float:
    media = plot.source.files[0]
    if media.duration < _SHORTEST:
        raise Unsuitable
    return media.shown_at(plot.random.uniform(0.3, 0.7) * media.duration)


def _with_copied_cell(plot: Plot, at: float, box: Box, count: int, source: int) -> Iterator[tuple[float, Pixels]]:
    """The sign is found again in each frame, as the camera may move."""
    media = plot.source.files[0]
    pattern = crop(media.frame_at(at).rgb(), box)
    height, width = pattern.shape[:2]
    margin = min(0.15 * height, width / 8)  # The detector's outline is this much wider than the ink.
    cell = int((width - 2 * margin) / count)
    for second, pixels in timed_frames(media):
        if second < at:
            yield second, pixels
            continue
        _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(pixels[..., 1], pattern[..., 1], cv2.TM_CCOEFF_NORMED))
        changed, left = np.array(pixels), x + round(margin) + source * cell
        if best > 0.5:
            changed[y : y + height, left + cell : left + 2 * cell] = pixels[y : y + height, left : left + cell]
        yield second, changed
