"""Finds letterbox and pillarbox bars, so that they move no measurement."""

from collections.abc import Iterable

import numpy as np

from judge.media.pictures import Pixels
from judge.records.place import WHOLE, Box

_BLACK = 6  # Mean level of a bar's row; encoders leave it within 2 of zero.
_RINGING = 40  # Brightest pixel that compression puts in a bar beside the picture's edge.
_THINNEST = 0.015
_THICKEST = 0.4  # 9:16 inside 16:9 leaves bars of 0.34.
_UNEVEN = 0.02


def without_bars(greys: Iterable[Pixels]) -> Box:
    """Bars come in equal pairs and are black in every sample; a dark scene is seldom both."""
    rows, columns = _THICKEST, _THICKEST
    seen_picture = False
    for grey in greys:
        if grey.max() <= _RINGING:  # A fade to black says nothing.
            continue
        seen_picture = True
        rows, columns = min(rows, _bar(grey)), min(columns, _bar(grey.T))
        if not rows and not columns:
            break
    return (columns, rows, 1 - columns, 1 - rows) if seen_picture else WHOLE


def rules_out_bars(grey: Pixels) -> bool:
    return bool(grey.max() > _RINGING) and without_bars([grey]) == WHOLE


def _bar(grey: Pixels) -> float:
    lit = np.flatnonzero((grey.mean(axis=1) > _BLACK) | (grey.max(axis=1) > _RINGING))
    before, after = lit[0] / len(grey), (len(grey) - 1 - lit[-1]) / len(grey)
    is_pair = abs(before - after) <= _UNEVEN and _THINNEST <= min(before, after) <= _THICKEST
    # A bar ends at an edge across the picture; a subject on black widens by degrees.
    has_edges = is_pair and all((grey[row] > _BLACK).mean() > 0.3 for row in (min(lit[0] + 2, lit[-1]), lit[-1] - 2))
    return float(max(before, after)) if has_edges else 0.0
