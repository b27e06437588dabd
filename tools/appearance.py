from collections.abc import Iterator
from itertools import combinations

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.phrasing import capital
from judge.records.place import Place
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VISUAL_STAGES

from .people.cast import CAST_FEEDS, CAST_NETWORKS, Cast, Person, Sheet, gather
from .people.pairs import side_by_side
from .people.places import in_words
from .people.sightings import Sighting
from .people.wardrobe import ONE_COSTUME, OTHER_CLOTHES, Outfit, chest_box, nearest_pair, outfits, recolourings

Worn = dict[Sighting, list[Outfit]]

_NEIGHBOURS = 2  # Sightings on each side that one is compared with.


@tool(
    stages=VISUAL_STAGES,
    findings=("clothes_change", "clothes_mismatch"),
    feeds=CAST_FEEDS,
    networks=CAST_NETWORKS,
    reads=("characters", "style"),
    uses=("shots",),
)
def appearance(bench: Bench) -> Result:
    """Compares the colours that each person wears on the upper body: through a take, from shot to shot, and against
    the character sheets, allowing for the light. It does not see cut, pattern, hair or accessories."""
    cast = gather(bench)
    if not cast.sightings:
        return Result.nothing_there("No face shows where the clothes are.")
    worn = {sighting: found for sighting in cast.sightings if (found := outfits(sighting))}
    if not worn:
        if any(not len(sighting.rows) for sighting in cast.sightings):
            return Result.not_sure("The drawn figures have no face by which their clothes could be found.")
        return Result.nothing_there("The framing is too tight to show anyone's clothes.")
    findings = [*_within_takes(bench, cast, worn)]
    findings += [found for person in cast.people for found in _across_takes(bench, person, worn)]
    against_sheets = [noted for who in bench.context.characters for noted in _against(bench, cast, who.name, worn)]
    findings += [noted for noted in against_sheets if isinstance(noted, Finding)]
    gaps = [noted for noted in against_sheets if isinstance(noted, Gap)]
    if not cast.sheets:
        gaps.append(Gap(cause="No character has a sheet.", kind="clothes_mismatch", absent=True))
    recurs = any(len({s.take for s in person.sightings if s in worn}) > 1 for person in cast.people)
    if not recurs and (bench.stage != "shot" or len(bench.files[0].times) < 2):
        gaps.append(Gap(cause="Nobody's clothes are seen twice.", kind="clothes_change", absent=True))
    people = [
        {"name": person.name, "tracks": [_chest(s).model_dump(exclude_none=True) for s in seen]}
        for person in cast.people
        if (seen := [sighting for sighting in person.sightings if sighting in worn])
    ]
    uncompared = [gap.cause for gap in gaps if gap.kind == "clothes_change"]
    notes = [finding.note for finding in findings[:4]] or uncompared or ["No change of colour was found."]
    scale = f"Colour distances over {OTHER_CLOTHES:g} are other clothes; red to blue is about 80."
    summary = " ".join([f"Clothes were read in {len(worn)} sighting(s).", *notes, *([scale] if findings else [])])
    images = side_by_side(bench, cast, findings)
    return Result(summary=summary, values={"people": people}, findings=findings, gaps=gaps, images=images)


def _chest(sighting: Sighting) -> Place:
    return sighting.place.model_copy(update={"box": chest_box(sighting.reel, sighting.best)})


def _within_takes(bench: Bench, cast: Cast, worn: Worn) -> Iterator[Finding]:
    for sighting in worn:
        subject = cast.person_of[sighting].subject if sighting in cast.person_of else None
        for found in recolourings(sighting):
            place, before = _chest(sighting.part(found.rows)), sighting.rows[sighting.rows < found.rows[0]]
            old, new = found.before.colour_unlike(found.after), found.after.colour_unlike(found.before)
            change = f"from {old} to {new}" if old != new else f"to another {new}"
            whose = f"{subject}'s" if subject else "Someone's"
            yield Finding(
                **dict(place),
                kind="clothes_change",
                size=found.distance,
                note=f"{whose} clothes turn {change} in {in_words(bench, place)} with no cut.",
                subject=subject,
                against=_chest(sighting.part(before)) if len(before) else None,
            )


