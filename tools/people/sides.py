"""Two people who change sides of the frame at a cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from judge.evidence.bench import Bench
from judge.phrasing import capital
from judge.records.result import Finding, Gap

from .cast import Cast, Person
from .places import centre, in_words, relative
from .sightings import Sighting

_APART = 0.12  # Of the frame's width, for one person to be plainly left of another.
_NEAR_THE_CUT = 0.6


@dataclass(frozen=True)
class _Seen:
    take: int
    is_mirrored: bool
    """Against the first take of its run."""


def swapped_sides(bench: Bench, cast: Cast) -> Iterator[Finding | Gap]:
    """One mirrored shot breaks both of its cuts, so the fault lies with the fewer shots, not with each later one."""
    runs = list(_runs(bench, cast))
    found: dict[int, Finding] = {}
    for (a, b), run in runs:
        odd_way = 2 * sum(seen.is_mirrored for seen in run) <= len(run)
        sound = [seen.take for seen in run if seen.is_mirrored != odd_way]
        for odd in (seen.take for seen in run if seen.is_mirrored == odd_way):
            _, nearest = min((abs(take - odd), take) for take in sound)
            here, there = cast.takes[odd], cast.takes[nearest]
            note = (
                f"{capital(a.name)} and {b.name} are on each other's side of the frame in {in_words(bench, here)}, "
                f"against {in_words(bench, there)}."
            )
            found.setdefault(odd, Finding(**dict(here), kind="sides_swapped", note=note, against=there))
    yield from (found[take] for take in sorted(found))
    if not runs:
        yield Gap(cause="No two people are recognised on both sides of a cut.", kind="sides_swapped", absent=True)


def _runs(bench: Bench, cast: Cast) -> Iterator[tuple[tuple[Person, Person], list[_Seen]]]:
    """Where they stand as one take ends against where they stand as the next begins: walking across is no fault."""
    runs: dict[tuple[Person, Person], list[list[_Seen]]] = {}
    for number, following in pairwise(range(len(cast.takes))):
        if bench.stage == "drama" and cast.takes[number].file != cast.takes[following].file:
            continue
        before, after = _at_edge(cast, number, -1), _at_edge(cast, following, 0)
        for a, b in combinations([person for person in cast.people if person in before and person in after], 2):
            was, now = _across(before[a], -1) - _across(before[b], -1), _across(after[a], 0) - _across(after[b], 0)
            if min(abs(was), abs(now)) >= _APART:
                own = runs.setdefault((a, b), [])
                if not own or own[-1][-1].take != number:
                    own.append([_Seen(number, False)])
                own[-1].append(_Seen(following, own[-1][-1].is_mirrored != (was * now < 0)))
    return ((pair, run) for pair, own in runs.items() for run in own)


def _across(sighting: Sighting, end: int) -> float:
    frame = sighting.segment.box or sighting.reel.media.area
    return centre(relative(frame, sighting.reel.shown(sighting.rows[end])))[0]


def _at_edge(cast: Cast, number: int, end: int) -> dict[Person, Sighting]:
    edge = (cast.takes[number].start, cast.takes[number].end)[end] or 0
    faces = [s for s in cast.in_take.get(number, []) if s.prominent and s in cast.person_of and len(s.rows)]
    return {cast.person_of[s]: s for s in faces if abs(s.reel.time[s.rows[end]] - edge) <= _NEAR_THE_CUT}
