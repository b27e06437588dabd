"""Defects of time and of the camera."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter, rewrite, timed_frames, with_artefact
from judge.items.item import Context, Item
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.media.writing import write_video
from judge.records.place import Place

_SMOOTHNESS, _TEXTURE, _CAMERA = ("shot.motion_smoothness",), ("shot.motion_texture",), ("shot.camera_movement",)
_MARGIN = 0.25  # Seconds left alone at each end.
_TRIES = 12
# Time cannot be seen to stop or skip where no 32nd by 32nd of the picture differs by this many grey levels.
_VISIBLE = 8
_LEAST_STUTTER_FPS = 15

# A move's words as people type them, and the window's travel in x, in y, in log scale and in radians.
MOVES = {
    "pan_left": (("pan left", "镜头向左摇", "The camera trucks to the left"), (-1, 0, 0, 0)),
    "pan_right": (("Pan Right", "右移", "slow pan from left to right"), (1, 0, 0, 0)),
    "tilt_up": (("tilt up", "上摇", "镜头缓缓升起"), (0, -1, 0, 0)),
    "tilt_down": (("Tilt Down", "镜头从上往下摇", "crane down"), (0, 1, 0, 0)),
    "zoom_in": (("Push In", "缓慢推近", "slow zoom-in"), (0, 0, 1, 0)),
    "zoom_out": (("Pull Out", "缓慢后拉", "dolly back"), (0, 0, -1, 0)),
    "roll": (("camera roll", "镜头翻滚"), (0, 0, 0, 0.7)),
}


def _span(plot: Plot, least: float, most: float) -> tuple[int, int]:
    """The first frame and the stop of a random stretch, across which the picture changes to the eye.

    It lies within one take: frames that are lost at a cut only shorten a shot.
    """
    media, cuts = plot.source.files[0], plot.judge.tool("shots", plot.source.item).values.get("cuts", [])
    room = float(media.times[-1]) - 2 * _MARGIN
    for _ in range(_TRIES if room > least else 0):
        length = plot.random.uniform(least, min(most, room))
        first = int(np.searchsorted(media.times, _MARGIN + plot.random.uniform(0, room - length)))
        stop = min(int(np.searchsorted(media.times, media.times[first] + length)), len(media.times) - 1)
        if any(media.times[first] - _MARGIN < cut < media.times[stop] + _MARGIN for cut in cuts):
            continue
        if is_visible(*(frame.content(256, grey=True) for frame in media.frames_at(media.times[[first, stop]]))):
            return first, stop
    raise Unsuitable


def is_visible(before: Pixels, after: Pixels) -> bool:
    change = cv2.resize(cv2.absdiff(before, after), (32, 32), interpolation=cv2.INTER_AREA)
    return bool(np.atleast_3d(change).mean(axis=2).max() >= _VISIBLE)


def _place(media: Media, first: int, stop: int) -> Place:
    return Place(start=float(media.times[first]), end=float(media.times[stop]))


def _retimed(plot: Plot, order: NDArray[np.int_]) -> Item:
    """The source's frames in that order, silent, at a quality that varies as generators' do."""
    media = plot.source.files[0]
    times = media.times[: len(order)] if len(order) <= len(media.times) else np.arange(len(order)) / media.fps
    frames = zip(times.tolist(), (frame.rgb() for frame in media.frames_at(media.times[order])), strict=True)
    path = write_video(plot.folder / "flawed.mp4", frames, fps=media.fps, crf=plot.random.randint(17, 28))
    return with_artefact(plot.source.item, path)


def _repainted(plot: Plot, paint: Callable[[int, Pixels], Pixels]) -> Path:
    media = plot.source.files[0]
    frames = ((time, paint(index, pixels)) for index, (time, pixels) in enumerate(timed_frames(media)))
    return rewrite(media, plot.folder / "flawed.mp4", frames)


@planter("video", tool="optical_flow", findings=("freeze",), dimensions=_SMOOTHNESS)
def freeze(plot: Plot) -> Planted:
    """One frame is held; then the action either resumes or has gone on without us."""
    media = plot.source.files[0]
    first, stop = _span(plot, 0.4, 1.2)
    order = np.arange(len(media.times))
    if plot.random.random() < 0.5:
        order[stop:] -= stop - first - 1
    order[first:stop] = first
    return Planted(_retimed(plot, order), _place(media, first, stop), float(media.times[stop] - media.times[first]))


@planter("video", tool="optical_flow", findings=("jump",), dimensions=_SMOOTHNESS)
def jump(plot: Plot) -> Planted:
    media = plot.source.files[0]
    first, stop = _span(plot, 0.5, 1.2)
    order = np.delete(np.arange(len(media.times)), np.s_[first:stop])
    return Planted(_retimed(plot, order), _place(media, first, first), float(media.times[stop] - media.times[first]))


def _stuttering(plot: Plot, repeats: bool) -> Planted:
    media = plot.source.files[0]
    if media.fps < _LEAST_STUTTER_FPS:
        raise Unsuitable
    first, stop = _span(plot, 1.2, 2.0)
    order, at = list(range(first)), first
    while at < stop:
        lost, kept = (round(plot.random.uniform(0.12, 0.2) * media.fps) for _ in range(2))
        order += [at - 1] * (lost * repeats) + list(range(at + lost, at + lost + kept))
        at += lost + kept
    where = _place(media, first, min(len(order), len(media.times) - 1))
    whole = np.array(order + list(range(at, len(media.times))))
    return Planted(_retimed(plot, whole[whole < len(media.times)]), where)


@planter("video", tool="optical_flow", findings=("stutter",), dimensions=_SMOOTHNESS)
def repeated_frames(plot: Plot) -> Planted:
    return _stuttering(plot, repeats=True)


@planter("video", tool="optical_flow", findings=("stutter", "jump"), dimensions=_SMOOTHNESS)
def dropped_frames(plot: Plot) -> Planted:
    return _stuttering(plot, repeats=False)


@planter("video", tool="optical_flow", findings=("flicker",), dimensions=_TEXTURE)
def flicker(plot: Plot) -> Planted:
    media, random = plot.source.files[0], plot.random
    first, stop = _span(plot, 0.6, 1.5)
    depth, beat = random.uniform(0.06, 0.2), max(1, round(random.uniform(0.03, 0.11) * media.fps))
    gains = [1 + depth * random.uniform(0.6, 1) * (-1) ** n for n in range(stop - first)]

    def paint(index: int, pixels: Pixels) -> Pixels:
        gain = gains[(index - first) // beat] if first <= index < stop else 1
        return np.asarray(cv2.convertScaleAbs(pixels, alpha=gain), np.uint8)

    return Planted(with_artefact(plot.source.item, _repainted(plot, paint)), _place(media, first, stop), depth)


@planter("video", tool="optical_flow", findings=("boiling",), dimensions=_TEXTURE)
def boiling(plot: Plot) -> Planted:
    """Every frame is drawn a little differently, as frame-by-frame generators do."""
    media = plot.source.files[0]
    first, stop = _span(plot, 1.2, 2.5)
    noise, reach = np.random.default_rng(plot.random.getrandbits(32)), plot.random.uniform(0.003, 0.006)
    path = _repainted(plot, lambda index, pixels: wobbled(pixels, noise, reach) if first <= index < stop else pixels)
    return Planted(with_artefact(plot.source.item, path), _place(media, first, stop), reach)


def wobbled(pixels: Pixels, noise: np.random.Generator, reach: float) -> Pixels:
    height, width = pixels.shape[:2]
    knots = noise.normal(0, reach * np.sqrt(width * height), (12, 12, 2)).astype(np.float32)
    warp, how = cv2.resize(knots, (width, height)), cv2.INTER_LINEAR | cv2.WARP_RELATIVE_MAP
    return np.asarray(cv2.remap(pixels, warp, None, how, borderMode=cv2.BORDER_REFLECT), np.uint8)


@planter("video", tool="optical_flow", findings=("static",), dimensions=_TEXTURE)
def still_clip(plot: Plot) -> Planted:
    first, _ = _span(plot, 0.5, 1.0)
    return Planted(_retimed(plot, np.full(len(plot.source.files[0].times), first)))


def filmed(pixels: Pixels, x: float, y: float, log_scale: float, turn: float) -> Pixels:
    """What a camera sees that is aimed x and y of the picture off centre."""
    height, width = pixels.shape[:2]
    aim = (width * (0.5 + x), height * (0.5 + y))
    matrix = cv2.getRotationMatrix2D(aim, np.degrees(turn), float(np.exp(log_scale)))
    matrix[:, 2] -= (width * x, height * y)
    return np.asarray(cv2.warpAffine(pixels, matrix, (width, height), borderMode=cv2.BORDER_REFLECT), np.uint8)


def _asking(plot: Plot, path: Path, camera: str) -> Item:
    return Item(id=plot.source.item.name, artefact=[path], context=Context(camera=camera))


@planter("video", tool="camera_motion", findings=("wrong_move",), dimensions=_CAMERA)
def camera_move(plot: Plot) -> Planted:
    """A move is added. The clean twin asks for that one, and the flawed twin for another."""
    media, random = plot.source.files[0], plot.random
    made, other = random.sample(sorted(MOVES), 2)
    travel, count = np.array(MOVES[made][1]) * random.uniform(0.12, 0.3), len(media.times)
    progress = np.linspace(-0.5, 0.5, count)
    if random.random() < 0.5:
        progress = np.sin(np.pi * progress) / 2
    crop = np.array([0, 0, 0.36, 0])  # Enough to keep the window inside the picture.
    path = _repainted(plot, lambda index, pixels: filmed(pixels, *(crop + travel * progress[index])))
    return Planted(
        _asking(plot, path, random.choice(MOVES[other][0])),
        size=float(np.abs(travel).max()),
        clean=_asking(plot, path, random.choice(MOVES[made][0])),
        caught=lambda result: made in [move["move"] for move in result.values.get("moves", ())],
    )


@planter("video", tool="camera_motion", findings=("shake",), dimensions=_CAMERA)
def camera_shake(plot: Plot) -> Planted:
    media, random = plot.source.files[0], plot.random
    first, stop = _span(plot, 1.0, 2.5)
    reach = random.uniform(0.005, 0.015)

    def paint(index: int, pixels: Pixels) -> Pixels:
        x, y = (random.gauss(0, reach) * (first <= index < stop) for _ in range(2))
        return filmed(pixels, x, y, 0.08, 0)

    return Planted(with_artefact(plot.source.item, _repainted(plot, paint)), _place(media, first, stop), reach)


def _edited(plot: Plot, name: str, lengths: list[float], black: int | None = None) -> Item:
    """An episode whose shots have those lengths, from the source and, in turn, its upside-down negative."""
    media = plot.source.files[0]
    fps = min(media.fps, 12)
    take = [pixels for _, pixels in takewhile(lambda frame: frame[0] < 2, timed_frames(media, 192))]

    def frames() -> Iterator[Pixels]:
        for shot, length in enumerate(lengths):
            for tick in range(round(length * fps)):
                # Forwards and back, so that a short source fills a long shot.
                pixels = take[abs((tick + len(take) - 1) % max(1, 2 * len(take) - 2) - len(take) + 1)]
                yield pixels * 0 if shot == black else 255 - pixels[::-1, ::-1] if shot % 2 else pixels

    path = write_video(plot.folder / f"{name}.mp4", ((n / fps, pixels) for n, pixels in enumerate(frames())), fps=fps)
    return Item(id=plot.source.item.name, stage="drama", artefact=[path])


@planter("video", tool="shots", findings=("choppy", "dragging", "metronomic"), dimensions=("drama.pacing_transitions",))
def bad_pacing(plot: Plot) -> Planted:
    random = plot.random
    good = [random.uniform(0.9, 1.1) * length for length in random.sample([1.5, 2, 2.5, 3, 4, 5], 6)]
    bad = random.choice(
        [
            [*good[:2], *(random.uniform(0.42, 0.7) for _ in range(random.randint(7, 12))), *good[2:4]],
            [random.uniform(13, 20) for _ in range(2)],
            [random.choice((2.0, 3.0))] * 9,
        ]
    )
    return Planted(_edited(plot, "flawed", bad), clean=_edited(plot, "clean", good))


@planter("video", tool="shots", findings=("black_gap",), dimensions=("drama.pacing_transitions",))
def black_gap(plot: Plot) -> Planted:
    lengths = [plot.random.uniform(1.5, 3), plot.random.uniform(0.3, 1.5), plot.random.uniform(2, 4)]
    where = Place(start=lengths[0], end=lengths[0] + lengths[1])
    return Planted(_edited(plot, "flawed", lengths, 1), where, lengths[1], _edited(plot, "clean", lengths[::2]))
