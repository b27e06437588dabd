from bisect import bisect_right
from collections.abc import Sequence


def in_order(positions: Sequence[float]) -> set[int]:
    """The indices of a longest subsequence that never falls. The rest are what is out of place."""
    tails: list[int] = []
    before: list[int | None] = []
    for index, position in enumerate(positions):
        length = bisect_right(tails, position, key=positions.__getitem__)
        before.append(tails[length - 1] if length else None)
        tails[length : length + 1] = [index]
    kept, last = set(), tails[-1] if tails else None
    while last is not None:
        kept.add(last)
        last = before[last]
    return kept
