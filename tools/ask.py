from typing import Annotated

from pydantic import Field

from judge.errors import BadCall
from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, Seconds, tool
from judge.models.prompts import render
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .segments import segments

# What the embedded model, and a small local server, take in one request.
_SHEETS = 4
_FRAMES_OF_A_SPAN = 12


@tool(stages=VISUAL_STAGES, uses=("overview", "frames", "frame", "zoom", "shots"), asks_model=True)
def ask(
    bench: Bench,
    question: Annotated[str, Field(max_length=2000, description="By default: what happens?")] | None = None,
    shot: Annotated[int, Field(ge=1, description="A shot or panel, from 1")] | None = None,
    start: Seconds | None = None,
    end: Seconds | None = None,
    file: FileIndex | None = None,
) -> Result:
    """Puts a question to a fresh viewer, who sees a shot, a span or all of it, and knows no script or rubric.
    It shows what the pictures convey by themselves."""
    views = _views(bench, shot, start, end, file)
    answers: list[str] = []
    for part, view in enumerate(views, 1):
        asked = render("ask/question", question=question, part=part, count=len(views), earlier=answers[-1:])
        answers.append(bench.ask(asked, view.images).strip())
    if not any(answers):
        return Result.not_sure("The viewer gave no answer.")
    labelled = (
        f"({view.values['span']}) {answer}" if len(views) > 1 else answer
        for view, answer in zip(views, answers, strict=True)
    )
    return Result(summary=f"A viewer who saw only frames, and heard nothing, says: {' '.join(labelled)}")


def _views(bench: Bench, shot: int | None, start: float | None, end: float | None, file: int | None) -> list[Result]:
    """What is shown, one request at a time."""
    if shot is not None:
        shots = segments(bench)
        if shot > len(shots):
            raise BadCall(f"There is no shot {shot}: the shots are 1 to {len(shots)}.")
        place = shots[shot - 1]
        if place.box:
            return [bench.run("zoom", box=place.box)]
        # A shot's end is the first frame of the next.
        file, start, end = place.file, place.start, place.end and max(place.start or 0.0, place.end - 0.01)
    if file is None and start is None and end is None:
        first = bench.run("overview", sheets=_SHEETS, part=1)
        later = range(2, first.values.get("parts", 1) + 1)
        return [first, *(bench.run("overview", sheets=_SHEETS, part=part) for part in later)]
    if bench.files[0].kind == "picture":
        return [bench.run("frame", file=file)]
    return [bench.run("frames", start=start, end=end, file=file, count=_FRAMES_OF_A_SPAN)]
