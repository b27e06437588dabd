"""Tells a character that is really different from one that is hidden, cut off or misread."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from judge.media.pictures import Pixels

from ..text_match import normalise, units
from .reading import SURE, Reading

# Characters that the recogniser takes for one another, with confidence, in ordinary typefaces.
_LOOK_ALIKES = "o0〇口囗 il1丨 s5 z2 b8 g9 uv 己已巳 未末 日曰 人入 土士 千干于 戊戌戍"
_RULED_OUT = 0.05  # The recogniser's probability for the other character.
# Correlation of a character's two pictures. Unchanged ones gave 0.9 or more on the tuning clips.
_REDRAWN, _PLAINLY_REDRAWN = 0.96, 0.75
_A_STROKE, _STANDS_OUT = 0.94, 3  # 酒 against 洒 gave 0.87 to 0.92, and their neighbours 0.98.
_FOREIGN_COLOUR = 36  # Distance in RGB from every colour of the sign.
_COVERED_SHARE = 0.08
_MARGIN_SHIFT = 14  # In RGB; coding noise and a redrawn character move the ground by less.
_KEEPS_ITS_INK = 0.9  # Of its contrast. A cover takes ink away; a patch that is drawn anew, ground and all, does not.
_LONG_PART = 6  # Letters. In fewer, the ends are too much of it to pass over.
_WIDE_GAP = 1.7  # Times the other letters' spacing.


@dataclass(frozen=True)
class Edit:
    """Index into each text's letters. A letter that one text lacks has, for it, the index of the next."""

    kind: str
    first: int
    second: int


@dataclass(frozen=True)
class Alignment:
    """Two texts laid over each other. What sticks out at either end is no edit: it may be out of sight."""

    edits: list[Edit]
    matched: int

    @property
    def share(self) -> float:
        return len(self.edits) / (len(self.edits) + self.matched) if self.matched else 1.0


def align(first: str, second: str) -> Alignment:
    steps = list(Levenshtein.opcodes(first, second))
    while steps and steps[0].tag in ("insert", "delete"):
        del steps[0]
    while steps and steps[-1].tag in ("insert", "delete"):
        del steps[-1]
    edits = [
        Edit(step.tag, step.src_start + n * (step.tag != "insert"), step.dest_start + n * (step.tag != "delete"))
        for step in steps
        if step.tag != "equal"
        for n in range(max(step.src_end - step.src_start, step.dest_end - step.dest_start))
    ]
    return Alignment(edits, sum(step.src_end - step.src_start for step in steps if step.tag == "equal"))


def redrawn(before: Reading, after: Reading) -> list[Edit]:
    """The edits between two sightings of one sign that its pixels bear out."""
    if is_part(*sorted((before.form, after.form), key=len)):
        return []
    return [edit for edit in align(before.form, after.form).edits if _is_redrawn(before, after, edit)]


def is_part(shorter: str, longer: str) -> bool:
    """Where only some of a line can be made out, the letter at either end of that may be only half there."""
    return len(longer) - len(shorter) >= 2 and len(shorter) >= _LONG_PART and shorter[1:-1] in longer


def miswritten(wanted: str, reading: Reading) -> list[Edit]:
    """The edits from a text's key that the recogniser is sure of, in a part of the line that is in plain view."""
    sure = []
    for edit in align(wanted, reading.key).edits:
        glyph = reading.letters[edit.second][1]
        if edit.kind == "delete":
            is_sure = _spacing(reading, edit.second) < _WIDE_GAP and reading.glyphs[glyph].confidence >= SURE
        else:
            other = wanted[edit.first] if edit.kind == "replace" else ""
            is_sure = _is_sure(reading, edit.second, other) and not _look_alike(other, reading.key[edit.second])
        if is_sure and not _is_hidden(reading, edit.second, edit.kind == "delete"):
            sure.append(edit)
    return sure


