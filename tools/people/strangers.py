"""Someone who stands in for another person from one shot to the next.

A new face after a cut is mostly just another character. It is a stand-in only when something says whose part it is:
the same camera set-up, the same clothes in the same set, the storyboard, the cast list, or the run of the shots.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from judge.evidence.bench import Bench
from judge.media.pictures import crop, resize
from judge.records.place import Box, overlap

from ..feeds.thumbnails import Thumbnails
from .cast import Cast, Person
from .likeness import Match
from .places import centre, relative
from .pose import TURNED
from .sightings import Sighting
from .wardrobe import Colours, lab, nearest_pair, outfits

DECAY = 0.9
"""What each shot in between takes off a difference: viewers forget. Ours; the paper gives no figure."""
_LEAST_DECAYED = 0.7
_CIRCUMSTANTIAL = 0.6  # Weight of a stand-in known only by the run of the shots.
_SIDE = 16
# Chosen by eye on the tuning clips, in CIELAB units: takes in one studio pass as one set, and other sets do not.
_SAME_CELL, _SAME_SET_UP = 12.0, 0.8
_SAME_CLOTHES, _SAME_PALETTE = 7.0, 4.0
_UNLIKE, _STANDS_OUT = 0.2, 0.45  # Chosen so that a blurred view of the right person is no stranger.
_UNLIKE_AFTER_A_STRAY_CUT = 0.3  # Where no cut was wanted, the shot has failed already, so less proof is asked for.


@dataclass(frozen=True)
class StandIn:
    stranger: Sighting
    original: Sighting
    person: Person
    """Whose part it is."""
    match: Match
    why: str
    weight: float
    """From 0 to 1; at 0 it is only a doubt."""


class Continuity:
    def __init__(self, bench: Bench, cast: Cast) -> None:
        self._bench, self._cast = bench, cast
        self._backdrop = cache(self._read_backdrop)
        self._outfits = cache(outfits)
        self._is_one_take = bench.stage == "shot" and bench.context.structure == "one_take"
        # Faces that are only glimpsed, or in the background, are nobody's continuity.
        self._leads = [
            p for p in cast.people if any(s.prominent and (s.is_large or self._is_one_take) for s in p.sightings)
        ]
        self._units = {person: {self.unit(s) for s in person.sightings} for person in self._leads}
        rows = bench.storyboard.rows if bench.storyboard and bench.stage in ("episode", "episode_keyframes") else []
        self._rows = rows if len(rows) == cast.takes[-1].shot else []

    def unit(self, sighting: Sighting) -> int:
        """What must agree with the others: a drama's episode, and otherwise a take."""
        return sighting.segment.file if self._bench.stage == "drama" else sighting.take

    def stand_ins(self) -> Iterator[StandIn]:
        # Of two people who are seen as often, the one who comes later is the odd one.
        ranked = sorted(self._leads, key=lambda p: (p.sheet is None, -len(self._units[p]), p.number))
        for rank, stranger in enumerate(ranked):
            units = self._units[stranger]
            if stranger.sheet or max(units) - min(units) >= len(units):  # Who comes back later has a part of their own.
                continue
            found = [each for person in ranked[:rank] if (each := self._stands_in(stranger, person))]
            if found:
                yield max(found, key=lambda each: each.weight)

    def _stands_in(self, stranger: Person, person: Person) -> StandIn | None:
        match = person.likeness.against(stranger.likeness)
        is_doubtful = match.verdict == "unsure" and person.likeness.kind == stranger.likeness.kind
        if self._units[stranger] & self._units[person]:
            return None
        if match.verdict != "other" and (not is_doubtful or match.is_likely):
            return None
        odd = next(s for s in stranger.sightings if s.prominent)
        nearest = sorted(person.sightings, key=lambda s: (abs(s.take - odd.take), s.take))[:4]
        for original in nearest:
            why, weight = self._evidence(odd, original, person)
            if why:
                between = abs(self.unit(odd) - self.unit(nearest[0])) - 1
                is_sure = match.verdict == "other" or _stands_out(odd, person, match)
                is_sure |= self._is_one_take and match.similarity < _UNLIKE_AFTER_A_STRAY_CUT
                weight *= max(_LEAST_DECAYED, DECAY**between) * is_sure
                return StandIn(odd, original, person, match, why, weight)
        return None

    def _evidence(self, odd: Sighting, original: Sighting, person: Person) -> tuple[str, float]:
        named = len(self._bench.context.characters)
        ours, theirs = self._named_in(odd), self._named_in(original)
        if ours and theirs:
            is_alone = self._company(odd) == self._company(original) and len(self._company(odd)) + 1 == len(ours)
            if ours != theirs or is_alone:
                return ("the storyboard gives both the same cast", 1) if ours == theirs else ("", 0)
        if named == len(self._leads):
            return "", 0
        if self._is_one_take:
            return "it was to be one take", 1
        answers = odd.turn * original.turn < 0 and min(abs(odd.turn), abs(original.turn)) >= TURNED
        if not answers and len(odd.rows) and len(original.rows):
            if self._is_same_set_up(odd, original):
                return "the set and the place in the frame are the same", 1
            if self._is_same_costume(odd, original):
                return "the clothes and the set are the same", 1
        if self._company(odd) != self._company(original):
            return "", 0
        if 0 < named < len(self._leads):
            return f"the cast has only {named}", _CIRCUMSTANTIAL if answers else 1
        return ("", 0) if answers or self._bench.stage == "shot" else self._by_the_run(odd, person)

    def _by_the_run(self, odd: Sighting, person: Person) -> tuple[str, float]:
        units, company = self._units[person], self._company(odd)
        if self._bench.stage == "drama":
            shared = any(self.unit(odd) in others and len(others) > 1 for others in self._units.values())
            return ("", 0) if shared else ("this episode has nobody from any other", _CIRCUMSTANTIAL)
        # Only when one person, or one group, holds the screen everywhere else.
        everywhere = set().union(*self._units.values()) - {self.unit(odd)}
        if units != everywhere or len(units) < 2:
            return "", 0
        is_plain = len(units) > 2 or bool(company) or self._bench.files[0].kind == "picture"
        return f"{person.name} is in every other one", _CIRCUMSTANTIAL * is_plain

    def _named_in(self, sighting: Sighting) -> set[str]:
        return set(self._rows[(sighting.segment.shot or 1) - 1].characters) if self._rows else set()

    def _company(self, sighting: Sighting) -> set[Person]:
        others = {self._cast.person_of.get(s) for s in self._cast.in_take[sighting.take] if s.prominent}
        return {person for person in self._leads if person in others} - {self._cast.person_of[sighting]}

    def _is_same_set_up(self, odd: Sighting, original: Sighting) -> bool:
        # The two moments that are nearest in time.
        ends = (0, -1) if odd.take > original.take else (-1, 0)
        (a, face_a, free_a), (b, face_b, free_b) = map(self._backdrop, (odd, original), ends, strict=True)
        free = free_a & free_b
        if overlap(face_a, face_b) < 0.25 or free.mean() < 0.15:
            return False
        return bool((np.linalg.norm(a - b, axis=1)[free] < _SAME_CELL).mean() >= _SAME_SET_UP and _is_lit(a[free]))

    def _is_same_costume(self, odd: Sighting, original: Sighting) -> bool:
        ours, theirs = self._outfits(odd), self._outfits(original)
        if not ours or not theirs or nearest_pair(ours, theirs)[0] > _SAME_CLOTHES:
            return False
        a, b = (self._backdrop(sighting, 0)[0] for sighting in (odd, original))
        apart = np.linalg.norm(a[:, None] - b, axis=2)
        return bool(max(np.quantile(apart.min(axis=n), 0.85) for n in (0, 1)) < _SAME_PALETTE)

    def _read_backdrop(self, sighting: Sighting, end: int) -> tuple[Colours, Box, np.typing.NDArray[np.bool_]]:
        """The frame's cells, the face's box in it, and which cells the person leaves free."""
        reel, row = sighting.reel, sighting.rows[end]
        frame = sighting.segment.box or reel.media.area
        if reel.media.kind == "picture":
            cells = resize(crop(reel.media.frame_at().rgb(512), frame), (_SIDE, _SIDE))
        else:
            thumbnails = self._bench.feed(Thumbnails, reel.media)
            cells = resize(thumbnails["colour"][np.searchsorted(thumbnails["time"], reel.time[row])], (_SIDE, _SIDE))
        face = relative(frame, reel.shown(row))
        xs, ys = np.meshgrid(*[(np.arange(_SIDE) + 0.5) / _SIDE] * 2)
        reach = np.where(ys > face[3] - 0.1, 2.0, 1.0) * (face[2] - face[0])
        is_free = (np.abs(xs - centre(face)[0]) > reach) | (ys < 1.5 * face[1] - 0.5 * face[3])
        return lab(cells.astype(np.float32)), face, is_free.ravel()


def _stands_out(odd: Sighting, person: Person, match: Match) -> bool:
    """A middling likeness is telling beside someone who is otherwise alike every time, in the same pose."""
    seen = person.sightings
    if len(seen) == 1 and len(seen[0].readable) > 1:
        seen = [seen[0].part(rows) for rows in np.array_split(seen[0].readable, 2)]
    own = [a.likeness.against(b.likeness).similarity for a, b in pairwise(seen)]
    like_pose = match.similarity < _UNLIKE and any(abs(s.turn - odd.turn) < TURNED for s in person.sightings)
    return (match.like_views or like_pose) and bool(own) and min(own) - match.similarity >= _STANDS_OUT


def _is_lit(cells: Colours) -> bool:
    """All dark sets are alike."""
    return bool(np.median(np.linalg.norm(cells, axis=1)) > _SAME_CELL)
