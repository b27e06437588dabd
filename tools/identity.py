from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.phrasing import capital
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VISUAL_STAGES

from .feeds.thumbnails import Thumbnails
from .people.cast import CAST_FEEDS, CAST_NETWORKS, Cast, Person, gather
from .people.changes import vanishings, warps
from .people.likeness import SAME
from .people.pairs import side_by_side
from .people.places import in_words
from .people.pose import facing
from .people.sheets import mismatches
from .people.sides import swapped_sides
from .people.sightings import Sighting
from .people.strangers import DECAY, Continuity

_LEAST_FOLLOWED = 0.35  # Share of the faces' time in which they can be recognised, for "no change" to mean something.
_NEAREST_PAIRED = 8
_VANISHED = 0.5  # A minor size, as something may have swept past.


@tool(
    stages=VISUAL_STAGES,
    findings=("identity_change", "identity_mismatch", "face_warp", "sides_swapped"),
    feeds=(*CAST_FEEDS, Thumbnails),
    networks=CAST_NETWORKS,
    reads=("characters", "style", "structure", "storyboard"),
    uses=("shots",),
)
def identity(bench: Bench) -> Result:
    """Follows each face, and matches it to the character sheets and from shot to shot. Finds a person who turns into
    or is replaced by another, a face unlike its sheet, a warped face, and two people changing sides across a cut."""
    cast = gather(bench)
    if not cast.people:
        cause, absent = cast.why_nobody()
        return (Result.nothing_there if absent else Result.not_sure)(cause, people=[])
    noted = [
        *_within_takes(bench, cast),
        *_across_takes(bench, cast),
        *mismatches(bench, cast),
        *swapped_sides(bench, cast),
    ]
    findings, gaps = [n for n in noted if isinstance(n, Finding)], [n for n in noted if isinstance(n, Gap)]
    people = [_described(person) for person in cast.people]
    return Result(
        summary=_summary(cast, people, findings, gaps),
        values={"method": "appearance" if cast.drawn else "face", "people": people},
        findings=findings,
        gaps=gaps,
        images=side_by_side(bench, cast, [found for found in findings if found.kind != "sides_swapped"]),
    )


def _finding(kind: str, size: float, note: str, odd: Sighting, original: Sighting, person: Person | None) -> Finding:
    subject = person.subject if person else None
    return Finding(**dict(odd.place), kind=kind, size=size, note=note, against=original.place, subject=subject)


def _within_takes(bench: Bench, cast: Cast) -> Iterator[Finding]:
    for change in cast.changes:
        person = cast.person_of.get(change.before)
        whose = f"{person.name}'s face" if person and person.sheet else "A face"
        note = (
            f"{whose} {'drifts' if change.gradual else 'turns'} into another in {in_words(bench, change.after.place)} "
            f"with no cut (similarity {change.similarity:.2f} to the face before)."
        )
        yield _finding("identity_change", 1 - max(0, change.similarity), note, change.after, change.before, person)
    for sighting in cast.sightings:
        for rows, similarity in warps(sighting):
            lost, before = sighting.part(rows), sighting.part(sighting.rows[sighting.rows < rows[0]])
            note = (
                f"A face is distorted or covered in {in_words(bench, lost.place)} though the head does not turn "
                f"(similarity {similarity:.2f} to the face just before)."
            )
            yield _finding("face_warp", 1 - max(0, similarity), note, lost, before, cast.person_of.get(sighting))
    for in_take in cast.in_take.values():
        for before, start, end in vanishings([sighting for sighting in in_take if len(sighting.readable)]):
            place = before.place.model_copy(update={"start": start, "end": end})
            if any(place.touches(change.after.place) for change in cast.changes):
                continue
            note = (
                f"A face is distorted or covered in {in_words(bench, place)}: none is found, and then it is as before."
            )
            yield Finding(**dict(place), kind="face_warp", size=_VANISHED, note=note, against=before.place)