def is_broken_apart(word_text: str, reading: Reading) -> bool:
    """Whether a wide gap splits what should be one word. Evenly spread lettering is a style."""
    whole = [word for word in units(word_text, numerals=False) if word.isascii() and word.isalpha()]
    if len(reading.key) < 3 or not any(reading.key in word and 2 * len(reading.key) > len(word) for word in whole):
        return False
    return any(
        after - before > 1 and reading.glyphs[before + 1].text == " " and _spacing(reading, n) >= _WIDE_GAP
        for n, ((_, before), (_, after)) in enumerate(pairwise(reading.letters), 1)
    )


def same_colours(first: Reading, second: Reading) -> bool:
    """Whether two lines could be one sign in two shots, allowing for exposure."""
    ours, theirs = first.strip, second.strip
    matched = np.clip(theirs * (ours.mean() / max(1.0, theirs.mean())), 0, 255).astype(np.uint8)
    return max(_foreign(ours, _colours(matched)), _foreign(matched, _colours(ours))) < 0.3


def _is_redrawn(before: Reading, after: Reading, edit: Edit) -> bool:
    one, two = _cell(before, edit.first, edit.kind == "insert"), _cell(after, edit.second, edit.kind == "delete")
    if _is_hidden(before, edit.first, edit.kind == "insert", two):
        return False
    if _is_hidden(after, edit.second, edit.kind == "delete", one):
        return False
    may_be_covered = _margin_changed(before, one[1], after, two[1])
    if may_be_covered and (edit.kind != "replace" or _soft(two[0]).std() < _KEEPS_ITS_INK * _soft(one[0]).std()):
        return False
    if edit.kind != "replace":
        fuller, letter = (before, edit.first) if edit.kind == "delete" else (after, edit.second)
        lesser = after if fuller is before else before
        is_gone = _likeness(_cell(fuller, letter), two if fuller is before else one, lesser) < _PLAINLY_REDRAWN
        return is_gone and lesser.legible and _is_sure(fuller, letter, "")
    old, new = before.key[edit.first], after.key[edit.second]
    sure = [_is_sure(before, edit.first, new * (new != old)), _is_sure(after, edit.second, old * (new != old))]
    likeness = max(_likeness(one, two, after), _likeness(two, one, before))
    if all(sure) and old != new and not _look_alike(old, new):
        return likeness < (_PLAINLY_REDRAWN if may_be_covered else _REDRAWN)
    # Blur unsettles every character; a ruined one stands among others that still read well.
    pairs = ((before, edit.first), (after, edit.second))
    if may_be_covered or not any(sure) or not all(_others_are_sure(*pair) for pair in pairs):
        return False
    return (old != new and likeness < _PLAINLY_REDRAWN) or _alone_unlike(before, after, edit.first, likeness)


def _alone_unlike(before: Reading, after: Reading, letter: int, likeness: float) -> bool:
    """A single stroke shows only when the line's other characters match all but perfectly."""
    if likeness >= _A_STROKE or len(before.key) != len(after.key):
        return False
    others = [_likeness(_cell(before, n), _cell(after, n), after) for n in range(len(before.key)) if n != letter]
    return 1 - likeness > _STANDS_OUT * (1 - min(others))


def _is_sure(reading: Reading, letter: int, other: str) -> bool:
    glyph = reading.glyphs[reading.letters[letter][1]]

    def chance(wanted: str) -> float:
        options = {glyph.text: glyph.confidence, **glyph.rivals}
        return sum(p for text, p in options.items() if normalise(text, numerals=False) == wanted)

    return chance(reading.key[letter]) >= SURE and (not other or chance(other) < _RULED_OUT)


def _others_are_sure(reading: Reading, letter: int) -> bool:
    others = [reading.glyphs[glyph].confidence for n, (_, glyph) in enumerate(reading.letters) if n != letter]
    return len(others) >= 2 and float(np.mean(others)) >= SURE


def _look_alike(one: str, other: str) -> bool:
    return bool(one) and any(one in group and other in group for group in _LOOK_ALIKES.split())


def _centres(reading: Reading) -> list[float]:
    return [reading.glyphs[glyph].along * reading.strip.shape[1] for _, glyph in reading.letters]


def _spacing(reading: Reading, letter: int) -> float:
    """The step from the letter before to this one, against the line's other steps."""
    steps = np.diff(_centres(reading)).tolist()
    step = steps.pop(letter - 1)
    return float(step / max(1.0, median(steps))) if steps else 1.0


