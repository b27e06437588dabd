"""Videos that do not follow their keyframes. The clean twin is the source, covered from three angles."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from judge.analysis.probe.filters import starved
from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter
from judge.analysis.probe.staging import angles, grid, saved, size_of
from judge.items.item import Item
from judge.media.opening import open_media
from judge.media.pictures import Pixels, crop, resize
from judge.media.writing import write_video
from judge.records.place import Box, Place

_ADHERENCE = ("shot.keyframe_adherence",)
_FPS, _SHOTS, _SHOT_FRAMES = 12, 3, 12
_SHOT_SECONDS = _SHOT_FRAMES / _FPS
_KEYFRAME_QUALITY = 60  # A generator never gives its keyframe back to the pixel.


@dataclass
class _Coverage:
    plot: Plot

    def __post_init__(self) -> None:
        self.media = self.plot.source.files[0]
        if self.media.duration < _SHOT_SECONDS:
            raise Unsuitable
        # One more than is used, for a shot that ignores its keyframe.
        *self.angles, self.spare = angles(self.plot.random, _SHOTS + 1)
        self.odd = self.plot.random.randrange(_SHOTS)

    def take(self, angle: Box) -> list[Pixels]:
        start = self.plot.random.uniform(0, self.media.duration - _SHOT_SECONDS)
        frames = self.media.frames_at(start + n / _FPS for n in range(_SHOT_FRAMES))
        return [resize(crop(frame.content(), angle), size_of(self.media)) for frame in frames]

    @cached_property
    def shots(self) -> list[list[Pixels]]:
        return [self.take(angle) for angle in self.angles]

    @cached_property
    def keyframes(self) -> list[Path]:
        pictures = (starved(shot[0], _KEYFRAME_QUALITY) for shot in self.shots)
        return [saved(pixels, self.plot.folder / f"key{n}.png") for n, pixels in enumerate(pictures)]

    def item(self, name: str, shots: list[list[Pixels]], keyframes: list[Any]) -> Item:
        frames = ((n / _FPS, pixels) for n, pixels in enumerate(chain(*shots)))
        video = write_video(self.plot.folder / f"{name}.mp4", frames, fps=_FPS)
        return Item.parse({"artefact": video, "context": {"keyframes": keyframes}})

    def planted(self, shots: list[list[Pixels]], where: Place | None = None, *, timed: bool = False) -> Planted:
        keyframes = [
            {"image": path} | ({"at": n * _SHOT_SECONDS} if timed else {"role": "first", "shot": n + 1})
            for n, path in enumerate(self.keyframes)
        ]
        clean = self.item("clean", self.shots, keyframes)
        return Planted(self.item("flawed", shots, keyframes), where or Place(), clean=clean)

    def with_odd_shot(self, frames: list[Pixels]) -> Planted:
        where = Place(start=self.odd * _SHOT_SECONDS, end=(self.odd + 1) * _SHOT_SECONDS)
        return self.planted([frames if n == self.odd else shot for n, shot in enumerate(self.shots)], where)


@planter("video", tool="keyframe_match", findings=("keyframe_missing",), dimensions=_ADHERENCE)
def keyframe_restaged(plot: Plot) -> Planted:
    coverage = _Coverage(plot)
    return coverage.with_odd_shot(coverage.take(coverage.spare))


@planter("video", tool="keyframe_match", findings=("keyframe_flash",), dimensions=_ADHERENCE)
def keyframe_pasted_in(plot: Plot) -> Planted:
    coverage, shown = _Coverage(plot), plot.random.randint(1, 2)
    return coverage.with_odd_shot(coverage.shots[coverage.odd][:shown] + coverage.take(coverage.spare)[shown:])


@planter("video", tool="keyframe_match", findings=("keyframe_order",), dimensions=_ADHERENCE)
def keyframes_swapped(plot: Plot) -> Planted:
    coverage = _Coverage(plot)
    order = plot.random.choice([(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)])
    return coverage.planted([coverage.shots[n] for n in order])


@planter("video", tool="keyframe_match", findings=("keyframe_mistimed",), dimensions=_ADHERENCE)
def keyframes_late(plot: Plot) -> Planted:
    coverage = _Coverage(plot)
    first, *others = coverage.shots
    overrun = first[::-1][1 : 1 + plot.random.randint(4, 10)]
    return coverage.planted([first + overrun, *others], timed=True)


@planter("video", tool="keyframe_match", findings=("keyframe_freeze",), dimensions=_ADHERENCE)
def keyframe_slideshow(plot: Plot) -> Planted:
    coverage = _Coverage(plot)
    return coverage.planted([shot[:1] * _SHOT_FRAMES for shot in coverage.shots])


@planter("video", tool="keyframe_match", findings=("grid_shown",), dimensions=_ADHERENCE)
def grid_shown_whole(plot: Plot) -> Planted:
    coverage = _Coverage(plot)
    shots = [*coverage.shots, coverage.take(coverage.spare)]
    board = grid([shot[0] for shot in shots], plot.folder / "board.png", plot.random.randint(3, 8))
    sheet = resize(open_media(board).frame_at().rgb(), size_of(coverage.media))
    flawed = coverage.item("flawed", [[sheet] * _SHOT_FRAMES] * 2, [board])
    return Planted(flawed, clean=coverage.item("clean", shots, [board]))
