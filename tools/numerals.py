"""Rewrites English and Chinese number words as digits, so that a number compares equal however it is written."""

import re
from decimal import Decimal

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {word: n for n, word in enumerate(_BELOW_TWENTY.split())}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_RANKS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_WORD = rf"(?:{'|'.join([*_VALUES, *_SCALES])})\b"
_RANK = rf"(?:{'|'.join(_RANKS)})\b"
_AND = r"(?:(?<=hundred)|(?<=thousand)) and "
_ENGLISH = re.compile(
    rf"\b(?:a (?=hundred|thousand|[mb]illion))?{_WORD}(?:(?:{_AND}|[ -](?:oh )?){_WORD})*"
    rf"(?:(?<=ty)[ -]{_RANK})?|\b{_RANK}"
)
_SCALED = re.compile(r"(?<![\d.])(\d{1,12}(?:\.\d{1,6})?) ?(hundred|thousand|million|billion|[千万亿])")
_CHINESE_SCALES = {"千": 10**3, "万": 10**4, "亿": 10**8}
_CHINESE = re.compile("[零〇一幺二两三四五六七八九十][零〇一幺二两三四五六七八九十百千万亿]{0,24}")
_AMOUNT = r"(\d[\d.]{0,24})"
_SIGNS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<=\d)(?:点| point )(?=\d)", "."),
        (r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\d):00\b| oclock\b", ""),
        (r"(?<=\d):(?=\d\d\b)", ""),
        (rf"百分之{_AMOUNT}", r"\1%"),
        (r"(?<=\d) ?%|\bper cent\b", " percent "),
        (rf"\${_AMOUNT}", r"\1 dollars "),
        (rf"¥{_AMOUNT}", r"\1元"),
    )
]


def as_digits(text: str) -> str:
    """`text` is in lower case, Simplified, and without apostrophes."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", " ".join(text.split()))
    text = _SCALED.sub(lambda found: f"{int(Decimal(found[1]) * (_SCALES | _CHINESE_SCALES)[found[2]])}", text)
    text = _CHINESE.sub(
        lambda found: _from_chinese(found[0]), _ENGLISH.sub(lambda found: _from_english(found[0]), text)
    )
    for sign, words in _SIGNS:
        text = sign.sub(words, text)
    return text


def _from_english(phrase: str) -> str:
    """Numbers that follow one another are joined, as years, times and room numbers are said: "nineteen ninety"."""
    said, total, group, room = "", 0, 0, None  # `room` bounds what may still be added to this number.
    for word in re.split("[ -]", phrase):
        if word in _SCALES:
            room, group = _SCALES[word], (group or 1) * _SCALES[word]
            total, group = (total, group) if word == "hundred" else (total + group, 0)
        elif word not in ("a", "and"):
            value = (_VALUES | _RANKS | {"oh": 0})[word]
            if room is not None and not 0 < value < room:
                said, total, group = f"{said}{total + group}", 0, 0
            group, room = group + value, 10 if value >= 20 else 0
    return f"{said}{total + group}"


def _from_chinese(phrase: str) -> str:
    from cn2an import cn2an

    digits = "零一二三四五六七八九"
    plain = phrase.translate(str.maketrans("〇幺两", "零一二"))
    if set(plain) <= set(digits):
        return plain.translate(str.maketrans(digits, "0123456789"))
    try:
        return str(int(cn2an(plain, "smart")))
    except ValueError, KeyError:
        return phrase  # An idiom, not a number.
