"""The rhythm of an edit. The limits are editors' rules of thumb for short drama, whose shots run 2 to 5 s."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from judge.records.result import Finding

from .runs import runs

_FLASH = 0.3  # Seconds: too brief to read as a picture.
_HURRIED, _LEAST_HURRIED = 0.8, 5  # Time to see a face but not its reaction; a few in a row are an accent.
_LONG = 8.0
_LEAST_ALIKE, _ALIKE = 6, 0.06  # Shots in a row, and the spread of their lengths over the mean.
_FEWEST_BLENDS, _MOSTLY = 4, 0.5

KINDS = ("flash_shot", "choppy", "dragging", "metronomic", "black_gap", "soft_joins")


def find_pacing(file: int, edit: dict[str, Any]) -> Iterator[Finding]:
    lengths = np.array(edit["lengths"])
    edges = np.r_[0, np.cumsum(lengths)].tolist()

    def finding(kind: str, start: float, end: float, size: float, words: str) -> Finding:
        return Finding(
            kind=kind, file=file, start=start, end=end, size=size, note=f"From {start:.2f} to {end:.2f} s {words}."
        )

    for first, stop in runs(lengths < _HURRIED):
        if stop - first >= _LEAST_HURRIED:
            words = f"{stop - first} shots in a row last under {_HURRIED} s each"
            yield finding("choppy", edges[first], edges[stop], stop - first, words)
            continue
        for shot in (shot for shot in range(first, stop) if lengths[shot] < _FLASH and len(lengths) > 1):
            yield finding("flash_shot", edges[shot], edges[shot + 1], 1, "a shot flashes by, too briefly to be read")
    # One long take is a choice; it is the share of them that makes an episode drag.
    if lengths[lengths > _LONG].sum() > _MOSTLY * lengths.sum():
        for first, stop in runs(lengths > _LONG):
            mean = float(lengths[first:stop].mean())
            yield finding("dragging", edges[first], edges[stop], mean, f"shots run {mean:.1f} s without a cut")
    for first, stop in _alike(lengths):
        words = f"{stop - first} shots in a row last {lengths[first]:.1f} s each, whatever is in them"
        yield finding("metronomic", edges[first], edges[stop], stop - first, words)
    for start, end in edit["blanks"]:
        yield finding("black_gap", start, end, end - start, "the picture drops out, with no fade")
    dissolves = edit["dissolves"]
    if len(dissolves) >= _FEWEST_BLENDS and (share := len(dissolves) / len(edit["cuts"])) > _MOSTLY:
        words = f"{len(dissolves)} of {len(edit['cuts'])} joins are dissolves"
        yield finding("soft_joins", dissolves[0][0], dissolves[-1][1], share, words)


def _alike(lengths: np.ndarray[Any, Any]) -> Iterator[tuple[int, int]]:
    same = [abs(a - b) <= _ALIKE * max(a, b) and a >= _HURRIED for a, b in pairwise(lengths)]
    for first, stop in runs(same):
        row = lengths[first : stop + 1]
        if len(row) >= _LEAST_ALIKE and row.std() <= _ALIKE * row.mean():
            yield first, stop + 1
