"""Durations as typed: 3, 3s, 3秒, 1分30秒, 0:03, 00:00-00:03."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from judge.items.reading.numbering import in_digits

_AMOUNT = r"(?:\d(?:\.\d{1,17})?e\+?\d{1,2}|\d{1,7}(?:[.,]\d{1,17})?|\.\d{1,3})"
_UNITS = {
    0.001: "毫秒|ms",
    60.0: "分钟?|minutes?|mins?|m|'(?!')|′(?!′)",
    1.0: "秒钟?|seconds?|secs?|s|\"|''|′′|”",
}
_PART = re.compile(rf"({_AMOUNT})(?:{'|'.join(f'({names})' for names in _UNITS.values())})?\.?")
_HEDGES = re.compile(r"^(?:大?约|about|approx\.?|ca?\.|[~≈])|左右$|[()\[\]【】]")
_TIMECODE_FPS = 25  # Unknown; at 24 or 30 the error is under a fifth of a second.


@dataclass(frozen=True)
class Timing:
    first: float
    second: float | None = None
    """The other end of a range."""
    is_clock: bool = False


def timing(text: str, unit: float = 1.0) -> Timing | None:
    """None if it is no time. `unit` is the seconds that a bare number stands for."""
    if len(text) > 60:
        return None
    typed = re.sub(r"\s", "", in_digits(unicodedata.normalize("NFKC", text).lower()))
    if both := re.fullmatch(r"([^()]+)\(([^()]+)\)", typed):  # 00:03-00:07 (4s)
        return timing(both[1], unit) or timing(both[2], unit)
    typed = _HEDGES.sub("", typed).replace("秒半", ".5秒").replace("半秒", "0.5秒")
    ends = [_seconds(end, unit) for end in re.split(r"-->|->|--|[-–—~〜→至到]|to", typed)]
    known = [end for end in ends if end is not None]
    if len(known) != len(ends) or len(known) > 2:
        return None
    return Timing(known[0], known[1] if len(known) > 1 else None, ":" in typed)


def lengths(timings: list[Timing | None]) -> list[float | None]:
    """Ranges that follow on from each other are spans of the timeline; a lone 3-5s is an estimate."""
    ranges = [found for found in timings if found and found.second is not None]
    chained = sum(not b.first or 0 <= b.first - (a.second or 0) <= 1 for a, b in pairwise(ranges))
    on_timeline = len(ranges) > 1 and (chained == len(ranges) - 1 > 1 or any(not found.first for found in ranges))

    def length(found: Timing) -> float:
        if found.second is None:
            return found.first
        if on_timeline or found.is_clock or not found.first:
            return round(found.second - found.first, 3)
        return (found.first + found.second) / 2

    return [length(found) if found else None for found in timings]


def _seconds(text: str, unit: float) -> float | None:
    if text.count(":") == 3 and (code := re.fullmatch(r"(\d+):(\d+):(\d+):(\d+)", text)):
        return int(code[1]) * 3600 + int(code[2]) * 60 + int(code[3]) + int(code[4]) / _TIMECODE_FPS
    if clock := re.fullmatch(r"(?:(\d{1,2}):)?(\d{1,3}):(\d{1,2}(?:[.,]\d{1,6})?)[s秒]?", text):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", "."))
    parts = list(_PART.finditer(text))
    if not parts or "".join(part[0] for part in parts) != text:
        return None
    scales = [next((s for s, named in zip(_UNITS, part.groups()[1:], strict=True) if named), None) for part in parts]
    if None in scales[:-1]:
        return None
    bare = unit if len(parts) == 1 else 1.0
    return sum(float(part[1].replace(",", ".")) * (scale or bare) for part, scale in zip(parts, scales, strict=True))