def _span(reading: Reading, letter: int, gap: bool) -> slice:
    """The columns of a letter, or of the gap before it."""
    centres, width = _centres(reading), reading.strip.shape[1]
    half = 0.55 * max(12.0, median(np.diff(centres).tolist()) if len(centres) > 1 else width)
    half = min(half, 0.55 * reading.strip.shape[0])
    centre = min(width - 1.0, (centres[letter - 1] + centres[letter]) / 2 if gap else centres[letter])
    return slice(max(0, round(centre - half)), min(width, round(centre + half)))


def _cell(reading: Reading, letter: int, gap: bool = False) -> tuple[Pixels, slice]:
    columns = _span(reading, letter, gap)
    return reading.strip[:, columns], columns


def _is_hidden(reading: Reading, letter: int, gap: bool, other: tuple[Pixels, slice] | None = None) -> bool:
    """Whatever stands in front of a sign brings colours that the rest of it lacks."""
    if not gap and reading.letters[letter][1] in reading.cut:
        return True
    cell, columns = _cell(reading, letter, gap)
    if other is not None:
        # Not the rest of the line, which the same thing may cover too; but a change of light alters that as well.
        rest = np.delete(reading.strip, columns, axis=1)
        if _foreign(cell, _colours(other[0])) < _COVERED_SHARE:
            return False
        if not rest.size or _foreign(rest, _colours(other[0])) < 0.6:
            return True
    reach = columns.stop - columns.start
    far = np.delete(reading.strip, slice(max(0, columns.start - reach // 2), columns.stop + reach // 2), axis=1)
    return not far.size or _foreign(cell, _colours(far)) >= _COVERED_SHARE


def _margin_changed(before: Reading, first: slice, after: Reading, second: slice) -> bool:
    """What covers a character also covers the ground above and below it, even if it is of the sign's own colours."""

    def shift(rows: slice) -> float:
        one, two = before.strip[rows].astype(np.float32), after.strip[rows].astype(np.float32)
        whole = np.median(two, axis=(0, 1)) - np.median(one, axis=(0, 1))
        here = np.median(two[:, second], axis=(0, 1)) - np.median(one[:, first], axis=(0, 1))
        return float(min(np.linalg.norm(here - whole), np.linalg.norm(here)))

    return min(shift(slice(1, 6)), shift(slice(-6, -1))) >= _MARGIN_SHIFT


def _colours(pixels: Pixels) -> NDArray[np.float32]:
    """The colours that it holds, coarsely."""
    bins = np.unique((pixels.reshape(-1, 3) >> 4).astype(np.int32) @ (256, 16, 1))
    return np.asarray(np.stack([bins >> 8, bins >> 4 & 15, bins & 15], axis=1) * 16 + 8, np.float32)


def _foreign(pixels: Pixels, colours: NDArray[np.float32]) -> float:
    sample = pixels[::2, ::2].reshape(-1, 3).astype(np.float32)
    squares = (sample**2).sum(axis=1)[:, np.newaxis] - 2 * sample @ colours.T + (colours**2).sum(axis=1)
    return float((squares.min(axis=1) > _FOREIGN_COLOUR**2).mean())


def _likeness(cell: tuple[Pixels, slice], there: tuple[Pixels, slice], other: Reading) -> float:
    """How well a character's picture is found at its place in the other line, at any of a few sizes."""
    columns = there[1]
    surround = cv2.copyMakeBorder(_soft(other.strip), 8, 8, 16, 16, cv2.BORDER_REPLICATE)
    near, shape = surround[:, columns.start : columns.stop + 32], _soft(cell[0])[4:-4]
    sized = (cv2.resize(shape, None, fx=scale, fy=scale) for scale in (0.85, 0.92, 1.0, 1.08, 1.17))
    fitting = [one for one in sized if one.shape[0] <= near.shape[0] and one.shape[1] <= near.shape[1]]
    return max((float(cv2.matchTemplate(near, one, cv2.TM_CCOEFF_NORMED).max()) for one in fitting), default=0.0)


def _soft(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.GaussianBlur(cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGB2GRAY), (0, 0), 0.8))
