from pathlib import Path
from typing import Annotated

from pydantic import Field

from judge.errors import BadCall, unknown
from judge.evidence.bench import Bench
from judge.evidence.tool import BoxArgument, FileIndex, Seconds, tool
from judge.media.pictures import crop, fit
from judge.media.sheets import contact_sheet
from judge.records.place import WHOLE
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .viewing import caption, close_up

_EDGE = 640
_REFERENCE_HELP = 'A character\'s or set\'s name, or "keyframe 1". "NAME 2" is that name\'s second picture'


@tool(stages=VISUAL_STAGES, reads=("characters", "scenes", "keyframes"), only_shows=True)
def compare(
    bench: Bench,
    box: BoxArgument = WHOLE,
    at: Seconds = 0.0,
    file: FileIndex = 0,
    other_box: BoxArgument | None = None,
    other_at: Seconds | None = None,
    other_file: FileIndex | None = None,
    reference: Annotated[str, Field(description=_REFERENCE_HELP)] | None = None,
) -> Result:
    """Shows two crops side by side, not retouched: a place, and another place or a reference picture. What is left out
    of the other place is the same as in the first."""
    if not reference and (other_box, other_at, other_file) == (None, None, None):
        raise BadCall("Say what to compare it with: other_at, other_file, other_box or reference.")
    first, place, _ = close_up(bench, box, at, file)
    if reference:
        name, path = _reference(bench, reference)
        second = crop(bench.reference(path).frame_at().rgb(), other_box or WHOLE)
        places, words = [place], f"the reference {name}"
    else:
        elsewhere = at if other_at is None else other_at, file if other_file is None else other_file
        second, other, _ = close_up(bench, other_box or box, *elsewhere)
        places, words = [place, other], caption(bench, other)
    sheet = contact_sheet([("A", fit(first, _EDGE)), ("B", fit(second, _EDGE))])
    picture = bench.picture(sheet, f"A: {caption(bench, place)}. B: {words}", *places)
    return Result(summary=f"{picture.caption}.", images=[picture])


def _reference(bench: Bench, wanted: str) -> tuple[str, Path]:
    context = bench.context
    pictures = {f"keyframe {n}": keyframe.image for n, keyframe in enumerate(context.keyframes, 1)}
    for part in (*context.characters, *context.scenes):
        pictures |= {part.name if n == 1 else f"{part.name} {n}": path for n, path in enumerate(part.images, 1)}
    for name, path in pictures.items():
        if wanted.strip().casefold() in (name.casefold(), f"{name.casefold()} 1"):
            return name, path
    raise BadCall(unknown("reference", wanted, pictures) if pictures else "The item has no reference picture.")
