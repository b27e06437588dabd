"""How alike each beat and each shot are, in meaning and in words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log

import numpy as np
from numpy.typing import NDArray

from judge.items.reading.speech import sentences
from judge.items.story import Row

from ..text_match import has_chinese, simplified, units
from .wording import clauses, without_lines

Matrix = NDArray[np.float32]
Embed = Callable[[Sequence[str]], Matrix]

_MOST_PIECES = 40
_SMALL_WORD = re.compile(
    "an?|the|and|or|but|of|to|in|on|at|by|for|with|from|into|onto|over|under|up|down|out|off|as|is|are|was|were|be|its?"
    "|s?he|they|him|her|his|their|them|this|that|then|there|someone|s"
    "|[的了着在是一个他她它们把和与也就都上下里中地得有不人]"
)
_FILM_WORDS = re.compile(
    r"\b(?:the (?:camera|shot) (?:cuts to|holds)|(?:the \w+ (?:framing |view )?of )?picture \d+"
    r"|(?:a )?(?:static|tracking) shot"
    r"|cinematic(?: film still)?|live-action|\d+:\d+|\d+mm(?: lens)?|(?:extreme "
    r"|medium[ -])?(?:close-up|(?:wide|medium|close) shot)(?: of)?)\b"
    r"|[（(]?(?:大?特写|中?近景|中景|全景|远景)(?:镜头)?[）)：:]?|冷开场[：:]",
    re.IGNORECASE,
)


class Wording:
    """Takes out names and film jargon, which make any two sentences of one story look alike."""

    def __init__(self, cast: Sequence[str]) -> None:
        names = {
            part
            for name in cast[:200]
            for part in (name, *name.split())
            if len(part) > 1 and (has_chinese(part) or part[0].isupper())
        }
        patterns = [
            re.escape(name) if has_chinese(name) else rf"\b{re.escape(name)}\b"
            for name in sorted(names, key=lambda name: (-len(name), name))
        ]
        self._names = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)

    def bare(self, text: str) -> str:
        text = _FILM_WORDS.sub("", text)
        text = self._names.sub("他" if has_chinese(text) else "someone", text)
        return simplified(text).strip(" ,:，：").lstrip(".。 ")

    def of_row(self, row: Row) -> str:
        seen = (without_lines(text, row) for text in (row.description, row.prompt, row.still))
        return "\n".join(filter(None, map(self.bare, seen)))


def pieces(text: str) -> list[str]:
    """The whole, its sentences and its clauses: a beat may be any of these in a shot."""
    parts = [text, *sentences(text), *telling_clauses(text)]
    return list(dict.fromkeys(parts))[:_MOST_PIECES]


def telling_clauses(text: str) -> list[str]:
    return [clause for clause in clauses(text) if len(units(clause)) >= (4 if has_chinese(clause) else 3)] or [text]


def by_meaning(texts: list[str], others: list[str], embed: Embed) -> Matrix:
    """texts x others, near 1 for a translation and 0.2 for strangers: the whole text's best cosine with a piece of
    the other, averaged with that of its clauses."""
    asked = [[text, *telling_clauses(text)[:_MOST_PIECES]] for text in texts]
    offered = [pieces(other) for other in others]
    flat = [piece for group in offered for piece in group]
    vectors = embed(flat + [piece for group in asked for piece in group])
    starts = np.cumsum([0, *map(len, offered)])[:-1]
    rows = []
    for first, end in pairwise(np.cumsum([len(flat), *map(len, asked)])):
        best = np.maximum.reduceat(vectors[first:end] @ vectors[: len(flat)].T, starts, axis=1)
        rows.append((best[0] + best[1:].mean(0)) / 2)
    return np.stack(rows)


def by_words(texts: list[str], others: list[str]) -> Matrix:
    """texts x others: the share of each text's words in the other, the rare ones weighing most."""
    ours, theirs = [_words(text) for text in texts], [_words(other) for other in others]
    spread = Counter(word for words in theirs for word in words)
    shares = np.zeros((len(texts), len(others)), np.float32)
    for n, words in enumerate(ours):
        weights = {word: log(1 + len(others) / max(1, spread[word])) for word in words}
        shares[n] = [sum(weights[word] for word in words & other) / (sum(weights.values()) or 1) for other in theirs]
    return shares


def _words(text: str) -> set[str]:
    """Chinese characters, and the stems of other words."""
    return {
        re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word)
        for word in units(text, numerals=False)
        if not _SMALL_WORD.fullmatch(word)
    }
