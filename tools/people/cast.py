"""Gathers the sightings into people, and gives them the names of their character sheets."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain
from operator import add

import numpy as np

from judge.evidence.bench import Bench
from judge.records.place import Place

from ..feeds.portraits import SMALLEST_FACE, Portraits
from ..networks.detector import detector
from ..networks.picture_embedder import picture_embedder
from .changes import Change, split_at_changes, untangled
from .drawn import faceless_figure, go_by_heads, looks_drawn
from .likeness import Likeness, Match
from .sightings import Reel, Sighting, reel_of, sightings_in, takes

CAST_FEEDS = (Portraits,)
CAST_NETWORKS = (detector, picture_embedder)
"""Loaded for drawn characters only."""


@dataclass(eq=False)
class Sheet:
    name: str
    views: list[Sighting]
    """The largest first; none if no face was found on it."""

    def against(self, likeness: Likeness) -> Match:
        if not self.views:
            return Match(0.0, "unsure")
        together = reduce(add, (view.likeness for view in self.views))
        matches = [together.against(likeness), *(view.likeness.against(likeness) for view in self.views)]
        return max(matches, key=lambda match: (match.verdict == "same", match is matches[0], match.similarity))


@dataclass(eq=False)
class Person:
    likeness: Likeness
    sightings: list[Sighting] = field(default_factory=list)
    sheet: Sheet | None = None
    number: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name if self.sheet else f"person {self.number}"

    @property
    def subject(self) -> str | None:
        return self.sheet.name if self.sheet else None


@dataclass
class Cast:
    takes: list[Place]
    sightings: list[Sighting]
    """In order, readable or not."""
    people: list[Person]
    changes: list[Change]
    sheets: list[Sheet]
    drawn: bool

    def __post_init__(self) -> None:
        self.person_of = {sighting: person for person in self.people for sighting in person.sightings}
        self.in_take: dict[int, list[Sighting]] = defaultdict(list)
        for sighting in self.sightings:
            self.in_take[sighting.take].append(sighting)

    def why_nobody(self) -> tuple[str, bool]:
        """When there are no `people`: the cause, and whether there was nothing to measure."""
        if not self.sightings:
            return "No face was found.", True
        return f"The faces are too small (under {SMALLEST_FACE} px), hidden or turned away to be recognised.", False


def gather(bench: Bench) -> Cast:
    """Declare `CAST_FEEDS`, `CAST_NETWORKS`, `uses=("shots",)`, and `reads` with "characters" and "style"."""
    reels = [reel_of(bench, media) for media in bench.files]
    pictured = {who.name: [reel_of(bench, bench.reference(p)) for p in who.images] for who in bench.context.characters}
    sheet_reels = [reel for pictures in pictured.values() for reel in pictures]
    style = bench.context.style
    drawn = style == "animation" or (style is None and looks_drawn(reels + sheet_reels))
    for reel in reels + sheet_reels if drawn else ():
        go_by_heads(bench, reel)

    def seen(reel: Reel, take: Place, number: int) -> list[Sighting]:
        return sightings_in(reel, take, number) or (faceless_figure(bench, reel, take, number) if drawn else [])

    sheets = [
        Sheet(name, [view for reel in pictures for view in _views(seen(reel, Place(), 0))])
        for name, pictures in pictured.items()
        if pictures
    ]
    every_take, sightings, changes = takes(bench), [], []
    for number, take in enumerate(every_take):
        for sighting in chain.from_iterable(map(untangled, seen(reels[take.file], take, number))):
            parts, found = split_at_changes(sighting)
            sightings += parts
            changes += found
    return Cast(every_take, sightings, _people(sightings, changes, sheets), changes, sheets, drawn)


def _views(found: list[Sighting]) -> list[Sighting]:
    """A sheet's largest face, and its other views. A still used as a sheet may hold other people too."""
    readable = [view for view in found if view.likeness.total is not None]
    readable.sort(key=lambda view: -float(np.sum(view.reel.pixels[view.rows])))
    return [view for view in readable if view.likeness.against(readable[0].likeness).similarity >= 0.25]


def _people(sightings: list[Sighting], changes: list[Change], sheets: list[Sheet]) -> list[Person]:
    """The best-seen first, so that poor views join a person instead of founding one."""
    readable = [sighting for sighting in sightings if sighting.likeness.total is not None]
    unlike = {(change.before, change.after) for change in changes}
    people: list[Person] = []
    for sighting in sorted(readable, key=lambda s: (-int(s.reel.clear[s.rows].sum()), -len(s.rows))):
        matches = [(person.likeness.against(sighting.likeness), person) for person in people]
        alike = sorted((pair for pair in matches if pair[0].is_likely), key=lambda pair: -pair[0].similarity)
        for _, person in alike:
            if not any(
                s.is_beside(sighting) or (s, sighting) in unlike or (sighting, s) in unlike for s in person.sightings
            ):
                person.likeness += sighting.likeness
                person.sightings.append(sighting)
                break
        else:
            people.append(Person(sighting.likeness, [sighting]))
    order = {sighting: n for n, sighting in enumerate(sightings)}
    for person in people:
        person.sightings.sort(key=order.__getitem__)
        by_sheet = [(sheet.against(person.likeness), sheet) for sheet in sheets]
        named = [(match.similarity, sheet) for match, sheet in by_sheet if match.verdict == "same"]
        person.sheet = max(named, key=lambda pair: pair[0])[1] if named else None
    people.sort(key=lambda person: order[person.sightings[0]])
    for number, person in enumerate(people, 1):
        person.number = number
    return people
