"""Another person, other clothes, a wrong character sheet and a wrong shot size."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, permutations, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter, rewrite, timed_frames
from judge.analysis.probe.retouching import (
    Retouch,
    Subject,
    followed,
    in_other_clothes,
    melted,
    someone_else,
    subject,
    subjects,
    with_face_of,
)
from judge.items.item import Item
from judge.media.pictures import Pixels, crop, resize
from judge.media.writing import write_video
from judge.records.place import WHOLE, Box, Place, within

_PARTS, _PART_SECONDS, _GUTTER = 4, 0.75, 12
_CHANGE, _CLOTHES = ("identity_change",), ("clothes_change",)
_CLOSE = ("特写", "close-up", "CU", "Close Up")
_FAR = ("全景", "远景", "wide shot", "Full shot", "LS")


def _item(stage: str, *files: Path, **context: Any) -> Item:
    return Item.parse({"stage": stage, "artefact": files, "context": context})


def _saved(plot: Plot, name: str, pixels: Pixels) -> Path:
    Image.fromarray(pixels).save(plot.folder / f"{name}.png", compress_level=1)
    return plot.folder / f"{name}.png"


def _from(plot: Plot, host: Subject, seconds: float) -> Iterator[tuple[float, Pixels]]:
    frames = ((frame.time, frame.rgb()) for frame in plot.source.files[0].frames(host.time))
    return takewhile(lambda frame: frame[0] < host.time + seconds, frames)


def _for_a_while(plot: Plot, host: Subject, retouch: Retouch, seconds: float) -> Planted:
    media, end = plot.source.files[0], host.time + seconds
    if host.time < 0.45 or host.time + 0.45 > media.duration:
        raise Unsuitable
    frames = chain(
        takewhile(lambda frame: frame[0] < host.time, timed_frames(media)),
        ((time, retouch(pixels, spot)) for time, pixels, spot in followed(_from(plot, host, seconds), host.spot)),
        ((frame.time, frame.rgb()) for frame in media.frames(end) if frame.time >= end),
    )
    path = rewrite(media, plot.folder / "flawed.mp4", frames)
    return Planted(_item("shot", path), Place(start=host.time, end=min(end, media.duration)), seconds)


@planter("video", tool="identity", findings=_CHANGE, dimensions=("shot.character_appearance",))
def swapped_face(plot: Plot) -> Planted:
    host = subject(plot)
    return _for_a_while(plot, host, with_face_of(someone_else(plot)[1], host), plot.random.uniform(0.6, 2.5))


@planter("video", tool="identity", findings=("face_warp", *_CHANGE), dimensions=("shot.character_appearance",))
def warped_face(plot: Plot) -> Planted:
    return _for_a_while(plot, subject(plot), melted(plot.random.uniform(0.05, 0.09)), plot.random.uniform(0.5, 1))


@planter("video", tool="appearance", findings=_CLOTHES, dimensions=("shot.character_appearance",))
def recoloured_clothes(plot: Plot) -> Planted:
    host = subject(plot)
    return _for_a_while(plot, host, in_other_clothes(plot, host), plot.random.uniform(0.6, 2.5))


@planter("video", tool="identity", findings=_CHANGE, dimensions=("shot.character_appearance",))
def spliced_person(plot: Plot) -> Planted:
    """A stretch of someone else's clip, in a shot that was to be one take."""
    host, (other, donor) = subject(plot), someone_else(plot)
    seconds = plot.random.uniform(0.6, 1.5)
    theirs = other.files[0].frames_at(np.arange(donor.time, donor.time + 2 * seconds, 1 / plot.source.files[0].fps))
    height, width = host.pixels.shape[:2]
    window = _window(donor, width / height, 1e6)
    planted = _for_a_while(plot, host, lambda *_: resize(crop(next(theirs).rgb(), window), (width, height)), seconds)
    flawed, clean = (_item("shot", *i.artefact, structure="one_take") for i in (planted.flawed, plot.source.item))
    return Planted(flawed, planted.where, seconds, clean)


def _window(who: Subject, aspect: float, face_heights: float) -> Box:
    """A frame of that shape and height around the face, as far as the picture allows."""
    (x, y, face), (height, width) = who.spot, who.pixels.shape[:2]
    down = min(face * face_heights, height, width / aspect)
    left, top = np.clip((x - down * aspect / 2, y - down * 0.4), 0, (width - down * aspect, height - down)).tolist()
    return within(WHOLE, (left / width, top / height, (left + down * aspect) / width, (top + down) / height))


def _shown_and_sheet(plot: Plot) -> tuple[Subject, Subject]:
    """Two moments of one person. As on a real sheet, the second faces the camera."""
    for shown, sheet in permutations(subjects(plot, plot.source), 2):
        if sheet.facing == "camera":
            return shown, sheet
    raise Unsuitable


def _keyframe(plot: Plot, name: str, pixels: Pixels, sheet: Subject) -> Item:
    picture = _saved(plot, f"{name}-sheet", crop(sheet.pixels, _window(sheet, 0.7, 7)))
    return _item("keyframe", _saved(plot, name, pixels), characters=[{"name": "Lead", "images": [picture]}])


@planter("video", tool="identity", findings=("identity_mismatch",), dimensions=("keyframe.face_identity",))
def wrong_character_sheet(plot: Plot) -> Planted:
    """The clean twin's sheet is another moment of the same clip."""
    (shown, own), (_, stranger) = _shown_and_sheet(plot), someone_else(plot)
    flawed, clean = _keyframe(plot, "flawed", shown.pixels, stranger), _keyframe(plot, "clean", shown.pixels, own)
    return Planted(flawed, clean=clean)


