"""Defects of picture quality, of the set and of the look."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np

from judge.analysis.probe import filters, staging
from judge.analysis.probe.filters import Filter
from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter, timed_frames, with_artefact
from judge.items.item import Context, Item, Reference
from judge.media.pictures import Pixels
from judge.media.writing import write_video
from judge.records.place import WHOLE, Place
from judge.records.stage import Stage

_QUALITY = ("blur", "noise", "blocking", "banding", "overexposure", "underexposure")
_IN_TAKE, _ODD_LOOK = ("style_shift", "grade_shift"), ("odd_style", "odd_grade")
_SHOTS = 4
_MIDDLE = (0.3, 0.2, 0.7, 1.0)
_ONE_SET = Context(scenes=[Reference(name="set A")])

Change = Callable[[Plot, Pixels], Filter]
"""Chooses a change, given a sample of the pictures that it will be applied to."""


def _blur(plot: Plot, _sample: Pixels) -> Filter:
    return partial(filters.blurred, sigma=plot.random.uniform(2, 6))


def _noise(plot: Plot, _sample: Pixels) -> Filter:
    grain = np.random.default_rng(plot.random.getrandbits(32))
    return partial(filters.noisy, sigma=plot.random.uniform(12, 30), random=grain)


def _blocks(plot: Plot, _sample: Pixels) -> Filter:
    return partial(filters.starved, quality=plot.random.randint(4, 12))


def _bands(plot: Plot, _sample: Pixels) -> Filter:
    return partial(filters.banded, step=plot.random.randint(26, 48))


def _exposure(plot: Plot, sample: Pixels) -> Filter:
    burnt = plot.random.uniform(270, 400) / max(float(np.percentile(sample.mean(axis=2), 60)), 1)
    return partial(filters.exposed, gain=plot.random.choice([burnt, plot.random.uniform(0.08, 0.2)]))


def _look(plot: Plot, _sample: Pixels) -> Filter:
    gains = plot.random.choice([(0.7, 0.95, 1.45), (0.75, 1.25, 0.8), (1.3, 0.75, 1.25)])
    looks: list[Filter] = [
        filters.pencil_sketch,
        filters.monochrome,
        filters.sepia,
        partial(filters.hue_turned, degrees=plot.random.uniform(60, 300)),
        partial(filters.tinted, gains=gains),
    ]
    # A cartoon of a cartoon is the same style.
    return plot.random.choice(looks + [filters.cartoon] * 2 * (plot.source.context.style != "animation"))


def _background(plot: Plot, sample: Pixels) -> Filter:
    subject = staging.largest_person(plot, sample) or _MIDDLE
    return staging.behind_subject(sample, subject, staging.elsewhere(plot, (sample.shape[1], sample.shape[0])))


def _place(plot: Plot, sample: Pixels) -> Filter:
    """The background behind a person, or the whole picture."""
    if plot.random.random() < 0.5 and staging.largest_person(plot, sample):
        return _background(plot, sample)
    other = staging.elsewhere(plot, (sample.shape[1], sample.shape[0]))
    return lambda _pixels: other


def _during(plot: Plot, retouch: Filter, start: float, end: float, name: str = "flawed", crf: int = 20) -> Planted:
    media = plot.source.files[0]
    frames = ((time, retouch(pixels) if start <= time < end else pixels) for time, pixels in timed_frames(media))
    path = write_video(plot.folder / f"{name}.mp4", frames, fps=media.fps, crf=crf)
    return Planted(with_artefact(plot.source.item, path), Place(start=start, end=end))


def _in_take(plot: Plot, change: Change, *, may_fill: bool = False) -> Planted:
    media = plot.source.files[0]
    if media.duration < 1.9:
        raise Unsuitable
    start = media.shown_at(plot.random.uniform(0.25, 0.5) * media.duration)
    end = plot.random.choice([media.duration, plot.random.uniform(start + 0.95, media.duration)])
    if may_fill and plot.random.random() < 0.5:
        start, end = 0.0, media.duration
    return _during(plot, change(plot, media.frame_at(start).rgb()), start, end)


@planter("video", tool="image_quality", findings=("blur",), dimensions=("shot.image_quality",))
def blur(plot: Plot) -> Planted:
    return _in_take(plot, _blur, may_fill=True)


@planter("video", tool="image_quality", findings=("noise",), dimensions=("shot.image_quality",))
def noise(plot: Plot) -> Planted:
    return _in_take(plot, _noise, may_fill=True)


@planter("video", tool="image_quality", findings=("blocking", "banding", "blur"), dimensions=("shot.image_quality",))
def blocking(plot: Plot) -> Planted:
    """JPEG's hard blocks, or the smeared ones of H.264 at too low a bit rate."""
    if plot.random.random() < 0.6:
        return _in_take(plot, _blocks, may_fill=True)
    return _during(plot, lambda pixels: pixels, 0.0, plot.source.files[0].duration, crf=plot.random.randint(46, 51))


