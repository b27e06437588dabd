"""Which of the words that were heard belong to which scripted line."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from judge.evidence.bench import Bench
from judge.items.item import Line

from .hearing import Word, text_of
from .pronunciation import misspoken, sounds

LINE_FIELDS = ("dialogue", "script", "storyboard")
_DIRECTION = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|【[^【】]*】|<[^<>]*>")
_RECOGNISABLE = 0.4  # With less of a line found, the matches are words that any sentence has.
_SPELT_OUT = 4  # Words that a number or a name can run to, beyond the script's count.
_FOUND_ELSEWHERE = 80


@dataclass(frozen=True)
class Reading:
    """A line, and the words [first, stop) that stand where it should."""

    text: str
    first: int
    stop: int


def scripted_lines(bench: Bench) -> list[Line]:
    """A whole script says nothing about which lines fall in one shot. Declare `reads=LINE_FIELDS`."""
    if bench.context.dialogue or bench.stage == "shot":
        return bench.context.dialogue
    in_rows = [line for row in bench.storyboard.rows for line in row.dialogue] if bench.storyboard else []
    return in_rows or (bench.script.lines if bench.script else [])


def to_be_spoken(line: Line) -> str:
    return " ".join(_DIRECTION.sub(" ", line.line).split())


def align(texts: list[str], words: list[Word]) -> list[Reading]:
    """One reading for each line; an empty one lies where the line was due."""
    heard = [(sound, n) for n, word in enumerate(words) for sound in sounds(word.text)]
    lines = dict(enumerate(map(sounds, texts)))
    matches = _match(lines, heard)
    # Once more without the lines that were not said, which take common words from their neighbours.
    lines = {n: line for n, line in lines.items() if len(matches[n]) >= max(1, _RECOGNISABLE * len(line))}
    spans = {n: (found[0], found[-1] + 1) for n, found in _match(lines, heard).items()}
    order = sorted(spans)
    for position, n in enumerate(order):
        low = spans[order[position - 1]][1] if position else 0
        high = spans[order[position + 1]][0] if position + 1 < len(order) else len(words)
        spans[n] = _widened(texts[n], words, spans[n], low, high)
    free = set(range(len(words))) - {index for span in spans.values() for index in range(*span)}
    in_order = dict(spans)
    for n in sorted(set(range(len(texts))) - spans.keys()):
        if span := _elsewhere(sounds(texts[n]), [entry for entry in heard if entry[1] in free]):
            spans[n] = span
            free -= set(range(*span))
    for n in sorted(set(range(len(texts))) - spans.keys()):
        low = max((stop for other, (_, stop) in in_order.items() if other < n), default=0)
        high = min((first for other, (first, _) in in_order.items() if other > n), default=len(words))
        first = stop = min((index for index in range(low, high) if index in free), default=low)
        while stop in free and stop < min(high, first + 2 * len(sounds(texts[n]))):
            stop += 1
        spans[n] = first, stop
        free -= set(range(first, stop))
    return [Reading(text, *spans[n]) for n, text in enumerate(texts)]


def _match(lines: dict[int, list[str]], heard: list[tuple[str, int]]) -> dict[int, list[int]]:
    """For each line, the words that are in the longest common subsequence."""
    wanted = [(sound, n) for n, line in lines.items() for sound in line]
    matches = defaultdict(list)
    for block in Indel.opcodes([sound for sound, _ in wanted], [sound for sound, _ in heard]).as_matching_blocks():
        for offset in range(block.size):
            matches[wanted[block.a + offset][1]].append(heard[block.b + offset][1])
    return matches


def _widened(text: str, words: list[Word], span: tuple[int, int], low: int, high: int) -> tuple[int, int]:
    """Moves each end to where the line fits best; on a tie it takes in words, as those stand for its own."""
    reach = len(sounds(text)) // 2 + _SPELT_OUT

    def misfit(candidate: tuple[int, int]) -> tuple[int, int]:
        return misspoken(text, text_of(words[slice(*candidate)]))[0], candidate[0] - candidate[1]

    first, stop = span
    starts = range(max(low, first - reach), max(low + 1, stop))
    first, stop = min(((start, max(start, stop)) for start in starts), key=misfit)
    return min(((first, end) for end in range(first, max(first, min(high, stop + reach)) + 1)), key=misfit)


def _elsewhere(line: list[str], heard: list[tuple[str, int]]) -> tuple[int, int] | None:
    """A line that was said out of turn."""
    if not line or len(heard) < len(line):
        return None
    found = fuzz.partial_ratio_alignment(line, [sound for sound, _ in heard], score_cutoff=_FOUND_ELSEWHERE)
    return (heard[found.dest_start][1], heard[found.dest_end - 1][1] + 1) if found else None
