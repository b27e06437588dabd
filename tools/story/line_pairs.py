"""Pairs a script's lines with a storyboard's. A line may be split over shots, or two may be run together."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz, process

from judge.items.item import Line
from judge.items.story import Row, Script, Storyboard

from ..text_match import has_chinese, normalise

MOST_PARTS = 1500
"""Lines, beats or shots compared at once. The work grows with the square; an episode has under a hundred."""

_LONGEST_RUN = 4
# Percent of letters in common. Unrelated lines of one script reach about 25 in Chinese and 50 in English.
_SAME_CHINESE_LINE, _SAME_LINE, _SAME_RUN = 45, 62, 85
_SHORTEST_HIDDEN_LINE = 5


@dataclass(frozen=True)
class Said:
    row: int
    line: Line


@dataclass(frozen=True)
class Pair:
    scripted: range
    said: range
    is_alike: bool = True
    """False when only their place pairs them."""


@dataclass(frozen=True)
class Pairing:
    said: list[Said]
    pairs: list[Pair]
    """In the script's order."""

    def rows_of(self, pair: Pair) -> list[int]:
        return [self.said[index].row for index in pair.said]


def cannot_compare(script: Script, board: Storyboard) -> str | None:
    if max(len(script.passages), len(board.rows), sum(len(row.dialogue) for row in board.rows)) > MOST_PARTS:
        return f"There are more than {MOST_PARTS} lines or shots. Judge one `episode` at a time."
    if len(script.episodes) > 1 and not board.episodes:
        pairing = pair_lines(script.lines, board.rows)
        episodes = [passage.episode for passage in script.passages if passage.kind == "line"]
        if not {script.episodes[0], script.episodes[-1]} <= {episodes[pair.scripted[0]] for pair in pairing.pairs}:
            return f"The script has {len(script.episodes)} episodes and the storyboard names none. Give `episode`."
    return None


def pair_lines(lines: list[Line], rows: list[Row]) -> Pairing:
    said = _said(lines, rows)
    wanted, found = [normalise(line.line) for line in lines], [normalise(one.line.line) for one in said]
    candidates = []
    shapes = [(1, size) for size in range(1, _LONGEST_RUN + 1)] + [(size, 1) for size in range(2, _LONGEST_RUN + 1)]
    for ours, theirs in shapes:
        left, right = _runs(wanted, ours), _runs(found, theirs)
        if not left or not right:
            continue
        scores = process.cdist(left, right, scorer=fuzz.ratio, score_cutoff=_SAME_CHINESE_LINE)
        for i, j in zip(*(axis.tolist() for axis in np.nonzero(scores)), strict=True):
            least = _SAME_RUN if ours + theirs > 2 else _SAME_CHINESE_LINE if has_chinese(left[i]) else _SAME_LINE
            if scores[i, j] >= least:
                candidates.append(
                    (
                        -round(float(scores[i, j])),
                        ours + theirs,
                        abs(i / len(wanted) - j / len(found)),
                        i,
                        j,
                        ours,
                        theirs,
                    )
                )
    pairs: list[Pair] = []
    used_lines: set[int] = set()
    used_said: set[int] = set()
    for *_, i, j, ours, theirs in sorted(candidates):
        pair = Pair(range(i, i + ours), range(j, j + theirs))
        if used_lines.isdisjoint(pair.scripted) and used_said.isdisjoint(pair.said):
            pairs.append(pair)
            used_lines.update(pair.scripted)
            used_said.update(pair.said)
    pairs = _repeats_in_order(sorted(pairs, key=lambda pair: pair.scripted[0]), wanted)
    return Pairing(
        said, sorted(pairs + _rewritten(pairs, len(lines), len(said), used_said), key=lambda p: p.scripted[0])
    )


def _said(lines: list[Line], rows: list[Row]) -> list[Said]:
    """With the script's lines that stand in a description without quotation marks."""
    listed = "".join(normalise(line.line) for row in rows for line in row.dialogue)
    keyed = [(normalise(line.line), line.line) for line in lines]
    hidden = [
        (key, text)
        for key, text in dict(keyed).items()
        if len(key) >= _SHORTEST_HIDDEN_LINE * (1 if has_chinese(key) else 3) and key not in listed
    ]
    said = []
    for index, row in enumerate(rows):
        text = normalise(f"{row.description} {row.prompt}")
        within = [Line(line=line) for key, line in hidden if key in text]
        said += [Said(index, line) for line in (*row.dialogue, *within)]
    return said


def _runs(texts: list[str], size: int) -> list[str]:
    return ["".join(texts[first : first + size]) for first in range(len(texts) - size + 1)]


def _repeats_in_order(pairs: list[Pair], wanted: list[str]) -> list[Pair]:
    """Of two lines that read the same, the first goes with the first."""
    spots: dict[tuple[str, ...], list[range]] = {}
    for pair in sorted(pairs, key=lambda pair: -pair.said[0]):
        spots.setdefault(tuple(wanted[i] for i in pair.scripted), []).append(pair.said)
    return [Pair(pair.scripted, spots[tuple(wanted[i] for i in pair.scripted)].pop()) for pair in pairs]


def _rewritten(pairs: list[Pair], lines: int, said: int, used: set[int]) -> list[Pair]:
    """Between two kept lines, as many strange lines as lost ones are those lines in other words."""
    edges = [Pair(range(-1, 0), range(-1, 0)), *pairs, Pair(range(lines, lines + 1), range(said, said + 1))]
    found = []
    for before, after in pairwise(edges) if pairs else ():
        lost, strange = range(before.scripted.stop, after.scripted.start), range(before.said.stop, after.said.start)
        if len(lost) == len(strange) and used.isdisjoint(strange):
            found += [
                Pair(range(i, i + 1), range(j, j + 1), is_alike=False) for i, j in zip(lost, strange, strict=True)
            ]
            used.update(strange)
    return found
