"""A face that becomes another within one take. Thresholds were set on the tuning clips and swaps planted in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..feeds.faces import SECONDS_APART
from .likeness import SIDE_ON, Vectors, on_one_scale
from .sightings import LEAST_SAMPLES, Rows, Sighting

_STILL_ALIKE = 0.52  # Chosen so that a swap which keeps the hair and the jaw is still caught.
_STILL_ALIKE_IF_POOR = 0.33  # Chosen so that a small profile passing through steam is not accused.
_SUDDEN = 0.25  # How much less alike the two sides are than each is in itself. A turning head loses it by degrees.
_JERK = 0.22  # A turn this large between the two sides explains some loss of likeness.
_SWING = 0.25  # Face heights from one view to the next; chosen from a man who ducks at the edge of the frame.
_NEIGHBOURS = 0.8  # Seconds.
_LEAST_DRIFT_VIEWS = 3
_WARPED, _REGAINED, _STEADY = 0.55, 0.6, 0.7
_UNMOVED, _PLAIN, _LONGEST_VANISHING = 0.85, 0.87, 1.2  # Likeness, the finder's confidence, and seconds.
_LONGEST_WARP, _SHORTEST_WARP = 2.0, 0.24


@dataclass(frozen=True)
class Change:
    before: Sighting
    after: Sighting
    similarity: float
    gradual: bool = False


def untangled(sighting: Sighting) -> list[Sighting]:
    """Cut where the track hops from one person to another as they pass."""
    reel = sighting.reel
    hops = [
        row
        for before, row in pairwise(sighting.readable)
        if _similarities(sighting, before, row) < _STILL_ALIKE_IF_POOR and reel.is_crowded(row, sighting.rows)
    ]
    if not hops:
        return [sighting]
    pieces = np.split(sighting.rows, np.searchsorted(sighting.rows, hops))
    return [sighting.part(rows) for rows in pieces if len(rows) >= LEAST_SAMPLES]


def split_at_changes(sighting: Sighting) -> tuple[list[Sighting], list[Change]]:
    """The sighting in parts that each show one face, and each part whose face is not the first one's."""
    breaks = dict(_breaks(sighting))
    gradual = not breaks
    breaks = breaks or dict(_drift(sighting))
    if not breaks:
        return [sighting], []
    breaks = _with_departure(sighting, breaks)
    parts = [sighting.part(rows) for rows in np.split(sighting.rows, np.searchsorted(sighting.rows, list(breaks)))]
    changes, is_away = [], False
    for part, similarity in zip(parts[1:], breaks.values(), strict=True):
        is_away = not (is_away and part.likeness.against(parts[0].likeness).verdict == "same")
        changes += [Change(parts[0], part, similarity, gradual)] * is_away
    return parts, changes


def _with_departure(sighting: Sighting, breaks: dict[int, float]) -> dict[int, float]:
    """The first break may be the way back, from a face that came on too gently to be noticed."""
    first, rows = next(iter(breaks)), sighting.readable
    before, after = rows[rows < first], rows[rows >= first][:2]
    known = np.flatnonzero(_similarities(sighting, before, after).max(axis=1) >= _STILL_ALIKE)
    if len(known) < 2 or known[-1] >= len(before) - 2:
        return breaks
    return {int(before[known[-1] + 1]): breaks[first]} | breaks


def _similarities(sighting: Sighting, rows: Rows, others: Rows) -> Vectors:
    reel = sighting.reel
    return on_one_scale(reel.prints[reel.print_of[rows]] @ reel.prints[reel.print_of[others]].T, drawn=reel.drawn)


def _breaks(sighting: Sighting) -> Iterator[tuple[int, float]]:
    """The first row of each new face. Two views on each side, since one alone may be blurred or badly aligned."""
    reel, rows = sighting.reel, sighting.readable
    for n in range(2, len(rows) - 1):
        four = rows[n - 2 : n + 2]
        alike = _similarities(sighting, four, four)
        across, own = float(alike[:2, 2:].max()), float(min(alike[0, 1], alike[2, 3]))
        turned = abs(reel.turn[four[2]] - reel.turn[four[1]]) > _JERK
        is_plain = reel.clear[four].all() and not turned
        if across > (_STILL_ALIKE if is_plain else _STILL_ALIKE_IF_POOR) or own - across < _SUDDEN:
            continue
        # A poor view of a head in full swing says nothing. A splice moves it once, between the two sides.
        if not reel.clear[four].all() and reel.travel(four)[::2].max() > _SWING:
            continue
        is_seen = np.diff(reel.time[four]).max() <= _NEIGHBOURS
        if is_seen and not any(reel.is_crowded(row, sighting.rows) for row in four[1:3]):
            between = sighting.rows[(sighting.rows > four[1]) & (sighting.rows <= four[2])]
            yield _first_unlike(sighting, between, four[1:3]), across


