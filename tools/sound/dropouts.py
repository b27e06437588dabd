"""Holes in the sound. A pause dies away into the room's tone; a dropout is cut, and takes the room with it."""

import numpy as np

from judge.records.result import Finding

from ..feeds.sound import STEP
from ..motion.runs import runs
from .track import INAUDIBLE_DB, Signal, Track, step

# Sizes in dB and seconds, set on the tuning clips and on synthetic voices, whose pauses are digital silence.
_DEAD_DB = -78.0
_DUCKED_DB = (-68.0, -58.0, -48.0)  # A hole may keep some hiss.
_UNDER_THE_QUIETEST = 18.0
_SHORTEST, _SHORTEST_DRY = 0.05, 0.1
_SHORTEST_AT_THE_END = 0.6  # Tracks often end a few frames before the picture.
_CODEC_SMEAR = 0.12  # AAC spreads an edge over a frame or two.
_CUT_DB = 14.0  # Within 20 ms; an echo takes ten times as long.
_AROUND = 5.0
_LEAST_BED = 0.2
_STANDS_OUT = 15.0
_HUSH_DB, _TAIL_OF_A_WORD = -64.0, 10.0
# How far below the programme the sound at a cut may lie, if there is a bed of ambience or music; if there is only
# speech; and if that speech goes dead in its other pauses too.
_EDGE_ON_BED, _EDGE_IN_SPEECH, _EDGE_IN_DRY_SPEECH = 48.0, 32.0, 5.0


def find_dropouts(track: Track) -> list[Finding]:
    holes: list[tuple[int, int]] = []
    taken = np.zeros(len(track.level), bool)
    for threshold in (_DEAD_DB, *_DUCKED_DB):
        is_dropout = _is_dead_dropout if threshold == _DEAD_DB else _is_ducked_dropout
        for first, stop in runs(track.level < threshold):
            if first and stop - first >= step(_SHORTEST) and not taken[first:stop].any():
                is_join = threshold == _DEAD_DB and _is_a_join(track, first, stop)
                found = not is_join and is_dropout(track, first, stop)
                taken[first:stop] = found or is_join
                holes += [_to_the_edges(track.level, first, stop)] * found
    return [
        Finding(
            kind="dropout",
            start=first * STEP,
            end=stop * STEP,
            size=(stop - first) * STEP,
            note=f"The sound cuts out from {first * STEP:.2f} to {stop * STEP:.2f} s.",
        )
        for first, stop in sorted(holes)
    ]


def _is_a_join(track: Track, first: int, stop: int) -> bool:
    """Sentences that were recorded apart: one ends trimmed, and the next begins from a hush."""
    level, others = track.level, _around(track, first, stop)
    resumes = level[stop : stop + step(_SHORTEST)]
    if not len(resumes) or not len(others) or resumes.max() > _HUSH_DB:
        return False
    return bool(_cut(level[:first][::-1]) < np.percentile(level[others], 95) - _TAIL_OF_A_WORD)


def _is_dead_dropout(track: Track, first: int, stop: int) -> bool:
    level, others = track.level, _around(track, first, stop)
    to_the_end = stop == len(level)
    if not len(others) or (to_the_end and stop - first < step(_SHORTEST_AT_THE_END)):
        return False
    programme = float(np.percentile(level[others], 95))
    falls_from, rises_to = _cut(level[:first][::-1]), _cut(level[stop:])
    quiet = level[others[track.background[others]]]
    dead = (level[others[others > step(_CODEC_SMEAR)]] < _DEAD_DB).sum() * STEP
    if (quiet > max(INAUDIBLE_DB, programme - _EDGE_ON_BED)).sum() * STEP >= max(_LEAST_BED, dead):
        return bool(falls_from > max(INAUDIBLE_DB, programme - _EDGE_ON_BED))
    if dead < _SHORTEST and not to_the_end:
        edges = (falls_from, rises_to)
        return bool(min(edges) > programme - _EDGE_ON_BED and max(edges) > programme - _EDGE_IN_SPEECH)
    # Dry speech goes dead in every pause, so this edge must stand out from the way in which its other phrases end.
    ends = [_cut(level[:at][::-1]) for at in others[1:][np.diff((level[others] < _DEAD_DB).astype(int)) > 0]]
    usual = np.percentile(np.maximum(ends, _DEAD_DB), 75) if ends else programme
    least = np.clip(usual + _STANDS_OUT, programme - _EDGE_IN_SPEECH, programme - _EDGE_IN_DRY_SPEECH)
    return bool(track.speaking[others].any() and stop - first >= step(_SHORTEST_DRY) and falls_from > least)


def _is_ducked_dropout(track: Track, first: int, stop: int) -> bool:
    level, others = track.level, _around(track, first, stop)
    if len(others) * STEP < 1:
        return False
    # With no other pause to compare it with, this one may be the room itself, unless it cuts into words.
    hears_the_room = track.background[others].sum() * STEP >= _LEAST_BED
    least_edge = INAUDIBLE_DB if hears_the_room else np.percentile(level[others], 95) - _TAIL_OF_A_WORD
    return bool(
        stop - first >= step(_SHORTEST_DRY)
        and np.median(level[first:stop]) < np.percentile(level[others], 2) - _UNDER_THE_QUIETEST
        and min(_cut(level[:first][::-1]), _cut(level[stop:])) > least_edge
    )


def _around(track: Track, first: int, stop: int) -> np.typing.NDArray[np.intp]:
    """The steps near a hole, without it and its edges."""
    near = np.arange(max(0, first - step(_AROUND)), min(len(track.level), stop + step(_AROUND)))
    return near[(near < first - step(_CODEC_SMEAR)) | (near >= stop + step(_CODEC_SMEAR))]


def _cut(outwards: Signal) -> float:
    """Going out from a hole, the level at the last abrupt edge; -inf if the sound fades instead."""
    near = np.concatenate([np.full(2, _DEAD_DB - _CUT_DB / 2), outwards[: step(_CODEC_SMEAR)]])
    steep = np.flatnonzero(near[2:] - near[:-2] >= _CUT_DB)
    return float(near[steep[-1] + 2]) if len(steep) else -np.inf


def _to_the_edges(level: Signal, first: int, stop: int) -> tuple[int, int]:
    def smear(outwards: Signal) -> int:
        near = outwards[: step(_CODEC_SMEAR)]
        return int((near >= np.median(near) - _CUT_DB).argmax()) if len(near) else 0

    return first - smear(level[:first][::-1]), stop + smear(level[stop:])
