from collections import Counter

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import FileIndex, Seconds, tool
from judge.records.place import Place
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .feeds.flow import Flow
from .feeds.thumbnails import Thumbnails
from .motion.cadence import find_unevenness, fresh_frames
from .motion.camera import Path, trace
from .motion.flicker import find_boiling, find_flicker
from .motion.freezes import SHORTEST_FREEZE, find_freezes
from .motion.stillness import liveliness, only_camera_moves
from .motion.takes import Take, nothing_to_follow, takes

_TIMING = ("freeze", "stutter", "jump")
_FEWEST_FRAMES = 5  # A step is judged against two on each side.


@tool(
    stages=VIDEO_STAGES,
    findings=(*_TIMING, "flicker", "boiling", "static", "faint_motion", "no_action"),
    feeds=(Thumbnails, Flow),
    uses=("shots",),
)
def optical_flow(
    bench: Bench, start: Seconds | None = None, end: Seconds | None = None, file: FileIndex | None = None
) -> Result:
    """Measures how much the subjects and the camera move, and finds freezes, stutter, jumps, flicker and stillness."""
    asked = None
    if (start, end, file) != (None, None, None):
        start, end = bench.span(file or 0, start, end)
        asked = Place(file=file or 0, start=start, end=end)
    chosen = [take for take in takes(bench) if not asked or asked.touches(Place(**take.place(take.start, take.end)))]
    if not any(len(take) >= _FEWEST_FRAMES for take in chosen):
        return nothing_to_follow(bench)
    paths = [trace(take) for take in chosen]
    life = {take: liveliness(take, path) for take, path in zip(chosen, paths, strict=True)}
    still, faint = ([take for take in chosen if life[take] == kind] for kind in ("static", "faint"))
    filmed = [take for take, path in zip(chosen, paths, strict=True) if only_camera_moves(path)]
    findings = [finding for take in chosen for finding in _defects(take, moves=life[take] != "static")]
    total = sum(take.seconds for take in chosen)
    findings += _stillness("static", still, total, "Nothing moves")
    findings += _stillness("faint_motion", faint, total, "The picture barely moves")
    findings += _stillness("no_action", still + filmed, total, "No person or thing moves")
    findings = sorted((f for f in findings if not asked or f.touches(asked)), key=lambda f: (f.file, f.start or 0))
    camera, subject = _speeds(paths, asked)
    counts = ", ".join(f"{count} {kind}" for kind, count in Counter(f.kind for f in findings).items())
    return Result(
        summary=f"The busiest subjects move {subject:.1f}% of the picture a second (speech 3, gestures 15), "
        f"and the camera {camera:.1f}% (a slow pan is 3). Found: {counts or 'no freeze, stutter, jump or flicker'}.",
        values={"subject_motion": round(subject, 2), "camera_motion": round(camera, 2)},
        findings=findings,
        gaps=[Gap(cause="Nothing moves, so nothing can move unevenly.", absent=True, kind=kind) for kind in _TIMING]
        if len(still) == len(chosen)
        else [],
    )


def _defects(take: Take, moves: bool) -> list[Finding]:
    if not moves:
        return find_flicker(take)
    fresh, freezes = fresh_frames(take), find_freezes(take)
    return [*freezes, *find_unevenness(take, fresh, freezes), *find_flicker(take), *find_boiling(take, fresh)]


def _stillness(kind: str, still: list[Take], total: float, words: str) -> list[Finding]:
    """Sized by their share of the whole, for one still insert is no fault."""
    seconds = sum(take.seconds for take in still)
    if seconds < min(SHORTEST_FREEZE, total):  # A few frames that are parted off by a cut may be one drawing.
        return []
    return [
        Finding(
            **take.place(take.start, take.end),
            kind=kind,
            size=seconds / total,
            note=f"{words} from {take.start:.2f} to {take.end:.2f} s.",
        )
        for take in still
    ]


def _speeds(paths: list[Path], asked: Place | None) -> tuple[float, float]:
    """The camera's and the subjects', in percent of the picture's size a second."""
    begins, ends = (np.concatenate([path.edges[part] for path in paths]) for part in (np.s_[:-1], np.s_[1:]))
    inside = (ends >= (asked.start or 0)) & (begins <= (asked.end or 0)) if asked else ends > 0
    camera = np.concatenate([np.linalg.norm(path.travel, axis=1) for path in paths])
    subject = np.concatenate([path.subject for path in paths])
    seconds = float((ends - begins)[inside].sum())
    return 100 * float(camera[inside].sum()) / seconds, 100 * float(subject[inside].sum()) / seconds
