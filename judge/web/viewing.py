"""An item as a page shows it, and the marks on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.batches.unpacking import unpack
from judge.errors import BadInput
from judge.items.documents import TEXT_SUFFIXES
from judge.items.item import Context, Item
from judge.items.story import Script, Storyboard
from judge.items.understand import understand
from judge.records.place import Place
from judge.records.rating import Mark
from judge.records.stored_item import StoredItem
from judge.records.verdict import Defect
from judge.web.copies import FULL, POSTER, Copies
from judge.web.links import Links

_INSTANT = 0.001  # Times are kept to the millisecond, so one may lie just before the frame that it means.


@dataclass(frozen=True)
class File:
    name: str
    sha256: str
    kind: str
    width: int
    height: int
    duration: float
    fps: float


@dataclass
class View:
    links: Links
    files: list[File] = field(default_factory=list)
    context: Context = field(default_factory=Context)
    script: Script | None = None
    storyboard: Storyboard | None = None
    is_text: bool = False
    hashes: dict[Path, str] = field(default_factory=dict)
    trouble: str | None = None
    """Why there is nothing to show."""

    def for_player(self) -> list[dict[str, Any]]:
        return [
            {"kind": file.kind, "ratio": file.width / file.height, "duration": file.duration, "fps": file.fps}
            | (
                {"source": self.links.video(file.sha256), "poster": self.links.still(file.sha256, edge=POSTER)}
                if file.kind == "video"
                else {"source": self.links.still(file.sha256, edge=FULL)}
            )
            for file in self.files
        ]

    def thumbnail(self, place: Place) -> str | None:
        if not 0 <= place.file < len(self.files):
            return None
        return self.links.still(self.files[place.file].sha256, place.start and place.start + _INSTANT)


def view_of(stored: StoredItem | None, copies: Copies, links: Links) -> View:
    """A verdict stays readable when its files are gone."""
    if stored is None:
        return View(links, trouble="The item is not in this database.")
    named = Item.parse(stored.item)
    if named.failed:
        return View(links, context=Context(prompt=named.context.prompt), trouble="The generation gave nothing.")
    try:
        item = unpack(stored, copies.files)
        hashes = {path: path.readlink().name for path in item.files()}
        is_text = item.artefact[0].suffix.lower() in TEXT_SUFFIXES
        opened = [] if is_text else [(path, copies.media(hashes[path])) for path in item.artefact]
        found = understand(item, is_text)
    except BadInput as error:
        return View(links, trouble=f"The item cannot be shown. {error}")
    files = [File(path.name, m.sha256, m.kind, m.width, m.height, m.duration, m.fps) for path, m in opened]
    return View(links, files, found.context, found.script, found.storyboard, is_text, hashes)


def lanes_of(defects: Iterable[Defect] | None, marks: Iterable[tuple[str, Mark]] = ()) -> list[dict[str, Any]]:
    """The rows of a timeline: the judge's, then each rater's."""
    lanes = [] if defects is None else [{"name": "judge", "who": "judge", "marks": list(map(_drawn, defects))}]
    by_rater: dict[str, list[dict[str, Any]]] = {}
    for rater, mark in marks:
        by_rater.setdefault(rater, []).append(_drawn(mark))
    return lanes + [{"name": rater, "who": "person", "marks": own} for rater, own in by_rater.items()]


def _drawn(place: Defect | Mark) -> dict[str, Any]:
    return place.place().model_dump(mode="json") | {"label": (place.tag or "").replace("_", " ")}