def _across_takes(bench: Bench, cast: Cast) -> Iterator[Finding | Gap]:
    continuity = Continuity(bench, cast)
    for found in continuity.stand_ins():
        here, there = (in_words(bench, sighting.place) for sighting in (found.stranger, found.original))
        who, similarity = found.person.subject or "the person", found.match.similarity
        if found.weight:
            note = f"{capital(here)} shows someone other than {who} of {there}, though {found.why}"
            note += f" (similarity {similarity:.2f})."
            size = found.weight * (1 - max(0, similarity))
            yield _finding("identity_change", size, note, found.stranger, found.original, found.person)
        else:
            cause = f"{capital(here)} may show someone in place of {who} of {there} (similarity {similarity:.2f})."
            yield Gap(cause=f"{cause} Character sheets would help to tell.", kind="identity_change")
    if bench.stage == "shot":
        yield from _unfollowed(cast)
    elif not any(len(set(map(continuity.unit, person.sightings))) > 1 for person in cast.people):
        matches = [a.likeness.against(b.likeness) for a, b in combinations(cast.people, 2)]
        with_faces = {continuity.unit(sighting) for sighting in cast.sightings}
        is_sure = len(cast.person_of) == len(cast.sightings) and all(match.verdict == "other" for match in matches)
        cause = "Nobody is recognised in two different parts, so there is nothing to compare."
        yield Gap(cause=cause, kind="identity_change", absent=is_sure or len(with_faces) < 2)


def _unfollowed(cast: Cast) -> Iterator[Gap]:
    main = [sighting for sighting in cast.sightings if sighting.prominent]
    embedded = sum(int((s.reel.print_of[s.rows] >= 0).sum()) for s in main)
    readable = sum(len(sighting.readable) for sighting in main)
    for kind in ("identity_change", "face_warp"):
        if len(cast.sightings[0].reel.media.times) < 2:
            yield Gap(cause="There is only one frame.", kind=kind, absent=True)
        elif readable < max(2, _LEAST_FOLLOWED * embedded):
            yield Gap(cause="No face is plain enough, for long enough, to be followed.", kind=kind)


def _described(person: Person) -> dict[str, Any]:
    seen = person.sightings
    pairs = [(a, b) for n, a in enumerate(seen) for b in seen[n + 1 : n + _NEAREST_PAIRED] if a.take != b.take]
    similarities = [a.likeness.against(b.likeness).similarity for a, b in pairs]
    weights = [DECAY ** (b.take - a.take) + 1e-9 for a, b in pairs]
    return {
        "name": person.name,
        "sheet_similarity": round(person.sheet.against(person.likeness).similarity, 3) if person.sheet else None,
        "consistency": round(float(np.average(similarities, weights=weights)), 3) if pairs else None,
        "tracks": [s.place.model_dump(exclude_none=True) | {"facing": facing(s.turn)} for s in seen],
    }


def _summary(cast: Cast, people: list[dict[str, Any]], findings: list[Finding], gaps: list[Gap]) -> str:
    lines = []
    for person in sorted(people, key=lambda person: -len(person["tracks"]))[:4]:
        figures = [(person["sheet_similarity"], "to the sheet"), (person["consistency"], "between shots")]
        said = ", ".join(f"{value:.2f} {what}" for value, what in figures if value is not None)
        lines += [f"{capital(person['name'])}: {said}."] if said else []
    how = "by their drawn appearance" if cast.drawn else "by face"
    head = f"{len(people)} group(s) of like views {how}, in {len(cast.in_take)} of {len(cast.takes)} part(s)."
    scale = [f"Similarity is {SAME} or more for one person and about 0.1 for strangers."] if lines else []
    unsettled = [gap for gap in gaps if gap.kind == "identity_change"]
    fine = [gap.cause for gap in unsettled if gap.absent] if unsettled else ["No change of person was found."]
    notes = [finding.note for finding in findings[:4]] or fine
    return " ".join([head, *lines, *scale, *notes, *list(dict.fromkeys(g.cause for g in gaps if not g.absent))[:2]])
