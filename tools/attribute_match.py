from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from judge.errors import Unavailable
from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.pictures import Pixels, crop
from judge.records.place import area
from judge.records.result import Result

from .networks.detector import detector
from .networks.faces import TEMPLATE, align, face_embedder, face_finder
from .networks.picture_embedder import picture_embedder, unit
from .segments import segments

Seen = dict[tuple[str, str], list[NDArray[np.float32]]]
"""A frame's embeddings, by feature and label."""

_FEATURES = ("faces", "bodies", "animals", "props", "background")
_ANIMALS = frozenset({"bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe"})
_SIDE = 640
_MOST_SHOTS = 12  # The detector is dear: a longer video gives an even spread of its shots.
_LOOKS_IN_ALL = 6  # Shared among the shots, but two at least for each.
_INSIDE = 0.08  # Of a shot's length, left out at each end, where a dissolve may lie.
_SURE, _SMALLEST, _MOST_THINGS = 0.8, 0.004, 8  # The detector's confidence; share of the frame; in one frame.
_SMALLEST_FACE = 0.05  # Of the frame's height.


@tool(
    stages=("shot",),
    networks=(detector, picture_embedder, face_finder, face_embedder),
    reads=("style",),
    uses=("shots",),
)
def attribute_match(bench: Bench) -> Result:
    """Gives how alike the characters, animals, props and background stay along each take, from 0 to 1."""
    media, shots = bench.files[0], segments(bench)
    chosen = [shots[n] for n in np.unique(np.linspace(0, len(shots) - 1, _MOST_SHOTS).round().astype(int))]
    shares = np.linspace(_INSIDE, 1 - _INSIDE, max(2, _LOOKS_IN_ALL // len(chosen)))
    unavailable = _without_faces(bench) if bench.context.style != "animation" else None
    with_faces = bench.context.style != "animation" and not unavailable
    cosines: dict[str, list[float]] = defaultdict(list)
    for shot in chosen:
        times = sorted({media.shown_at(t) for t in np.interp(shares, (0, 1), (shot.start or 0, shot.end or 0))})
        looks = [_look(bench, frame.content(_SIDE), with_faces) for frame in media.frames_at(times)]
        for before, after in pairwise(looks):
            for feature, cosine in _paired(before, after):
                cosines[feature].append(cosine)
    if not cosines:
        return Result.nothing_there("No take has two frames to compare.")
    means = {name: round(fmean(cosines[name]), 3) if name in cosines else None for name in _FEATURES}
    people = [value for name in ("faces", "bodies") if (value := means[name]) is not None]
    lacking = {"characters": unavailable} if unavailable and people else {}
    said = ", ".join(f"{name} {value:.2f}" for name, value in means.items() if value is not None)
    return Result(
        summary=f"Mean cosine from one look to the next, in {len(chosen)} of {len(shots)} shot(s): {said}. "
        "1 is unchanged; a turn or a new framing lowers it too.",
        values=means | {"characters": round(fmean(people), 3) if people and not lacking else None, "lacking": lacking},
    )


def _without_faces(bench: Bench) -> str | None:
    try:
        bench.load(face_finder), bench.load(face_embedder)
    except Unavailable as error:
        return str(error)
    return None


def _look(bench: Bench, pixels: Pixels, with_faces: bool) -> Seen:
    found = bench.load(detector).find(pixels)
    things = [thing for thing in found if thing.confidence >= _SURE and area(thing.box) >= _SMALLEST][:_MOST_THINGS]
    names = [("background", ""), *((_feature(thing.label), thing.label) for thing in things)]
    tokens = bench.load(picture_embedder).tokens([pixels, *(crop(pixels, thing.box) for thing in things)], (10, 10))[1]
    seen: Seen = defaultdict(list)
    for name, vector in zip(names, unit(tokens.mean(axis=(1, 2))), strict=True):
        seen[name].append(vector)
    for face in bench.load(face_finder).find(pixels) if with_faces else ():
        if face.confidence >= _SURE and face.box[3] - face.box[1] >= _SMALLEST_FACE:
            seen["faces", ""].append(
                bench.load(face_embedder).embed(align(pixels, face.landmarks, TEMPLATE, (112, 112)))
            )
    return seen


def _feature(label: str) -> str:
    return "bodies" if label == "person" else "animals" if label in _ANIMALS else "props"


def _paired(before: Seen, after: Seen) -> Iterator[tuple[str, float]]:
    """Each thing goes with its likest of the same kind. One that comes or goes has no partner, and costs nothing."""
    from scipy.optimize import linear_sum_assignment

    for name in before.keys() & after.keys():
        alike = np.stack(before[name]) @ np.stack(after[name]).T
        yield from ((name[0], float(np.clip(c, 0, 1))) for c in alike[linear_sum_assignment(alike, maximize=True)])