def _first_unlike(sighting: Sighting, between: Rows, ends: Rows) -> int:
    """Faces too poor to judge by can still tell the time."""
    embedded = between[sighting.reel.print_of[between] >= 0]
    to_ends = _similarities(sighting, embedded, ends)
    return int(embedded[np.argmax(to_ends[:, 1] > to_ends[:, 0])])


def _drift(sighting: Sighting) -> Iterator[tuple[int, float]]:
    """A slow morph, or a swap while the head was turned away: clear full faces, in two lots that are strangers."""
    reel = sighting.reel
    rows = sighting.rows[reel.clear[sighting.rows] & (np.abs(reel.turn[sighting.rows]) < 0.2)]
    if len(rows) < 2 * _LEAST_DRIFT_VIEWS:
        return
    first = rows[:_LEAST_DRIFT_VIEWS]
    to_first = _similarities(sighting, rows, first).max(axis=1)
    lately = np.lib.stride_tricks.sliding_window_view(to_first, _LEAST_DRIFT_VIEWS).max(axis=1)
    worst = int(lately.argmin())
    match = sighting.part(rows[worst : worst + _LEAST_DRIFT_VIEWS]).likeness.against(sighting.part(first).likeness)
    way = sighting.rows[(sighting.rows >= rows[0]) & (sighting.rows <= rows[worst])]
    if match.verdict == "other" and not any(reel.is_crowded(row, sighting.rows) for row in way[::4]):
        yield int(rows[np.argmax(lately < _STILL_ALIKE)]), match.similarity


def warps(sighting: Sighting) -> Iterator[tuple[Rows, float]]:
    """Stretches in which a head that holds its pose loses its likeness, and then has it back."""
    reel = sighting.reel
    rows = sighting.rows[reel.print_of[sighting.rows] >= 0]
    done = -1
    for n, (before, following) in enumerate(pairwise(rows)):
        if before < done or not reel.clear[before] or _similarities(sighting, before, following) >= _WARPED:
            continue
        later = rows[n + 1 : np.searchsorted(reel.time[rows], reel.time[following] + _LONGEST_WARP)]
        alike = _similarities(sighting, later, before)
        # A head that moves meanwhile is less like itself afterwards, which matters little after a total loss.
        back = int(np.argmax(alike >= (_REGAINED if alike[:2].max() < _STILL_ALIKE_IF_POOR else _STEADY)))
        lost = later[:back][alike[:back] < _WARPED]
        if len(lost) < 2 or reel.time[lost[-1]] - reel.time[lost[0]] < _SHORTEST_WARP:
            continue
        holds_pose = np.abs(np.median(reel.turn[lost]) - reel.turn[before]) < _JERK / 2
        # A warp misleads the landmarks too, but no head turns and is back within one sample each way.
        holds_pose |= alike[back] >= _UNMOVED and _is_at_a_stroke(sighting, before, lost, later[back])
        is_telling = abs(reel.turn[before]) < SIDE_ON or np.median(alike[:back]) < _STILL_ALIKE_IF_POOR
        if holds_pose and is_telling and not reel.is_crowded(before, sighting.rows):
            done = later[back]
            yield lost, float(np.median(alike[:back]))


def _is_at_a_stroke(sighting: Sighting, before: int, lost: Rows, after: int) -> bool:
    time = sighting.reel.time
    return bool(max(time[lost[0]] - time[before], time[after] - time[lost[-1]]) < 1.5 * SECONDS_APART)


def vanishings(sightings: list[Sighting]) -> Iterator[tuple[Sighting, float, float]]:
    """When a clear face is suddenly no face, and then is just as it was. A hand or a turn takes it away by degrees."""
    for one, before, other, after in _gaps(sightings):
        reel, ends = one.reel, np.array([before, after])
        start, end = reel.time[ends].tolist()
        if not 3 * SECONDS_APART < end - start <= _LONGEST_VANISHING or reel.confidence[ends].min() < _PLAIN:
            continue
        earlier, later = one.readable[one.readable <= before][-1:], other.readable[other.readable >= after][:1]
        is_same = len(earlier) and len(later) and _similarities(one, earlier, later).item() >= _UNMOVED
        if is_same and reel.travel(ends).item() < _SWING:
            yield one.part(earlier), start + SECONDS_APART / 2, end - SECONDS_APART / 2


def _gaps(sightings: list[Sighting]) -> Iterator[tuple[Sighting, int, Sighting, int]]:
    """A row and the next, within a sighting and from its end to each that begins soon after."""
    ordered = sorted(sightings, key=lambda sighting: sighting.rows[0])
    starts = [sighting.reel.time[sighting.rows[0]] for sighting in ordered]
    for one in ordered:
        yield from ((one, before, one, after) for before, after in pairwise(one.rows.tolist()))
        end = one.reel.time[one.rows[-1]]
        for other in ordered[slice(*np.searchsorted(starts, (end, end + _LONGEST_VANISHING), "right"))]:
            yield one, int(one.rows[-1]), other, int(other.rows[0])
