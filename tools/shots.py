from itertools import pairwise
from statistics import median
from typing import Any

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.result import Result
from judge.records.stage import VIDEO_STAGES

from .feeds.thumbnails import Thumbnails
from .motion.transitions import Transition, find_transitions


@tool(stages=VIDEO_STAGES, feeds=(Thumbnails,))
def shots(bench: Bench) -> Result:
    """Finds the cuts, dissolves and fades, and the length of each shot. A flash or a skip within a take is no cut."""
    files = [_described(find_transitions(bench.feed(Thumbnails, media)), media.duration) for media in bench.files]
    cuts = [cut for file in files for cut in file["cuts"]]
    lengths = [length for file in files for length in file["lengths"]]
    return Result(
        summary=f"{len(lengths)} shot(s) of {min(lengths):.1f} to {max(lengths):.1f} s (median {median(lengths):.1f}).",
        values={"cuts": cuts, "files": files},
    )


def _described(transitions: list[Transition], duration: float) -> dict[str, Any]:
    def spans(kind: str) -> list[list[float]]:
        return [[round(found.start, 3), round(found.end, 3)] for found in transitions if found.kind == kind]

    cuts = [round(found.at, 3) for found in transitions]
    lengths = [round(end - start, 3) for start, end in pairwise([0.0, *cuts, duration])]
    return {"cuts": cuts, "dissolves": spans("dissolve"), "fades": spans("fade"), "lengths": lengths}
