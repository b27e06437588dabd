from typing import Annotated

import numpy as np
from pydantic import Field

from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, Seconds, tool
from judge.media.sheets import contact_sheet
from judge.records.place import Place
from judge.records.result import Result
from judge.records.stage import VIDEO_STAGES

from .viewing import caption

_CELL_EDGE = 512


@tool(stages=VIDEO_STAGES, only_shows=True)
def frames(
    bench: Bench,
    start: Seconds | None = None,
    end: Seconds | None = None,
    count: Annotated[int, Field(ge=2, le=16, description="How many frames, 2 to 16")] = 6,
    file: FileIndex = 0,
) -> Result:
    """Shows evenly spaced frames of a span on one sheet, each under its time. A short span shows motion."""
    start, end = bench.span(file, start, end)
    media = bench.file(file)
    times = list(dict.fromkeys(map(media.shown_at, np.linspace(start, end, count).tolist())))
    edge = min(_CELL_EDGE, max(media.width, media.height))
    cells = [(f"{shown.time:.2f} s", shown.rgb(edge)) for shown in media.frames_at(times)]
    place = Place(file=file, start=start, end=end)
    picture = bench.picture(contact_sheet(cells), f"{caption(bench, place)}, in {len(cells)} frames", place)
    return Result(summary=f"{picture.caption}.", values={"times": [round(time, 3) for time in times]}, images=[picture])
