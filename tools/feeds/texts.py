"""Every line of text in a video, as spells (see `text.spell`). Boxes are in 0..1 of `frame.content()`.

The detector runs once or twice a second, and only if the picture has changed. In between, lines are followed by their
pixels, and the recogniser runs on those that look different.
"""

from collections import deque
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from judge.evidence.feed import Feed
from judge.media.frames import Every, Frame
from judge.media.pictures import Pixels
from judge.records.place import overlap

from ..networks.text_reader import Quad, text_reader
from ..text.captions import read_whole
from ..text.layout import share_inside, sits_like_caption
from ..text.reading import Reading, box_of, outlines, read_facing
from ..text.region import Region
from ..text.spell import Spell, write_spell

_SIDES = (640, 1280)  # Frames are read at their own size, within these.
TICK = 0.125
_SEARCH_PIXELS = 704 * 400  # Finds a 12-pixel subtitle in a 360p frame.
_MOST_LINES = 10
_SEARCH_SECONDS, _IDLE_SEARCH_SECONDS = 0.5, 1.0  # A subtitle can be as brief as half a second.
_IDLE_AFTER = 10.0  # Seconds without a subtitle.
_SKIPPED_KEPT = 8  # The latest frames between ticks, to place a change on its very frame.
_GLANCE_SIDE, _GLANCE_CHANGE = 160, 12  # Grey levels; re-encoding a still moves a pixel of that size by less.
# `Region.follow` gives 0.4 or more when an E loses a stroke, and under 0.15 for coding noise.
_ALTERED, _FAINTLY_ALTERED = 0.3, 0.15
_WORTH_FOLLOWING = 0.7  # Mean confidence: a short sign with one ruined character still has it.
_SAME_OUTLINE, _SAME_LINE = 0.85, 0.4  # Overlaps.
_SETTLED = 0.3  # Seconds.
_UNREADABLE_REST = 2.0  # Seconds before lettering that could not be read is tried again.


@dataclass(eq=False)
class _Line:
    region: Region
    spell: Spell
    read_at: float
    repeats: int = 0
    """Times in a row that altered pixels gave the same text, as they do for a subtitle over a moving picture."""

    @property
    def followed(self) -> bool:
        return self.region.reading.confidence >= _WORTH_FOLLOWING


