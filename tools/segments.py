"""An artefact as a row of shots, for tools that compare one with another. Declare `uses=("shots",)`."""

from itertools import pairwise

from judge.evidence.bench import Bench
from judge.records.place import Place

from .grids import panels_of


def segments(bench: Bench) -> list[Place]:
    """A keyframe's panels; each picture; each file of an episode given as several; else each stretch between cuts.

    They are numbered from 1, and only panels have a box.
    """
    if bench.stage == "keyframe" and len(boxes := panels_of(bench.files[0].frame_at())) > 1:
        return [Place(box=box, shot=n) for n, box in enumerate(boxes, 1)]
    if bench.files[0].kind == "picture":
        return [Place(file=file, shot=file + 1) for file in range(len(bench.files))]
    if bench.stage == "episode" and len(bench.files) > 1:
        edges = [[0.0, media.duration] for media in bench.files]
    else:
        cuts = [measured["cuts"] for measured in bench.run("shots").values["files"]]
        edges = [[0.0, *within, media.duration] for within, media in zip(cuts, bench.files, strict=True)]
    spans = [(file, start, end) for file, times in enumerate(edges) for start, end in pairwise(times)]
    return [Place(file=file, start=start, end=end, shot=n) for n, (file, start, end) in enumerate(spans, 1)]
