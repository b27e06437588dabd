"""Which shot stages each beat. Likeness alone is weak evidence, so the lines around a beat say where to look."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from judge.items.story import Row, Script

from ..text_match import has_chinese, units
from .likeness import Embed, Matrix, Wording, by_meaning, by_words, telling_clauses
from .line_pairs import pair_lines
from .order import in_order
from .wording import actions

# Scores are meaning plus this share of common words. On the four tuning stories, a beat and its close paraphrase
# scored 0.85 or more, its loose or translated staging 0.5 to 0.8, and other shots mostly under 0.6.
_WORDS_WEIGHT = 0.4
_CERTAIN, _STRONG, _LIKELY, _PLAUSIBLE, _REMOTE = 0.9, 0.72, 0.57, 0.48, 0.35
_ABSENT_IN_TRANSLATION = 0.45
_CLEAR_LEAD = 0.15
"""By this much, a shot that is more like another beat is that beat's."""
# Entailment gave a beat's own shot over 0.9 three times in four, and other shots under 0.3.
_FOLLOWS, _DOES_NOT_FOLLOW = 0.6, 0.3
_LOOSELY, _LOOSELY_IF_SPARE = 0.5, 0.43
"""A shot with an action as like as this may be a loose staging, which entailment refuses."""
_MORE_THAN_A_REACTION, _WORDS_A_CHARACTER = 9, 0.6
_MOST_SHOTS_ASKED, _MOST_CLAUSES_ASKED = 3, 4
_FREE_REORDERING = 2
"""Passages by which an action may be shown before or after its line."""


Follows = Callable[[str, Sequence[str]], list[float]]


@dataclass(frozen=True)
class Staged:
    state: Literal["staged", "missing", "unsure"]
    row: int
    """The shot that stages it, or else where it belongs."""
    score: float
    is_moved: bool = False
    """Found far from its place, in a shot that nothing else explains."""


