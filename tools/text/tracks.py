"""Joins spells into tracks: all that one sign, or one caption's place, reads in a shot."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from judge.records.place import Box, Place, overlap, within

from ..text_match import containment, has_chinese
from .differences import align
from .layout import share_inside, sits_like_caption
from .spell import Spell

HELD = 0.3
"""Seconds. A reading that lasts less is a transition, or something passing in front."""
_LONGEST_HIDDEN = 4.0
_SAME_PLACE = 0.6
_AT_ONCE = 0.2  # Seconds that two spells of one sign may overlap, as each end is known to a tick.
_PINNED = 0.8  # Overlap of a caption's first and last boxes: it does not move with the camera.
_SAME_WORDS = 0.75


@dataclass(eq=False)
class Track:
    shot: Place
    area: Box
    """The part of the file's picture that the spells' boxes are shares of."""
    spells: list[Spell] = field(default_factory=list)
    is_caption: bool = False

    @property
    def held(self) -> list[Spell]:
        return [spell for spell in self.spells if spell.seconds >= min(HELD, self._shot_seconds / 2)]

    @property
    def legible(self) -> list[Spell]:
        """A lone character is mostly a shutter or a window frame, unless it is a caption."""
        return [
            spell
            for spell in self.held
            if spell.reading.legible and (len(spell.reading.key) > 1 or (self.is_caption and _is_word(spell)))
        ]

    def place(self, spell: Spell, start: float | None = None, end: float | None = None) -> Place:
        start, end = spell.start if start is None else start, spell.end if end is None else end
        box = within(self.area, spell.first_box)
        return Place(file=self.shot.file, shot=self.shot.shot, start=start, end=end, box=box)

    @property
    def _shot_seconds(self) -> float:
        return (self.shot.end or 0.0) - (self.shot.start or 0.0)


def link(spells: Iterable[Spell], shots: Sequence[Place], area: Box) -> list[Track]:
    """Of one file. A spell that runs over a cut is split there."""
    starts = [shot.start or 0.0 for shot in shots]
    by_shot: list[list[Track]] = [[] for _ in shots]
    for spell in sorted(spells, key=lambda spell: spell.start):
        first = max(0, bisect_right(starts, min(spell.start + _AT_ONCE, (spell.start + spell.end) / 2)) - 1)
        last = max(first, bisect_right(starts, spell.end - _AT_ONCE) - 1)
        for n in range(first, last + 1):
            start, end = spell.start if n == first else starts[n], spell.end if n == last else starts[n + 1]
            part = Spell(spell.reading, start, end, spell.first_box, spell.last_box)
            track = max(by_shot[n], key=lambda known: _fit(known.spells[-1], part), default=None)
            if track is None or not _fit(track.spells[-1], part):
                by_shot[n].append(track := Track(shots[n], area))
            track.spells.append(part)
    return [track for tracks in by_shot for track in tracks]


def mark_captions(tracks: Iterable[Track], signs: Sequence[str], spoken: Sequence[str]) -> None:
    """A caption is known by its words, by its place, or by giving way to another text altogether."""
    for track in tracks:
        read = [spell for spell in track.held if spell.reading.legible]
        if not read or any(overlap(spell.first_box, spell.last_box) < _PINNED for spell in read[:1]):
            continue
        said = any(len(s.reading.key) > 2 and is_among(s.reading.text, spoken) for s in read)
        asked = any(is_among(spell.reading.text, signs) for spell in read)
        placed = 2 * sum(sits_like_caption(spell.reading) for spell in read) > len(read)
        track.is_caption = replaced_often(track) or ((placed or (said and len(read) > 1)) and not asked)


def replaced_often(track: Track) -> bool:
    keys = [spell.reading.key for spell in track.held if spell.reading.legible and len(spell.reading.key) > 1]
    return sum(align(one, other).share > 0.5 for one, other in pairwise(keys)) >= 2


def is_among(text: str, texts: Iterable[str], least: float = _SAME_WORDS) -> bool:
    return any(containment(text, whole) >= least for whole in texts)


def _is_word(spell: Spell) -> bool:
    return has_chinese(spell.reading.key)


def _fit(earlier: Spell, later: Spell) -> float:
    pause = later.start - earlier.end
    if pause > _LONGEST_HIDDEN or (pause < -_AT_ONCE and later.reading.key != earlier.reading.key):
        return 0.0
    if earlier.reading.is_column != later.reading.is_column:
        return 0.0
    one, other = earlier.last_box, later.first_box
    is_there = max(share_inside(one, other), share_inside(other, one)) >= _SAME_PLACE
    return overlap(one, other) if is_there and 0.6 <= earlier.reading.height / later.reading.height <= 1.67 else 0.0
