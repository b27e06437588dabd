"""Ratings as people type them, on whatever scale, moved to the bands' 1 to 5."""

import re
import unicodedata
from collections.abc import Mapping
from math import ceil, floor

from judge.errors import BadInput
from judge.records.verdict import BEST_BAND

Scale = tuple[float, float]
"""The worst rating and the best."""

_NUMBER = r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,2})?"
# Such as "4", "4,5", "4/5", "4 - good", "4 (good)", "band 4", "4分" or "80%"; but not "3-4" or "3 or 4".
_RATING = re.compile(rf"'?(?:band\s*)?({_NUMBER})\s*(?:/\s*(?:5|7|10|100)|\D*)")


def parse_scale(text: str) -> Scale:
    found = re.fullmatch(r"\s*(-?\d{1,9}(?:\.\d+)?)\s*(?:\.\.|:|-|–|,|to)\s*(-?\d{1,9}(?:\.\d+)?)\s*", text)
    if not found or float(found[1]) == float(found[2]):
        raise BadInput(f"A scale is WORST..BEST, such as 0..10, or 10..0 if higher is worse; not {text[:40]!r}.")
    return float(found[1]), float(found[2])


def number_in(text: str, where: str) -> float:
    found = _RATING.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").casefold())
    if not found:
        raise BadInput(f"{where}: the rating {text[:40]!r} is not a number. Correct it, or leave the cell empty.")
    return float(found[1].replace(",", "."))


def on_bands(by_line: Mapping[int, float], scale: Scale | None, reverse: bool, name: str, question: str) -> list[float]:
    """No scale is guessed: the numbers cannot say where it ends, nor which end is the good one."""
    worst, best = scale or (1, BEST_BAND)
    low, high = sorted((worst, best))
    if reverse:
        worst, best = high, low
    for line, number in by_line.items():
        if not low <= number <= high:
            least, most = floor(min(by_line.values())), ceil(max(by_line.values()))
            raise BadInput(
                f"{name}, line {line}: {number:g} is outside the scale {low:g} to {high:g}. If it is no slip, give "
                f"the scale of {question[:80]} as WORST..BEST, such as --scale {least}..{most}, "
                f"or --scale {most}..{least} if higher is worse."
            )
    return [1 + (number - worst) * (BEST_BAND - 1) / (best - worst) for number in by_line.values()]
