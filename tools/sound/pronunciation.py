"""Compares texts by how they sound: which of two homophones the recogniser wrote is not the speaker's fault."""

import re
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from ..text_match import has_chinese, units

# Tones, and the pairs that many native speakers merge.
_MANDARIN = [(r"^([zcs])h", r"\1"), (r"ng$", "n"), (r"^n", "l")]
_ENGLISH = [
    ("ph", "f"), ("wh", "w"), ("^kn|^gn", "n"), ("^wr", "r"), ("(?<=.)gh", ""), ("c(?=[eiy])|z", "s"), ("ck?|q", "k"),
    ("(?<=..)e$", ""), ("(?<=.)[aeiouy]+", "a"), (r"(.)\1", r"\1"),
]  # fmt: skip
_SHORT_FORMS = {
    "gonna": "going to", "wanna": "want to", "gotta": "got to", "ok": "okay", "mr": "mister", "mrs": "missus",
    "dr": "doctor", "im": "i am", "youre": "you are", "theyre": "they are", "dont": "do not", "didnt": "did not",
    "doesnt": "does not", "isnt": "is not", "wont": "will not", "cant": "can not", "cannot": "can not",
    "ive": "i have", "youll": "you will", "thats": "that is", "theres": "there is", "whats": "what is",
}  # fmt: skip
# Recognisers leave these out, and writers spell them as they like.
_FILLERS = {"uh", "um", "er", "ah", "oh", "hmm", "mm", *"啊呀呃嗯哦噢唉哎诶儿"}
_SOUNDS_ALIKE = 0.72  # One letter in four may differ: "lin" and "len", but not "bus" and "boat".


def sounds(text: str, *, numerals: bool = False) -> list[str]:
    """A rough spelling of each word's or character's sound."""
    full = (word for unit in units(text, numerals=numerals) for word in _SHORT_FORMS.get(unit, unit).split())
    return [_sound(unit) for unit in full if unit not in _FILLERS]


def misspoken(expected: str, got: str) -> tuple[int, int]:
    """How many words or characters sound wrong, are missing or are added; and how many were expected."""
    errors = min(_errors(sounds(expected, numerals=digits), sounds(got, numerals=digits)) for digits in (True, False))
    return errors, len(sounds(expected))


def _errors(wanted: list[str], found: list[str]) -> int:
    errors = 0
    for equal, run in groupby(Levenshtein.opcodes(wanted, found), lambda step: step.tag == "equal"):
        steps = list(run)
        ours, theirs = wanted[steps[0].src_start : steps[-1].src_end], found[steps[0].dest_start : steps[-1].dest_end]
        if equal or _alike("".join(ours), "".join(theirs)):
            continue
        if len(ours) == len(theirs):
            errors += sum(not _alike(a, b) for a, b in zip(ours, theirs, strict=True))
        else:
            errors += max(len(ours), len(theirs))
    return errors


def _alike(a: str, b: str) -> bool:
    if re.search(r"\d", a) and re.search(r"\d", b):
        return a == b
    return Levenshtein.normalized_similarity(a, b) >= _SOUNDS_ALIKE


@lru_cache(maxsize=8192)
def _sound(unit: str) -> str:
    rules = [] if unit[0].isdigit() else _ENGLISH
    if has_chinese(unit):
        from pypinyin import lazy_pinyin

        unit, rules = lazy_pinyin(unit)[0], _MANDARIN
    for pattern, written in rules:
        unit = re.sub(pattern, written, unit)
    return unit
