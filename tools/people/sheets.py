"""Faces against the character sheets."""

from collections.abc import Iterator

from judge.evidence.bench import Bench
from judge.records.result import Finding, Gap

from .cast import Cast, Person, Sheet
from .likeness import SAME
from .places import in_words
from .sightings import Sighting


def expected_in(bench: Bench, cast: Cast, sighting: Sighting) -> list[str]:
    """The characters who may be there: its storyboard row's, or else all."""
    names = [who.name for who in bench.context.characters]
    rows = bench.storyboard.rows if bench.storyboard and bench.stage in ("episode", "episode_keyframes") else []
    if len(rows) == cast.takes[-1].shot and (listed := rows[(sighting.segment.shot or 1) - 1].characters):
        return listed if set(listed) & set(names) else names
    return names


def mismatches(bench: Bench, cast: Cast) -> Iterator[Finding | Gap]:
    """A face in the foreground that is nobody's, while a character who has a sheet is missing from the take."""
    charged: set[str] = set()
    for sightings in cast.in_take.values():
        faces = {cast.person_of[s]: s for s in reversed(sightings) if s.prominent and s in cast.person_of}
        expected = expected_in(bench, cast, sightings[0])
        unnamed = {person: s for person, s in faces.items() if not person.sheet or person.sheet.name not in expected}
        spare = len(set(expected) - {sheet.name for sheet in cast.sheets if sheet.views})
        for person, sighting in list(unnamed.items())[: max(0, len(unnamed) - spare)]:
            present = {cast.person_of[s].sheet for s in sightings if s in cast.person_of and _stays(s, sighting, cast)}
            missing = [s for s in cast.sheets if s.views and s.name in expected and s not in present]
            matches = [(sheet.against(person.likeness), sheet) for sheet in missing]
            if matches and all(match.verdict == "other" for match, _ in matches):
                match, sheet = max(matches, key=lambda pair: pair[0].similarity)
                charged.add(sheet.name)
                note = (
                    f"The face in {in_words(bench, sighting.place)} is not the one on {sheet.name}'s sheet "
                    f"(similarity {match.similarity:.2f}; one person gives {SAME} or more)."
                )
                place, size = dict(sighting.place), 1 - max(0.0, match.similarity)
                yield Finding(**place, kind="identity_mismatch", size=size, note=note, subject=sheet.name)
    sheets = {sheet.name: sheet for sheet in cast.sheets}
    for who in bench.context.characters:
        if who.name not in charged and (gap := _unsettled(who.name, sheets.get(who.name), cast)):
            yield Gap(cause=gap[0], absent=gap[1], kind="identity_mismatch", subject=who.name)
    if not cast.sheets:
        yield Gap(cause="No character has a sheet.", kind="identity_mismatch", absent=True)


def _stays(sighting: Sighting, stranger: Sighting, cast: Cast) -> bool:
    """Someone who turned into the stranger is no longer there."""
    return not any(change.after is stranger and not sighting.is_beside(stranger) for change in cast.changes)


def _unsettled(name: str, sheet: Sheet | None, cast: Cast) -> tuple[str, bool] | None:
    if sheet is None:
        return f"{name} has no sheet.", True
    if any(person.sheet is sheet for person in cast.people):
        return None
    if not sheet.views:
        return f"No face that can be recognised was found on {name}'s sheet.", False
    unnamed: list[Person] = [person for person in cast.people if not person.sheet]
    unread = any(sighting not in cast.person_of and sighting.prominent for sighting in cast.sightings)
    if unread or any(sheet.against(person.likeness).verdict == "unsure" for person in unnamed):
        return f"No face is surely {name}'s, and one may be: it is small, turned away or only a little alike.", False
    # With others recognised, this one is just not in these shots. With nobody recognised, nothing was confirmed.
    return f"{name}'s face was not found.", len(unnamed) < len(cast.people)
