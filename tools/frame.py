from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, Seconds, tool
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .viewing import FRAME_EDGE, caption, place_of


@tool(stages=VISUAL_STAGES, only_shows=True)
def frame(bench: Bench, at: Seconds = 0.0, file: FileIndex = 0) -> Result:
    """Shows the whole frame that is on screen at that second, or the whole picture."""
    media = bench.file(file, at)
    shown = media.frame_at(at)
    place = place_of(media, file, shown.time)
    picture = bench.picture(shown.rgb(min(FRAME_EDGE, max(shown.size))), caption(bench, place), place)
    return Result(summary=f"{picture.caption}.", values={"time": round(shown.time, 3)}, images=[picture])