def _across_takes(bench: Bench, person: Person, worn: Worn) -> Iterator[Finding]:
    """A sighting unlike those around it, which agree; or else the first in clothes that then stay."""
    seen = [sighting for sighting in person.sightings if sighting in worn and sighting.prominent]
    for n, sighting in enumerate(seen):
        # A drama's people change from one episode to the next.
        def comparable(others: list[Sighting], odd: Sighting = sighting) -> list[Sighting]:
            return [s for s in others if s.take != odd.take and (bench.stage != "drama" or s.reel is odd.reel)]

        earlier = comparable(seen[max(0, n - _NEIGHBOURS) : n][::-1])
        later = comparable(seen[n + 1 : n + 1 + _NEIGHBOURS])
        apart = {other: nearest_pair(worn[sighting], worn[other]) for other in earlier + later}
        unlike = [other for other, pair in apart.items() if pair[0] >= OTHER_CLOTHES]
        is_unlike_all = 2 * len(unlike) > len(apart) and all(pair[0] > ONE_COSTUME for pair in apart.values())
        agreeing = [(a, b) for a, b in combinations(unlike, 2) if nearest_pair(worn[a], worn[b])[0] < OTHER_CLOTHES]
        if is_unlike_all and (agreeing or (earlier and len(seen) == 2)):
            lasts, original = False, agreeing[0][0] if agreeing else earlier[0]
        elif earlier and later and set(earlier) <= set(unlike) and later[0] not in unlike and n > 1:
            lasts, original = True, earlier[0]
        else:
            continue
        distance, ours, theirs = apart[original]
        note = (
            f"{capital(person.subject or 'the same person')} wears {ours.colour_unlike(theirs)} in "
            f"{in_words(bench, sighting.place)} and {theirs.colour_unlike(ours)} in {in_words(bench, original.place)}."
        )
        # A change that lasts may be a new day, so it gets the least size.
        place, size = _chest(sighting), OTHER_CLOTHES if lasts else distance
        yield Finding(
            **dict(place), kind="clothes_change", size=size, note=note, subject=person.subject, against=_chest(original)
        )


def _against(bench: Bench, cast: Cast, name: str, worn: Worn) -> Iterator[Finding | Gap]:
    def gap(cause: str, *, absent: bool) -> Gap:
        return Gap(cause=cause, absent=absent, kind="clothes_mismatch", subject=name)

    sheet = next((sheet for sheet in cast.sheets if sheet.name == name), None)
    wanted = [outfit for view in sheet.views for outfit in outfits(view)] if sheet else []
    if not sheet or not wanted:
        is_absent = not sheet or any(len(view.rows) for view in sheet.views)
        yield gap(f"No clothes can be read from a sheet of {name}.", absent=is_absent)
        return
    playing = _playing(bench, cast, sheet)
    if not any(sighting in worn for sighting in playing):
        others_account_for_all = all(s in cast.person_of and cast.person_of[s].sheet for s in worn if s.prominent)
        yield gap(f"{name} is not recognised with clothes in view.", absent=bool(playing) or others_account_for_all)
    for sighting in (sighting for sighting in playing if sighting in worn):
        distance, ours, theirs = nearest_pair(worn[sighting], wanted)
        if distance >= OTHER_CLOTHES:
            found, asked = ours.colour_unlike(theirs), theirs.colour_unlike(ours)
            where = in_words(bench, sighting.place)
            note = f"{name} wears {found} in {where}, and {'another ' * (found == asked)}{asked} on the sheet."
            yield Finding(**dict(_chest(sighting)), kind="clothes_mismatch", size=distance, note=note, subject=name)


def _playing(bench: Bench, cast: Cast, sheet: Sheet) -> list[Sighting]:
    """By the face; failing that, the only person in a picture or shot that has only one character."""
    named = [sighting for person in cast.people if person.sheet is sheet for sighting in person.sightings]
    main = [sighting for sighting in cast.sightings if sighting.prominent]
    return named or (main if len(main) == len(bench.context.characters) == 1 else [])
