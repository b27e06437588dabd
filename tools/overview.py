import math

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.media.sheets import contact_sheet
from judge.records.place import Place
from judge.records.result import Picture, Result
from judge.records.stage import VISUAL_STAGES

from .viewing import FRAME_EDGE, caption

_MOST_SHEETS = 12
_CELLS_PER_SHEET = 12
_CELL_EDGE = 512
_SECONDS_APART = 1.0
_LEAST_FRAMES_PER_FILE = 4


@tool(stages=VISUAL_STAGES, only_shows=True)
def overview(bench: Bench) -> Result:
    """Shows the whole artefact, from its first frame to its last, on a few sheets."""
    if bench.files[0].kind == "picture" and len(bench.files) <= _MOST_SHEETS:
        shown = [_whole(bench, file) for file in range(len(bench.files))]
        return Result(summary=f"{len(shown)} picture(s), each shown whole.", images=shown)
    times = _sample_times(bench.files)
    total = sum(map(len, times))
    per_sheet = math.ceil(total / min(_MOST_SHEETS, math.ceil(total / _CELLS_PER_SHEET)))
    sheets: list[Picture] = []
    cells: list[tuple[Place, Pixels]] = []
    for file, (media, seconds) in enumerate(zip(bench.files, times, strict=True)):
        for index, frame in enumerate(media.frames_at(seconds)):
            until = seconds[index + 1] if index + 1 < len(seconds) else media.duration
            place = Place(file=file, start=frame.time, end=until) if media.kind == "video" else Place(file=file)
            cells.append((place, frame.rgb(min(_CELL_EDGE, max(frame.size)))))
            if len(cells) == per_sheet:
                sheets.append(_sheet(bench, cells))
                cells = []
    if cells:
        sheets.append(_sheet(bench, cells))
    return Result(
        summary=f"{total} frames from beginning to end, on {len(sheets)} sheet(s). What lies between is not shown.",
        values={"frames": total},
        images=sheets,
    )


def _whole(bench: Bench, file: int) -> Picture:
    frame, place = bench.files[file].frame_at(), Place(file=file)
    return bench.picture(frame.rgb(min(FRAME_EDGE, max(frame.size))), caption(bench, place), place)


def _sample_times(files: list[Media]) -> list[list[float]]:
    room = _MOST_SHEETS * _CELLS_PER_SHEET
    apart = max(_SECONDS_APART, sum(media.duration for media in files) / room)
    least = max(1, min(_LEAST_FRAMES_PER_FILE, room // len(files)))
    grids = (np.linspace(0, media.duration, max(least, round(media.duration / apart))) for media in files)
    return [list(dict.fromkeys(map(media.shown_at, grid.tolist()))) for media, grid in zip(files, grids, strict=True)]


def _sheet(bench: Bench, cells: list[tuple[Place, Pixels]]) -> Picture:
    def label(place: Place) -> str:
        file = [f"file {place.file}"] if len(bench.files) > 1 else []
        return ", ".join(file + ([] if place.start is None else [f"{place.start:.2f} s"]))

    places = [place for place, _ in cells]
    sheet = contact_sheet([(label(place), pixels) for place, pixels in cells])
    return bench.picture(sheet, f"Overview, from {label(places[0])} to {label(places[-1])}", *places)
