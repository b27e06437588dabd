from itertools import pairwise
from statistics import median
from typing import Any

from judge.evidence.bench import Bench
from judge.evidence.feed import FeedData
from judge.evidence.tool import tool
from judge.records.result import Result
from judge.records.stage import VIDEO_STAGES

from .feeds.thumbnails import Thumbnails
from .motion.pacing import KINDS, find_pacing
from .motion.transitions import find_blanks, find_transitions


@tool(stages=VIDEO_STAGES, findings=KINDS, feeds=(Thumbnails,))
def shots(bench: Bench) -> Result:
    """Finds the cuts, dissolves and fades, and the length of each shot. A flash or a skip within a take is no cut."""
    files = [_described(bench.feed(Thumbnails, media), media.duration) for media in bench.files]
    if all(len(media.times) == 1 for media in bench.files):
        return Result.nothing_there("There is only one frame, so there is no edit.", cuts=[], files=files)
    cuts = [cut for file in files for cut in file["cuts"]]
    lengths = [length for file in files for length in file["lengths"]]
    return Result(
        summary=f"{len(lengths)} shot(s) of {min(lengths):.1f} to {max(lengths):.1f} s (median {median(lengths):.1f}).",
        values={"cuts": cuts, "files": files},
        # A lone shot has no rhythm.
        findings=[f for n, file in enumerate(files) for f in find_pacing(n, file) if bench.stage != "shot"],
    )


def _described(thumbnails: FeedData, duration: float) -> dict[str, Any]:
    transitions = find_transitions(thumbnails)

    def spans(kind: str) -> list[list[float]]:
        return [[round(found.start, 3), round(found.end, 3)] for found in transitions if found.kind == kind]

    cuts = [round(found.at, 3) for found in transitions]
    blanks = [[round(start, 3), round(end, 3)] for start, end in find_blanks(thumbnails)]
    lengths = [round(end - start, 3) for start, end in pairwise([0.0, *cuts, duration])]
    return {"cuts": cuts, "dissolves": spans("dissolve"), "fades": spans("fade"), "blanks": blanks, "lengths": lengths}
