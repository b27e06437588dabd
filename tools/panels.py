from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, tool
from judge.records.result import Result
from judge.records.stage import PICTURE_STAGES

from .grids import panels_of


@tool(stages=PICTURE_STAGES)
def panels(bench: Bench, file: FileIndex = 0) -> Result:
    """Finds the panels of a grid and gives their boxes in reading order. An ordinary picture gives one box."""
    boxes = [[round(edge, 4) for edge in box] for box in panels_of(bench.file(file).frame_at())]
    found = f"A grid of {len(boxes)} panels, numbered from 1 in reading order."
    return Result(summary=found if len(boxes) > 1 else "One picture, not a grid.", values={"boxes": boxes})
