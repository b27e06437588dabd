"""Compares texts as a reader would, whatever their punctuation, spacing, case, width, numerals or Chinese script."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from .numerals import as_digits

_HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_UNSPACED = f"{_HAN}\u3040-\u30fa\u0e00-\u0e7f"  # With kana and Thai, which have no spaces either.
_UNIT = re.compile(rf"[{_UNSPACED}]|\d+(?:\.\d+)?|[^\W\d_{_UNSPACED}]+")
_CHINESE = re.compile(f"[{_HAN}]")
# OpenCC leaves these, as both forms exist in Simplified text; in dialogue they are the same word.
_VARIANTS = str.maketrans("著妳", "着你", "'’‘`")


def has_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))


def simplified(text: str) -> str:
    return str(_to_simplified().convert(text)) if has_chinese(text) else text


def units(text: str, *, numerals: bool = True) -> list[str]:
    """Chinese characters, other languages' words, and numbers in digits (unless `numerals` is off)."""
    return list(_units(text, numerals))


def normalise(text: str, *, numerals: bool = True) -> str:
    """The units with nothing between them: a key for equality and for `in`."""
    return "".join(_units(text, numerals))


def same_text(a: str, b: str) -> bool:
    return any(first == second for first, second in _forms(a, b))


def error_rate(expected: str, got: str) -> float:
    """Wrong, missing and added units over the expected ones: the character error rate for Chinese, and the word
    error rate for English. Words that are only joined or split differently are right. It can pass 1."""
    return min(_error_rate(_units(expected, numerals), _units(got, numerals)) for numerals in (True, False))


def _error_rate(wanted: tuple[str, ...], found: tuple[str, ...]) -> float:
    errors = 0
    for equal, run in groupby(Levenshtein.opcodes(wanted, found), lambda step: step.tag == "equal"):
        steps = list(run)
        ours, theirs = wanted[steps[0].src_start : steps[-1].src_end], found[steps[0].dest_start : steps[-1].dest_end]
        if not equal and "".join(ours) != "".join(theirs):
            errors += max(len(ours), len(theirs))
    return errors / max(1, len(wanted))


def character_error_rate(expected: str, got: str) -> float:
    """The same by letters, whatever the language. It can pass 1."""
    return min(Levenshtein.distance(wanted, found) / max(1, len(wanted)) for wanted, found in _forms(expected, got))


def similarity(a: str, b: str) -> float:
    """From 0, no letter in common, to 1, the same text."""
    return max(Levenshtein.normalized_similarity(first, second) for first, second in _forms(a, b))


def containment(part: str, whole: str) -> float:
    """From 0 to 1: how nearly `part` stands somewhere in `whole`."""
    return max(
        (fuzz.partial_ratio(short, long) if len(short) < len(long) else fuzz.ratio(short, long)) / 100
        for short, long in _forms(part, whole)
    )


def _forms(a: str, b: str) -> list[tuple[str, str]]:
    """Also with number words left alone, as they cannot be found in text that has lost its spaces."""
    return [(normalise(a, numerals=numerals), normalise(b, numerals=numerals)) for numerals in (True, False)]


@lru_cache(maxsize=4096)
def _units(text: str, numerals: bool) -> tuple[str, ...]:
    folded = simplified(unicodedata.normalize("NFKC", text).casefold()).translate(_VARIANTS)
    return tuple(_UNIT.findall(as_digits(folded) if numerals else folded))


@cache
def _to_simplified() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")
