"""A folder as a batch: each file is an item of its own, named after it."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from judge.errors import BadInput
from judge.items.documents import TEXT_SUFFIXES
from judge.items.item import Item
from judge.records.stage import Stage

PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".heif", ".bmp", ".tif", ".tiff"})
VIDEO_SUFFIXES = frozenset({".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi", ".gif", ".mpg", ".mpeg", ".ts", ".mts"})
_OUR_THUMBNAIL = re.compile(r"_thumbnails/[0-9a-f]{12}\.jpg$")  # A triage sheet may be saved among the takes.


def folder_items(folder: Path, leaving_out: Collection[Path] = ()) -> list[Item]:
    """Its pictures and videos, at any depth. Text files count as storyboards only where there are neither."""
    left_out = {path.resolve() for path in leaving_out}
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        and not _OUR_THUMBNAIL.search(path.as_posix())
        and path.is_file()
        and path.resolve() not in left_out
    ]
    media = [path for path in found if path.suffix.lower() in PICTURE_SUFFIXES | VIDEO_SUFFIXES]
    files = media or [path for path in found if path.suffix.lower() in TEXT_SUFFIXES]
    if not files:
        raise BadInput(f"There is no picture, video or storyboard in {folder}.")
    if garbled := [path for path in files if re.search("[\ud800-\udfff]", str(path))]:
        raise BadInput(f"The name of {str(garbled[0])!a} is not UTF-8. Rename it.")
    names = Counter(path.with_suffix("") for path in files)

    def name(path: Path) -> str:
        inside = path.relative_to(folder)
        return (inside if names[path.with_suffix("")] > 1 else inside.with_suffix("")).as_posix()

    return [Item(id=name(path), artefact=[path]) for path in files]


def stage_by_name(item: Item) -> Stage:
    """For an item whose files cannot be opened, or not yet."""
    suffix, several = item.artefact[0].suffix.lower() if item.artefact else "", len(item.artefact) > 1
    if item.stage or suffix in TEXT_SUFFIXES:
        return item.stage or "storyboard"
    if suffix in PICTURE_SUFFIXES:
        return "episode_keyframes" if several else "keyframe"
    return "episode" if several else "shot"