class Texts(Feed):
    networks = (text_reader,)

    def start(self) -> None:
        self._reader = self.load(text_reader)
        self._pace = Every(TICK)
        self._side = int(np.clip(max(self.media.width, self.media.height), *_SIDES))
        self._skipped: deque[Frame] = deque(maxlen=_SKIPPED_KEPT)
        self._lines: list[_Line] = []
        self._earlier: deque[Frame] = deque(maxlen=round(_IDLE_SEARCH_SECONDS / TICK))
        self._searched_at = self._caption_seen_at = -np.inf
        self._glance: Pixels | None = None

    def add(self, frame: Frame) -> None:
        is_last = frame.time >= self.media.times[-1]
        if not self._pace.due(frame) and not is_last:
            self._skipped.append(frame)
            return
        rest = _SEARCH_SECONDS if frame.time - self._caption_seen_at < _IDLE_AFTER else _IDLE_SEARCH_SECONDS
        due = frame.time - self._searched_at >= (_SEARCH_SECONDS if is_last else rest) - TICK / 2
        upset = [self._follow(line, frame, due) for line in self._lines if line.followed]
        if any(upset) or (due and self._picture_changed(frame)):
            self._search(frame)
        if due or any(upset):
            self._searched_at = frame.time
        for line in self._lines:
            self._record(line, frame)
        self._earlier.append(frame)

    def finish(self) -> None:
        for line in self._lines:
            self._close(line.spell, self.media.duration)

    def _follow(self, line: _Line, frame: Frame, closely: bool) -> bool:
        """Whether a settled text now reads differently, so that its outline must be found afresh."""
        change = line.region.follow(frame.content(self._side))
        resting = line.repeats >= 2 and frame.time - line.read_at < 1.5 * TICK
        if change < (_FAINTLY_ALTERED if closely else _ALTERED) or resting:
            return False
        before = line.region.reading
        self._read_again(line, frame)
        same = line.region.reading.key == before.key
        line.repeats = line.repeats + 1 if same else 0
        return not same and before.legible and frame.time - line.spell.start >= _SETTLED

    def _read_again(self, line: _Line, frame: Frame, quad: Quad | None = None) -> None:
        """In a new outline, or in its own."""
        pixels, mirrored = frame.content(self._side), line.region.reading.mirrored
        if quad is None:
            region = Region(line.region.quad, read_facing(self._reader, pixels, line.region.quad, mirrored))
        else:
            region = Region(*read_whole(self._reader, pixels, quad, mirrored))
        line.region, line.read_at = region.remember(pixels), frame.time

    def _picture_changed(self, frame: Frame) -> bool:
        glance = frame.content(_GLANCE_SIDE)
        return self._glance is None or int(cv2.absdiff(glance, self._glance).max()) > _GLANCE_CHANGE

    def _search(self, frame: Frame) -> None:
        self._glance, pixels = frame.content(_GLANCE_SIDE), frame.content(self._side)
        unclaimed = {line: box_of(line.region.quad, pixels) for line in self._lines}
        whole = [box for line, box in unclaimed.items() if line.region.reading.legible and _holds(line)]
        for quad in outlines(self._reader, pixels, _SEARCH_PIXELS, _MOST_LINES):
            box = box_of(quad, pixels)
            line = max(unclaimed, key=lambda known: overlap(box, unclaimed[known]), default=None)
            if line and (shared := overlap(box, unclaimed[line])) >= _SAME_LINE:
                del unclaimed[line]
                self._refresh(line, frame, quad, shared)
            elif all(share_inside(box, known) < _SAME_OUTLINE for known in whole):
                region = Region(*read_whole(self._reader, pixels, quad)).remember(pixels)
                self._lines.append(_Line(region, self._open(region, frame), frame.time))
        for line in unclaimed:
            if not (line.region.reading.legible and _holds(line)):
                self._lines.remove(line)
                self._close(line.spell, self._since_last(frame))

    def _refresh(self, line: _Line, frame: Frame, quad: Quad, shared: float) -> None:
        if not line.followed and line.read_at < frame.time:
            rested = frame.time - line.read_at >= _UNREADABLE_REST
            change = line.region.follow(frame.content(self._side))
            if change >= (_ALTERED if rested else 3 * _ALTERED) or shared < 0.6:
                self._read_again(line, frame, quad)
        elif shared < _SAME_OUTLINE or not _holds(line):
            kept = line.region
            self._read_again(line, frame, quad)
            if kept.reading.legible and _is_more(kept.reading, line.region.reading):
                line.region = kept

    def _record(self, line: _Line, frame: Frame) -> None:
        reading, spell = line.region.reading, line.spell
        if reading.legible and sits_like_caption(reading):
            self._caption_seen_at = frame.time
        if not _holds(line):
            line.spell = self._open(line.region, frame)
            self._close(spell, max(spell.start, line.spell.start))
            return
        spell.last_box = box_of(line.region.quad, frame.content(self._side))
        if (not reading.cut, reading.confidence) > (not spell.reading.cut, spell.reading.confidence):
            spell.reading = reading

    def _open(self, region: Region, frame: Frame) -> Spell:
        """A legible line is followed backwards, to when it began to read like this."""
        start, back = self._since_last(frame), copy(region)
        if region.reading.legible and self._earlier:
            first = self._trace_back(back, reversed(self._earlier), frame.time)
            tick = max((earlier.time for earlier in self._earlier if earlier.time < first), default=first)
            between = [skipped for skipped in self._skipped if tick < skipped.time < first]
            start = self._trace_back(back, reversed(between), first) if between else (tick + first) / 2
        return Spell(
            region.reading, start, frame.time, box_of(back.quad, frame.content(self._side)), region.reading.box
        )

    def _trace_back(self, region: Region, frames: Iterable[Frame], first: float) -> float:
        for frame in frames:
            pixels, quad = frame.content(self._side), region.quad
            if region.follow(pixels) >= _FAINTLY_ALTERED:
                if not _alike(read_facing(self._reader, pixels, region.quad, region.reading.mirrored), region.reading):
                    region.quad = quad
                    break
                region.remember(pixels)
            first = frame.time
        return first

    def _close(self, spell: Spell, end: float) -> None:
        spell.end = end
        if spell.reading.key:
            write_spell(self.out, spell)

    def _since_last(self, frame: Frame) -> float:
        return (frame.time + self._earlier[-1].time) / 2 if self._earlier else 0.0


def _holds(line: _Line) -> bool:
    return _alike(line.region.reading, line.spell.reading)


def _alike(one: Reading, other: Reading) -> bool:
    return one.key == other.key and (one.form == other.form or sits_like_caption(one))


def _is_more(kept: Reading, new: Reading) -> bool:
    """The detector sometimes clips a line, or frames it worse than before."""
    is_part = new.key in kept.key and new.key != kept.key
    is_shakier = Levenshtein.distance(kept.key, new.key) == 1 and new.confidence < kept.confidence - 0.05
    return is_part or (is_shakier and len(new.key) <= len(kept.key))
