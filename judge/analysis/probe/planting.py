"""The contract for planting a defect of known kind, place and size."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import numpy as np

from judge.evidence.case import Case
from judge.items.item import Item
from judge.loop.engine import Judge
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.media.sound import Samples, sound_blocks
from judge.media.writing import write_video
from judge.records.place import Place
from judge.records.result import Result

TimedFrames = Iterable[tuple[float, Pixels]]


class Unsuitable(Exception):
    """This defect cannot be planted in this source: it has no face, no sign, no sound. Neither a catch nor a miss."""


@dataclass(frozen=True)
class Plot:
    """What a planter works with."""

    source: Case
    others: list[Case]
    """The other clean sources, to take another person, set or voice from."""
    random: Random
    folder: Path
    """Empty, for the files that it makes."""
    judge: Judge
    """To find where a sign or face is, never to choose a place where the defect will be caught."""


@dataclass(frozen=True)
class Planted:
    flawed: Item
    where: Place = field(default_factory=Place)
    size: float | None = None
    clean: Item | None = None
    """The twin without the defect, if that is not the source itself: a frame of it, or an episode cut from it."""
    caught: Callable[[Result], bool] | None = None
    """Tells a catch from the tool's result, where that lies in its values and not in a finding."""


@dataclass(frozen=True, eq=False)
class Planter:
    name: str
    plant: Callable[[Plot], Planted]
    source: str
    """The kind of source that it takes: video, picture or text. Each video's middle frame is a picture source too."""
    tool: str | None
    findings: tuple[str, ...]
    """Any of these, at the planted place, is a catch; on the clean twin it is a false accusation."""
    dimensions: tuple[str, ...]
    """Those on which the clean twin should outscore the flawed one."""


def planter(
    source: str, *, tool: str | None = None, findings: tuple[str, ...] = (), dimensions: tuple[str, ...] = ()
) -> Callable[[Callable[[Plot], Planted]], Planter]:
    return lambda plant: Planter(plant.__name__, plant, source, tool, findings, dimensions)


def timed_frames(media: Media, side: int | None = None) -> Iterator[tuple[float, Pixels]]:
    return ((frame.time, frame.rgb(side)) for frame in media.frames())


def whole_sound(media: Media) -> tuple[Samples, int] | None:
    """Channels x samples at the file's own rate."""
    blocks = list(sound_blocks(media))
    return (np.concatenate([block for block, _ in blocks], axis=1), blocks[0][1]) if blocks else None


def rewrite(
    media: Media, path: Path, frames: TimedFrames | None = None, sound: tuple[Samples, int] | None = None
) -> Path:
    """A copy of a clip with other frames or other sound."""
    return write_video(path, frames or timed_frames(media), sound or whole_sound(media), fps=media.fps)


def with_artefact(item: Item, *files: Path) -> Item:
    return item.model_copy(update={"artefact": list(files)})
