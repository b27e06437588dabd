"""Harmless twins: the same content in another wrapping, which must not move a verdict."""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from judge.analysis.probe.planting import Unsuitable, rewrite, timed_frames, whole_sound, with_artefact
from judge.evidence.case import open_case
from judge.items.item import Item
from judge.media.media import Media
from judge.media.pictures import Pixels, fit
from judge.media.writing import write_video

_EXIF_ORIENTATION, _TURN_CLOCKWISE = 0x0112, 6


def renamed(source: Path, folder: Path) -> Path:
    return Path(shutil.copyfile(source, folder / f"ep 1 (director's cut) 终{source.suffix}"))


def re_encoded(media: Media, folder: Path) -> Path:
    if media.kind == "picture":
        Image.fromarray(media.frame_at().rgb()).save(folder / "twin.jpg", quality=88)
        return folder / "twin.jpg"
    return write_video(folder / "twin.mkv", timed_frames(media), whole_sound(media), fps=media.fps, crf=23)


def resized(media: Media, folder: Path) -> Path:
    side = max(media.width, media.height)
    return _changed(media, folder, lambda pixels: fit(pixels, round(side * (0.75 if side > 640 else 1.5))))


def letterboxed(media: Media, folder: Path) -> Path:
    rows, columns = (media.height // 16 * 2, 0) if media.width >= media.height else (0, media.width // 8 * 2)
    return _changed(media, folder, lambda pixels: np.pad(pixels, ((rows, rows), (columns, columns), (0, 0))))


def rotated(media: Media, folder: Path) -> Path:
    """Stored on its side, with metadata that stands it up again."""
    if media.kind == "picture":
        exif = Image.Exif()
        exif[_EXIF_ORIENTATION] = _TURN_CLOCKWISE
        Image.fromarray(np.rot90(media.frame_at().rgb())).save(folder / "twin.png", exif=exif)
        return folder / "twin.png"
    frames = ((time, np.rot90(pixels)) for time, pixels in timed_frames(media))
    return write_video(folder / "twin.mp4", frames, whole_sound(media), fps=media.fps, rotation=-90)


def other_frame_rate(media: Media, folder: Path) -> Path:
    """As an editor's export does it: by repeating frames."""
    if media.kind == "picture":
        raise Unsuitable
    fps = 30 if media.fps < 28 else 60
    times = (np.arange(round(media.duration * fps)) / fps).tolist()
    frames = zip(times, (frame.rgb() for frame in media.frames_at(times)), strict=True)
    return write_video(folder / "twin.mp4", frames, whole_sound(media), fps=fps)


def _changed(media: Media, folder: Path, change: Callable[[Pixels], Pixels]) -> Path:
    if media.kind == "picture":
        Image.fromarray(change(media.frame_at().rgb())).save(folder / "twin.png")
        return folder / "twin.png"
    return rewrite(media, folder / "twin.mp4", ((time, change(pixels)) for time, pixels in timed_frames(media)))


_MEDIA_TWINS = {twin.__name__: twin for twin in (re_encoded, resized, other_frame_rate, rotated, letterboxed)}
TWIN_NAMES = [*_MEDIA_TWINS, renamed.__name__]


def harmless_twin(item: Item, name: str, folder: Path) -> Item:
    """With every file of its artefact wrapped anew."""
    folders = [folder / str(n) for n in range(len(item.artefact))]
    for each in folders:
        each.mkdir()
    if name not in _MEDIA_TWINS:
        return with_artefact(item, *map(renamed, item.artefact, folders, strict=True))
    if not (files := open_case(item).files):
        raise Unsuitable
    return with_artefact(item, *map(_MEDIA_TWINS[name], files, folders, strict=True))
