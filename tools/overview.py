import math
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from judge.errors import BadCall
from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.pictures import Pixels
from judge.media.sheets import contact_sheet
from judge.records.place import Place
from judge.records.result import Picture, Result
from judge.records.stage import VISUAL_STAGES

from .segments import segments
from .viewing import FRAME_EDGE, caption

# With twelve cells, a face in a medium shot is still some 60 pixels high; stills are judged on finer detail.
_CELLS_PER_SHEET = {"video": 12, "picture": 4}
_CELL_EDGE = {"video": 512, "picture": 780}
# A short clip is sampled finely. A longer one fills the sheets, and is split into parts rather than sampled more
# sparsely than this, for most shots of short drama last two seconds or more.
_FINEST_APART, _WIDEST_APART = 1.0, 2.0
_LEAST_FRAMES = 12
_LEAST_APART = 0.25
# Cuts are placed to a frame or two, and a dissolve lies around its cut.
_CLEAR_OF_CUT = 0.15


@tool(stages=VISUAL_STAGES, uses=("shots",), only_shows=True)
def overview(
    bench: Bench,
    part: Annotated[int, Field(ge=1, description="One part of a long artefact, from 1, more closely")] | None = None,
    sheets: Annotated[int, Field(ge=1, le=20, description="On at most so many sheets")] = 10,
) -> Result:
    """Shows the whole artefact, from its first frame to its last, on a few sheets."""
    kind = bench.files[0].kind
    if kind == "picture" and len(bench.files) <= sheets:
        shown = [_whole(bench, file) for file in range(len(bench.files))]
        return Result(summary=f"{len(shown)} picture(s), each shown whole.", images=shown)
    room = sheets * _CELLS_PER_SHEET[kind]
    shots = _shots(bench)
    cells = _cells(bench, shots, room) if kind == "video" else shots
    parts = math.ceil(len(cells) / room)
    if part and part > parts:
        raise BadCall(f"There is no part {part}: on {sheets} sheet(s) the artefact has {parts}.")
    if part:
        cells = cells[(part - 1) * len(cells) // parts : part * len(cells) // parts]
    elif parts > 1:
        cells = [cells[index] for index in np.linspace(0, len(cells) - 1, room).round().astype(int)]
    span = f"from {_label(bench, cells[0])} to {_label(bench, cells[-1])}"
    values: dict[str, Any] = {"frames": len(cells), "parts": parts, "span": span}
    if kind == "video" and bench.stage != "shot":
        covered = shots[(cells[0].shot or 1) - 1 : cells[-1].shot]
        values["shots"] = [shot.model_dump(exclude_none=True) for shot in covered]
    summary = f"{len(cells)} frames {span}, in reading order, each under its label."
    summary += " What lies between them is not shown." * (kind == "video")
    if parts > 1:
        summary += f" This is part {part} of {parts}." if part else f" This is a sample of all its {parts} parts."
    return Result(summary=summary, values=values, images=list(_sheets(bench, cells)))


def _whole(bench: Bench, file: int) -> Picture:
    frame, place = bench.files[file].frame_at(), Place(file=file)
    # Measurements count keyframes from 1, and files count from 0.
    words = caption(bench, place) + f", the keyframe of shot {file + 1}" * (len(bench.files) > 1)
    return bench.picture(frame.rgb(min(FRAME_EDGE, max(frame.size))), words, place)


def _shots(bench: Bench) -> list[Place]:
    """A single shot is not searched for cuts, which would cost a pass over every frame."""
    return [Place(start=0, end=bench.files[0].duration)] if bench.stage == "shot" else segments(bench)


def _cells(bench: Bench, shots: list[Place], room: int) -> list[Place]:
    """Both ends of every shot and an even spread between. Each frame stands for the time until the next."""
    seconds = sum(media.duration for media in bench.files)
    apart = min(max(_FINEST_APART, seconds / max(1, room - 2 * len(shots))), _WIDEST_APART)
    apart = min(apart, max(_LEAST_APART, seconds / (_LEAST_FRAMES - 1)))
    cells = []
    for shot in shots:
        media, start, end = bench.files[shot.file], shot.start or 0.0, shot.end or 0.0
        margin = min(_CLEAR_OF_CUT, (end - start) / 2)
        first, last = start + margin * (start > 0), end - margin * (end < media.duration - 1e-3)
        grid = np.linspace(first, last, max(2, round((last - first) / apart) + 1))
        times = list(dict.fromkeys(map(media.shown_at, grid.tolist())))
        cells += [Place(file=shot.file, shot=shot.shot, start=a, end=b) for a, b in pairwise([*times, end])]
    return cells


def _sheets(bench: Bench, cells: list[Place]) -> Iterator[Picture]:
    """Decodes as it goes, so that one sheet's frames are in memory at a time."""
    pictures = _pictures(bench, cells)
    count = math.ceil(len(cells) / _CELLS_PER_SHEET[bench.files[0].kind])
    for first, last in pairwise(n * len(cells) // count for n in range(count + 1)):
        places = cells[first:last]
        labels = [_label(bench, place) for place in places]
        sheet = contact_sheet(list(zip(labels, islice(pictures, len(places)), strict=True)))
        yield bench.picture(sheet, f"Overview, from {labels[0]} to {labels[-1]}", *places)


def _pictures(bench: Bench, cells: list[Place]) -> Iterator[Pixels]:
    for file, places in groupby(cells, lambda place: place.file):
        media = bench.files[file]
        for frame in media.frames_at(place.start or 0.0 for place in places):
            yield frame.rgb(min(_CELL_EDGE[media.kind], max(frame.size)))


def _label(bench: Bench, place: Place) -> str:
    words = [f"file {place.file}"] * (len(bench.files) > 1) + [f"shot {place.shot}"] * (place.shot is not None)
    return ", ".join(words + ([] if place.start is None else [f"{place.start:.2f} s"]))
