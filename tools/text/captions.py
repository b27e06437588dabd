"""Makes subtitles whole: those that the detector clips, and those that wrap onto another row."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from judge.media.pictures import Pixels

from ..networks.text_reader import Quad, TextReader
from ..text_match import has_chinese
from .layout import around, is_next_line, sits_like_caption
from .reading import SURE, Reading, read_facing, read_line, sides
from .spell import Spell

_TOGETHER = 0.3  # Seconds within which the rows of one subtitle come and go.
_LOPSIDED = 0.4  # Of a line's thickness: one margin is that much wider than the other.


def read_whole(reader: TextReader, pixels: Pixels, quad: Quad, mirrored: bool = False) -> tuple[Quad, Reading]:
    """The detector takes a leading 一 for a dash, and leaves it out. A subtitle is centred, so that shows."""
    reading = read_line(reader, pixels, quad, mirrored)
    spare = float(quad[:, 0].min() + quad[:, 0].max() - pixels.shape[1])
    if not (reading.legible and sits_like_caption(reading)) or abs(spare) < _LOPSIDED * sides(quad)[1]:
        return quad, reading
    wider = quad.copy()
    wider[[0, 3] if spare > 0 else [1, 2], 0] -= spare
    fuller = read_facing(reader, pixels, wider, False)
    is_sure = all(fuller.glyphs[n].confidence >= SURE for _, n in fuller.letters)
    return (wider, fuller) if is_sure and reading.key in fuller.key != reading.key else (quad, reading)


def join_wrapped(spells: Iterable[Spell]) -> list[Spell]:
    """Of one file. A translation under a line stays a line of its own."""
    ordered = sorted(spells, key=lambda spell: spell.start)
    starts = np.array([spell.start for spell in ordered])
    joined: dict[Spell, Spell] = {spell: spell for spell in ordered}
    for first in ordered:
        if first not in joined or not (first.reading.legible and sits_like_caption(first.reading)):
            continue
        low, high = np.searchsorted(starts, (first.start - _TOGETHER, first.start + _TOGETHER))
        if second := next((row for row in ordered[low:high] if row in joined and _runs_on(first, row)), None):
            joined[first] = _as_one(first, joined.pop(second))
    return list(joined.values())


def _runs_on(first: Spell, second: Spell) -> bool:
    upper, lower = first.reading, second.reading
    is_below = lower.box[1] > upper.box[1] and is_next_line(upper, lower)
    is_alike = lower.legible and has_chinese(upper.key) == has_chinese(lower.key)
    return is_below and is_alike and abs(first.end - second.end) <= _TOGETHER


def _as_one(first: Spell, second: Spell) -> Spell:
    upper, lower = first.reading, second.reading
    strip = np.hstack([upper.strip, lower.strip])
    share = upper.strip.shape[1] / strip.shape[1]
    glyphs = [replace(glyph, along=glyph.along * share) for glyph in upper.glyphs]
    if not has_chinese(upper.key):
        glyphs.append(replace(glyphs[-1], text=" ", along=share))
    glyphs += [replace(glyph, along=share + glyph.along * (1 - share)) for glyph in lower.glyphs]
    reading = replace(upper, glyphs=glyphs, strip=strip, box=around([upper.box, lower.box]))
    boxes = around([first.first_box, second.first_box]), around([first.last_box, second.last_box])
    return Spell(reading, first.start, first.end, *boxes)