@planter("picture", tool="image_quality", findings=_QUALITY, dimensions=("keyframe.technical_quality",))
def degraded_keyframe(plot: Plot) -> Planted:
    pixels = plot.source.files[0].frame_at().rgb()
    retouch = plot.random.choice([_blur, _noise, _blocks, _bands, _exposure])(plot, pixels)
    return Planted(with_artefact(plot.source.item, staging.saved(retouch(pixels), plot.folder / "flawed.png")))


@planter("video", tool="scene_match", findings=("set_change",), dimensions=("shot.scene_props",))
def swapped_background(plot: Plot) -> Planted:
    return _in_take(plot, _background)


@planter("video", tool="scene_match", findings=("prop_change",), dimensions=("shot.scene_props",))
def vanishing_prop(plot: Plot) -> Planted:
    """A vase stands to one side; in the flawed twin it is gone from one frame to the next."""
    media, random = plot.source.files[0], plot.random
    if media.duration < 1.9:
        raise Unsuitable
    x = round(media.width * random.choice([random.uniform(0.08, 0.2), random.uniform(0.8, 0.92)]))
    y, radius = round(media.height * random.uniform(0.3, 0.8)), round(random.uniform(0.05, 0.08) * media.height)
    is_dark_there = media.frame_at().rgb()[y - radius : y + radius, max(0, x - radius) : x + radius].mean() < 128
    colour = (225, 215, 180) if is_dark_there else (40, 50, 110)

    def with_vase(pixels: Pixels) -> Pixels:
        dressed = cv2.circle(pixels.copy(), (x, y), radius, colour, -1, cv2.LINE_AA)
        return np.asarray(cv2.line(dressed, (x, y), (x, y - radius * 3 // 2), colour, radius * 2 // 3 + 1), np.uint8)

    gone = media.shown_at(random.uniform(0.35, 0.65) * media.duration)
    clean = _during(plot, with_vase, 0.0, media.duration, "clean").flawed
    return Planted(_during(plot, with_vase, 0.0, gone).flawed, Place(start=gone, end=gone), clean=clean)


@planter("video", tool="style_match", findings=_IN_TAKE, dimensions=("shot.style_consistency",))
def style_shift(plot: Plot) -> Planted:
    return _in_take(plot, _look)


@planter("picture", tool="scene_match", findings=("set_mismatch",), dimensions=("keyframe.scene_reference",))
def wrong_set_reference(plot: Plot) -> Planted:
    media = plot.source.files[0]
    closer = plot.random.choice([angle for angle in staging.angles(plot.random, _SHOTS) if angle != WHOLE])
    keyframe = staging.saved(staging.still(media, closer), plot.folder / "keyframe.png")

    def with_reference(pixels: Pixels, name: str) -> Item:
        scene = Reference(name="set A", images=[staging.saved(pixels, plot.folder / name)])
        return Item(artefact=[keyframe], context=Context(scenes=[scene]))

    wrong = with_reference(staging.elsewhere(plot, staging.size_of(media)), "wrong.png")
    return Planted(wrong, clean=with_reference(staging.still(media, WHOLE), "right.png"))


def _stills(plot: Plot, change: Change) -> tuple[list[Pixels], list[Pixels], int]:
    """Several angles; the same with one changed; and which."""
    clean = [staging.still(plot.source.files[0], angle) for angle in staging.angles(plot.random, _SHOTS)]
    odd = plot.random.randrange(_SHOTS)
    return clean, [change(plot, p)(p) if n == odd else p for n, p in enumerate(clean)], odd


def _in_panel(plot: Plot, change: Change) -> Planted:
    clean, flawed, odd = _stills(plot, change)
    gutter = plot.random.choice([2, 4, 8])
    before, after = (staging.grid(p, plot.folder / f"{n}.png", gutter) for n, p in enumerate((clean, flawed)))
    return Planted(Item(artefact=[after]), Place(shot=odd + 1), clean=Item(artefact=[before]))


def _twins(clean: list[Path], odd: int, changed: Path, stage: Stage, context: Context) -> Planted:
    item = Item(artefact=clean, stage=stage, context=context)
    return Planted(with_artefact(item, *clean[:odd], changed, *clean[odd + 1 :]), Place(file=odd), clean=item)


def _in_keyframe(plot: Plot, change: Change) -> Planted:
    clean, flawed, odd = _stills(plot, change)
    paths = [staging.saved(pixels, plot.folder / f"{n}.png") for n, pixels in enumerate([*clean, flawed[odd]])]
    return _twins(paths[:-1], odd, paths[-1], "episode_keyframes", _told_or_not(plot.random))


def _in_file(plot: Plot, change: Change, stage: Stage, context: Context) -> Planted:
    media, count = plot.source.files[0], 3 if stage == "drama" else _SHOTS
    angles, odd = staging.angles(plot.random, count), plot.random.randrange(count)
    clean = [staging.shot(media, angle, n / count, plot.folder / f"{n}.mp4") for n, angle in enumerate(angles)]
    retouch = change(plot, staging.still(media, angles[odd]))
    changed = staging.shot(media, angles[odd], odd / count, plot.folder / "odd.mp4", retouch)
    return _twins(clean, odd, changed, stage, context)


def _told_or_not(random: Random) -> Context:
    return random.choice([_ONE_SET, Context()])


@planter("picture", tool="scene_match", findings=("odd_set",), dimensions=("keyframe.panel_scene",))
def set_swapped_in_panel(plot: Plot) -> Planted:
    return _in_panel(plot, _place)


@planter("picture", tool="style_match", findings=_ODD_LOOK, dimensions=("keyframe.panel_style",))
def style_swapped_in_panel(plot: Plot) -> Planted:
    return _in_panel(plot, _look)


@planter("picture", tool="scene_match", findings=("odd_set",), dimensions=("episode_keyframes.scene_consistency",))
def set_swapped_in_keyframe(plot: Plot) -> Planted:
    return _in_keyframe(plot, _place)


@planter("picture", tool="style_match", findings=_ODD_LOOK, dimensions=("episode_keyframes.style_consistency",))
def style_swapped_in_keyframe(plot: Plot) -> Planted:
    return _in_keyframe(plot, _look)


@planter("video", tool="scene_match", findings=("odd_set",), dimensions=("episode.scene_props",))
def set_swapped_in_shot(plot: Plot) -> Planted:
    return _in_file(plot, _place, "episode", _told_or_not(plot.random))


@planter("video", tool="style_match", findings=_ODD_LOOK, dimensions=("episode.style_consistency",))
def style_swapped_in_shot(plot: Plot) -> Planted:
    return _in_file(plot, _look, "episode", Context())


@planter("video", tool="scene_match", findings=("episode_set_change",), dimensions=("drama.cross_episode",))
def set_swapped_in_episode(plot: Plot) -> Planted:
    return _in_file(plot, _place, "drama", _ONE_SET)


@planter("video", tool="style_match", findings=("style_mismatch", "odd_style"), dimensions=("drama.style",))
def style_swapped_in_episode(plot: Plot) -> Planted:
    """One episode of a filmed drama is drawn, or one of an animated drama loses its colour."""
    style = plot.source.context.style or plot.judge.tool("style_match", plot.source.item).values.get("look")
    if style not in ("live_action", "animation"):
        raise Unsuitable
    looks = [filters.pencil_sketch, filters.cartoon if style == "live_action" else filters.monochrome]
    return _in_file(plot, lambda _plot, _sample: plot.random.choice(looks), "drama", Context(style=style))
