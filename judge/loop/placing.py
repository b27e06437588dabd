"""Completes a defect's file, shot and time from whichever of them a model gave."""

from judge.records.place import Place
from judge.records.trace import Step

# A model reads times off frames that are up to this far from the cut.
_AROUND_A_CUT = 0.5


def shots_shown(opening: list[Step], files: int) -> list[Place]:
    """The shots as the model was told of them; none where the overview numbers none."""
    overview = next((step.result for step in opening if step.tool == "overview"), None)
    if overview and "shots" in overview.values:
        return [Place(**shot) for shot in overview.values["shots"]]
    return [Place(file=file, shot=file + 1) for file in range(files)] if overview and files > 1 else []


def complete(place: Place, shots: list[Place]) -> str | None:
    """Fills in what follows from the rest, or says how the parts contradict each other."""
    if place.start is not None and place.end is None:
        place.end = place.start
    if not shots:
        return None
    if place.shot is None:
        middle = None if place.start is None or place.end is None else (place.start + place.end) / 2
        there = [shot for shot in shots if shot.touches(Place(file=place.file, start=middle))]
        if len(there) == 1 or (there and middle is not None):
            place.shot = there[-1].shot
            if place.start is None:
                place.start, place.end = there[-1].start, there[-1].end
        return None
    if not 1 <= place.shot <= len(shots):
        return f"there is no shot {place.shot}; the shots are 1 to {len(shots)}."
    shot = shots[place.shot - 1]
    if "file" not in place.model_fields_set:
        place.file = shot.file
    if place.start is None and place.end is None:
        place.start, place.end = shot.start, shot.end
    return None if place.touches(shot, _AROUND_A_CUT) else f"its place is not in {shot.when()} of file {shot.file}."
