"""Shares with their uncertainty."""

from collections.abc import Iterable
from math import sqrt

from judge.records.place import Record, Rounded

_Z = 1.96


class Rate(Record):
    count: int
    of: int
    share: Rounded | None
    interval: tuple[Rounded, Rounded] | None
    """Wilson's 95% interval, which stays honest at 0 and at 100%."""

    def __str__(self) -> str:
        if self.share is None or self.interval is None:
            return "–"
        return f"{self.count}/{self.of} ({self.interval[0]:.0%}–{self.interval[1]:.0%})"


def rate(outcomes: Iterable[bool]) -> Rate:
    results = list(outcomes)
    count, n = sum(results), len(results)
    if not n:
        return Rate(count=0, of=0, share=None, interval=None)
    centre = (count + _Z**2 / 2) / (n + _Z**2)
    reach = _Z * sqrt(count * (n - count) / n + _Z**2 / 4) / (n + _Z**2)
    return Rate(count=count, of=n, share=count / n, interval=(max(0.0, centre - reach), min(1.0, centre + reach)))
