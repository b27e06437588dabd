from judge.evidence.bench import Bench
from judge.evidence.tool import BoxArgument, FileIndex, Seconds, tool
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .viewing import caption, close_up


@tool(stages=VISUAL_STAGES, only_shows=True)
def zoom(bench: Bench, box: BoxArgument, at: Seconds = 0.0, file: FileIndex = 0) -> Result:
    """Shows a part of a frame, cut from the full-resolution source and not retouched."""
    pixels, place, (width, height) = close_up(bench, box, at, file)
    picture = bench.picture(pixels, caption(bench, place), place)
    return Result(
        summary=f"{picture.caption}; {width}x{height} source pixels.",
        values={"time": round(place.start or 0.0, 3), "source_pixels": [width, height]},
        images=[picture],
    )