@planter("video", tool="appearance", findings=("clothes_mismatch",), dimensions=("keyframe.appearance_costume",))
def costume_unlike_sheet(plot: Plot) -> Planted:
    shown, sheet = _shown_and_sheet(plot)
    dyed = in_other_clothes(plot, shown)(shown.pixels, shown.spot)
    return Planted(_keyframe(plot, "flawed", dyed, sheet), clean=_keyframe(plot, "clean", shown.pixels, sheet))


def _with_odd_part(plot: Plot, stage: str, alter: Callable[[Subject], Retouch], count: int = _PARTS) -> Planted:
    """Moments of the source, each framed afresh as a shot or panel of its own; in one, the person is altered."""
    hosts = sorted(islice(subjects(plot, plot.source), count), key=lambda host: host.time)
    if len(hosts) < count:
        raise Unsuitable
    odd, (height, width) = plot.random.randrange(count), hosts[0].pixels.shape[:2]
    windows = [_window(h, width / height, plot.random.uniform(0.75, 1) * height / h.spot[2]) for h in hosts]

    def part(n: int, retouch: Retouch) -> Iterator[tuple[float, Pixels]]:
        for time, pixels, spot in followed(_from(plot, hosts[n], _PART_SECONDS), hosts[n].spot):
            yield time - hosts[n].time, resize(crop(retouch(pixels, spot), windows[n]), (width, height))

    parts = [*(part(n, lambda pixels, _: pixels) for n in range(count)), part(odd, alter(hosts[odd]))]
    twins = list(range(count)), [count if n == odd else n for n in range(count)]
    if stage == "keyframe":
        cells = [np.pad(next(each)[1], [(_GUTTER,) * 2] * 2 + [(0, 0)], constant_values=255) for each in parts]
        grids = [np.vstack([np.hstack([cells[n] for n in row]) for row in (twin[:2], twin[2:])]) for twin in twins]
        clean, flawed = (_item(stage, _saved(plot, f"grid{n}", grid)) for n, grid in enumerate(grids))
        return Planted(flawed, Place(shot=odd + 1), clean=clean)
    if stage == "episode_keyframes":
        files = [_saved(plot, str(n), next(each)[1]) for n, each in enumerate(parts)]
    else:
        fps = plot.source.files[0].fps
        files = [write_video(plot.folder / f"{n}.mp4", each, fps=fps) for n, each in enumerate(parts)]
    clean, flawed = (_item(stage, *(files[n] for n in twin)) for twin in twins)
    return Planted(flawed, Place(file=odd), clean=clean)


def _stand_in(plot: Plot, stage: str, count: int = _PARTS) -> Planted:
    return _with_odd_part(plot, stage, lambda host: with_face_of(someone_else(plot)[1], host), count)


@planter("video", tool="identity", findings=_CHANGE, dimensions=("keyframe.panel_character",))
def stand_in_panel(plot: Plot) -> Planted:
    return _stand_in(plot, "keyframe")


@planter("video", tool="identity", findings=_CHANGE, dimensions=("episode_keyframes.character_consistency",))
def stand_in_keyframe(plot: Plot) -> Planted:
    return _stand_in(plot, "episode_keyframes")


@planter("video", tool="identity", findings=_CHANGE, dimensions=("episode.character_consistency",))
def stand_in_shot(plot: Plot) -> Planted:
    return _stand_in(plot, "episode")


@planter("video", tool="identity", findings=_CHANGE, dimensions=("drama.cross_episode",))
def stand_in_episode(plot: Plot) -> Planted:
    return _stand_in(plot, "drama", 3)


@planter("video", tool="appearance", findings=_CLOTHES, dimensions=("episode_keyframes.character_consistency",))
def other_clothes_in_keyframe(plot: Plot) -> Planted:
    return _with_odd_part(plot, "episode_keyframes", lambda host: in_other_clothes(plot, host))


def _misframed(plot: Plot, stage: str) -> Planted:
    """A close-up cut from the source. Its twin is the source if that is far wider, and else asks for a wide shot."""
    host = subject(plot)
    (height, width), close = host.pixels.shape[:2], plot.random.choice(_CLOSE)

    def made(name: str, window: Box) -> Path:
        if stage == "keyframe":
            return _saved(plot, name, crop(host.pixels, window))
        frames = ((time - host.time, crop(pixels, window)) for time, pixels in _from(plot, host, _PART_SECONDS))
        return write_video(plot.folder / f"{name}.mp4", frames, fps=plot.source.files[0].fps)

    near = made("near", _window(host, width / height, plot.random.uniform(1.8, 2.4)))
    clean = _item(stage, near, framing=close)
    if host.spot[2] < 0.18 * height:
        return Planted(_item(stage, made("far", WHOLE), framing=close), clean=clean)
    return Planted(_item(stage, near, framing=plot.random.choice(_FAR)), clean=clean)


@planter("video", tool="detect", findings=("wrong_framing",), dimensions=("keyframe.framing_style",))
def misframed_keyframe(plot: Plot) -> Planted:
    return _misframed(plot, "keyframe")


@planter("video", tool="detect", findings=("wrong_framing",), dimensions=("shot.framing",))
def misframed_shot(plot: Plot) -> Planted:
    return _misframed(plot, "shot")
