"""Where values fall on a plot. The templates draw the SVG."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from judge.analysis.agreement.report import Point

_GRID = 20  # Points within a twentieth of a band become one larger dot, so a plot holds a few thousand at most.


@dataclass(frozen=True)
class Dot:
    judge: float
    people: float
    count: int
    first: Point


def along(value: float, scale: tuple[float, float]) -> float:
    """From 0 to 100. An interval that runs past the scale stops at its end."""
    low, high = scale
    return round(100 * min(1.0, max(0.0, (value - low) / (high - low))), 2)


def dots(points: Iterable[Point]) -> list[Dot]:
    counts, firsts = Counter[tuple[int, int]](), dict[tuple[int, int], Point]()
    for point in points:
        cell = round(point.judge * _GRID), round(point.people * _GRID)
        counts[cell] += 1
        firsts.setdefault(cell, point)
    return [Dot(x / _GRID, y / _GRID, count, firsts[x, y]) for (x, y), count in counts.most_common()]