class Staging:
    def __init__(self, script: Script, rows: list[Row], embed: Embed, follows: Follows) -> None:
        """`follows` is slow, and is asked only about the beats that likeness leaves open."""
        self.script, self.rows, self._follows = script, rows, follows
        self.wording = Wording(
            [*script.characters, *(name for row in rows for name in row.characters if " " not in name)]
        )
        beats, shots = [self.wording.bare(beat) for beat in script.beats], [self.wording.of_row(row) for row in rows]
        self._scores: Matrix = np.zeros((0, len(rows)), np.float32)
        if beats:
            self._scores = by_meaning(beats, shots, embed) + _WORDS_WEIGHT * by_words(beats, shots)
            self._scores *= np.array([bool(shot) for shot in shots])
        self._is_translated = has_chinese("".join(beats)) != (sum(map(has_chinese, shots)) * 2 > len(shots))
        self._beat_at = [n for n, passage in enumerate(script.passages) if passage.kind == "beat"]
        line_at = [n for n, passage in enumerate(script.passages) if passage.kind == "line"]
        pairing = pair_lines(script.lines, rows)
        self._anchors = [
            (line_at[pair.scripted[0]], pairing.rows_of(pair)[0]) for pair in pairing.pairs if pair.is_alike
        ]
        self.beats = self._stage()

    def _windows(self) -> Iterator[range]:
        """For each beat, the shots from the line before it to the line after it."""
        kept = [self._anchors[n] for n in sorted(in_order([row for _, row in self._anchors]))]
        for at in self._beat_at:
            first = max((row for position, row in kept if position < at), default=0)
            last = min((row for position, row in kept if position > at), default=len(self.rows) - 1)
            yield range(first, last + 1)

    def _stage(self) -> list[Staged]:
        windows = list(self._windows())
        likest = {beat: self._by_likeness(beat, window) for beat, window in enumerate(windows)}
        found = {b: row for b, row in likest.items() if row is not None and self._holds(b, row, windows[b])}
        # A silent shot that no other beat explains, just where this one belongs, needs less likeness.
        spare = {n for n, row in enumerate(self.rows) if not row.dialogue} - set(found.values())
        offers = [
            (self._scores[beat, row], beat, row)
            for beat, window in enumerate(windows)
            for row in spare
            if row in window
        ]
        for score, beat, row in sorted(offers, reverse=True):
            if score >= _PLAUSIBLE and beat not in found and row in spare:
                found[beat] = row
                spare.remove(row)
        return [
            Staged("staged", found[beat], float(self._scores[beat, found[beat]]))
            if beat in found
            else self._unstaged(beat, window, spare, set(found.values()))
            for beat, window in enumerate(windows)
        ]

    def _lead_of_others(self, beat: int, row: int) -> float:
        return float(self._scores[:, row].max() - self._scores[beat, row])

    def _by_likeness(self, beat: int, window: range) -> int | None:
        scores = self._scores[beat]
        near, best = max(window, key=lambda row: scores[row]), int(scores.argmax())
        if scores[best] >= _CERTAIN and scores[best] - scores[near] > _CLEAR_LEAD:
            return best
        is_free = self._lead_of_others(beat, near) <= _CLEAR_LEAD
        if scores[near] >= _CERTAIN or (
            is_free and scores[near] >= (_LIKELY if scores[best] - scores[near] < 0.03 else _STRONG)
        ):
            return near
        # Each is the other's best by a clear margin, and the shot is in the right place.
        stands_out = np.sum(scores > scores[near] - _CLEAR_LEAD / 2) == 1 and not self._lead_of_others(beat, near)
        if scores[near] >= (_PLAUSIBLE if stands_out and not self._is_translated else _STRONG + _CLEAR_LEAD / 2):
            return near
        return best if scores[best] >= _STRONG and not self._lead_of_others(beat, best) else None

    def _holds(self, beat: int, row: int, window: range) -> bool:
        """Short sentences are alike by chance, so a shot that is out of place needs a second opinion."""
        return row in window or self._scores[beat, row] >= _CERTAIN or self._entailed(beat, row)[0] >= _FOLLOWS

    def _unstaged(self, beat: int, window: range, spare: set[int], taken: set[int]) -> Staged:
        scores = self._scores[beat]
        absent = _ABSENT_IN_TRANSLATION if self._is_translated else _LIKELY

        def might_be(row: int) -> bool:
            if row in spare or (not self.rows[row].dialogue and self._scores[:, row].max() < _STRONG):
                return bool(scores[row] >= _REMOTE)
            lead = self._lead_of_others(beat, row)
            return bool(
                scores[row] >= (_STRONG if lead > 2 * _CLEAR_LEAD else absent if lead else _ABSENT_IN_TRANSLATION)
            )

        open_rows = []
        for row in sorted(filter(might_be, window), key=lambda row: -scores[row])[:_MOST_SHOTS_ASKED]:
            whole, *clauses = self._entailed(beat, row)
            if whole >= _FOLLOWS:
                return Staged("staged", row, float(scores[row]))
            is_free = row in spare or self._lead_of_others(beat, row) <= _CLEAR_LEAD
            acts = row in spare or actions(self.wording.of_row(self.rows[row]))
            loosely = acts and scores[row] >= (_LOOSELY_IF_SPARE if row in spare else _LOOSELY)
            if whole >= _DOES_NOT_FOLLOW or (is_free and (loosely or np.mean(clauses) >= _DOES_NOT_FOLLOW)):
                open_rows.append(row)
        open_rows += [row for row in window if row not in taken and self._may_retell(beat, row)]
        if open_rows:
            return Staged("unsure", open_rows[0], float(scores[open_rows[0]]))
        moved = max(spare - set(window), key=lambda row: scores[row], default=None)
        if moved is not None and scores[moved] >= _PLAUSIBLE and not self._lead_of_others(beat, moved):
            whole = self._entailed(beat, moved)[0]
            if whole >= _FOLLOWS:
                return Staged("staged", moved, float(scores[moved]), is_moved=True)
            if whole >= _DOES_NOT_FOLLOW or scores[moved] >= _LIKELY:
                return Staged("unsure", moved, float(scores[moved]), is_moved=True)
        return Staged("missing", window[0], float(max(scores[row] for row in window)))

    def _may_retell(self, beat: int, row: int) -> bool:
        """Whether a speaking shot tells about as much as the beat: in rare words, the networks miss a retelling."""
        told, asked = (
            sum(_WORDS_A_CHARACTER if has_chinese(unit) else 1 for unit in units(text))
            for text in (self.wording.of_row(self.rows[row]), self.script.beats[beat])
        )
        return bool(self.rows[row].dialogue) and max(_MORE_THAN_A_REACTION, asked / 2) <= told <= 2 * asked

    def _entailed(self, beat: int, row: int) -> list[float]:
        """How likely the beat is to follow from the shot: as a whole, and then clause by clause."""
        text = self.wording.bare(self.script.beats[beat])
        return self._follows(self.wording.of_row(self.rows[row]), [text, *telling_clauses(text)[:_MOST_CLAUSES_ASKED]])

    def carries_on(self, row: int) -> bool:
        """Whether the shot may be a further part of a beat that is staged next to it."""
        return any(
            self._scores[beat, row] >= _STRONG or max(self._entailed(beat, row)) >= _DOES_NOT_FOLLOW
            for beat, staged in enumerate(self.beats)
            if abs(staged.row - row) <= 1 and self._scores[beat, row] >= _LIKELY
        )

    def positions(self) -> dict[int, int]:
        """Where in the script each shot is, for the shots that a line or an unmistakable beat ties down."""
        found = {
            staged.row: at
            for beat, (staged, at) in enumerate(zip(self.beats, self._beat_at, strict=True))
            if staged.state == "staged"
            and (staged.score >= _STRONG or staged.is_moved)
            and not self._lead_of_others(beat, staged.row)
            and np.ptp([beat, *np.flatnonzero(self._scores[:, staged.row] >= _STRONG)]) <= _FREE_REORDERING
        }
        return dict(sorted((found | {row: at for at, row in reversed(self._anchors)}).items()))

    def misplaced(self) -> list[tuple[int, int]]:
        """Each shot that is out of the script's order, with a shot that it is on the wrong side of."""
        placed = list(self.positions().items())
        kept = in_order([at for _, at in placed])
        found = []
        for n, (row, at) in enumerate(placed):
            crossed = [
                (abs(at - other_at), other)
                for other, other_at in (placed[k] for k in kept if n not in kept)
                if (row - other) * (at - other_at) < 0
                and (
                    abs(at - other_at) > _FREE_REORDERING
                    or self.script.passages[at].kind == self.script.passages[other_at].kind
                )
            ]
            found += [(row, min(crossed)[1])] if crossed else []
        return found
