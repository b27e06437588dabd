"""What a viewer would hold against the video.

The metrics go by the one best frame, which in a quiet shot is nearly arbitrary. A fault needs more: that no frame
about as good is where it should be.
"""

from collections.abc import Iterator

import numpy as np

from judge.records.keyframes import KeyframeResponse
from judge.records.place import Place
from judge.records.result import Finding

from ..motion.runs import runs
from . import formulas
from .footage import Segment
from .responses import Matching
from .scores import Floats

KINDS = (
    "keyframe_missing", "keyframe_mistimed", "keyframe_order", "keyframe_altered",
    "keyframe_flash", "keyframe_freeze", "keyframe_return", "grid_shown", "wrong_structure",
)  # fmt: skip

_AS_GOOD = 0.12  # Of similarity. A tuning video's first frame lay 0.11 under its best one.
_ALTERED = 0.76  # Similarity. True matches in the tuning videos gave 0.80 or more.
_NOTICED_SECONDS = 0.2
_OUT_OF_WINDOW_SECONDS = 0.75  # The least size of a keyframe that appears only outside its window.
_LONG_HOLD_SECONDS = 0.6
_ELSEWHERE_PSNR = 3.0  # dB under the threshold, at which the picture has really left the keyframe.


def faults(matching: Matching, responses: list[KeyframeResponse]) -> Iterator[Finding]:
    scores, times = matching.scores, matching.footage.times
    alike = np.where(matching.valid, formulas.similarity(scores.cosine, scores.psnr, scores.ssim, matching.limits), -1)
    showing = matching.valid & (alike >= alike.max(axis=1, keepdims=True) - _AS_GOOD)
    shown = [times[row] for row in showing[: len(responses)]]
    absent = [response for response in responses if response.best_time is None]
    yield from _grids(matching, len(responses))
    yield from (_missing(matching, response, len(absent) / len(responses)) for response in absent)
    disordered = list(_out_of_order(matching, responses, shown))
    yield from disordered
    for key, response in enumerate(responses):
        if response.best_time is not None and all(found.subject != str(key + 1) for found in disordered):
            yield from _mistimed(response, shown[key])
        if response.matched:
            yield from _altered(matching, response, alike[key])
            yield from _flash_or_freeze(matching, response)
            yield from _returns(matching, response, shown)


def wrong_structure(structure: str | None, planned: int, segments: list[Segment]) -> Iterator[Finding]:
    """Size 2 is the other format, and 1 another number of shots."""
    start, end, count = segments[0].start, segments[-1].end, len(segments)
    if structure == "one_take" and count > 1:
        note = f"One take was asked for, but the video cuts at {segments[1].start:.2f} s ({count} shots in all)."
        yield Finding(kind="wrong_structure", start=segments[1].start, end=segments[-1].start, size=2, note=note)
    elif structure == "multi_shot" and count == 1:
        note = f"Several shots were asked for, but the video is one take from {start:.2f} to {end:.2f} s."
        yield Finding(kind="wrong_structure", start=start, end=end, size=2, note=note)
    elif structure == "multi_shot" and planned > 1 and planned != count:
        note = f"The keyframes plan {planned} shots, but the video has {count} from {start:.2f} to {end:.2f} s."
        yield Finding(kind="wrong_structure", start=start, end=end, size=1, note=note)


def _finding(kind: str, response: KeyframeResponse, span: tuple[float, float], size: float, said: str) -> Finding:
    note = f"Keyframe {response.keyframe} {said}."
    return Finding(kind=kind, subject=str(response.keyframe), start=span[0], end=span[1], size=size, note=note)


def _grids(matching: Matching, first_grid: int) -> Iterator[Finding]:
    footage, showing = matching.footage, matching.valid[first_grid:].any(axis=0)
    if stretches := runs(showing):
        start, end = footage.span(*max(stretches, key=lambda stretch: stretch[1] - stretch[0]))
        note = f"The storyboard grid itself is on screen from {start:.2f} to {end:.2f} s."
        share = float(footage.lengths @ showing) / footage.duration
        yield Finding(kind="grid_shown", start=start, end=end, size=share, note=note)


def _missing(matching: Matching, response: KeyframeResponse, share: float) -> Finding:
    duration, closest = matching.footage.duration, response.closest
    start, end = (min(edge, duration) for edge in response.window or (0.0, duration))
    said = "never appears"
    if response.target is not None:
        said += f", though due at {response.target:.2f} s" + ", after the video ends" * (response.target > duration)
    if closest.cosine >= matching.limits.lingering_cosine:
        said += f"; the frame at {closest.time:.2f} s has like content, but is another picture"
    return _finding("keyframe_missing", response, (start, end), share, said)


def _out_of_order(matching: Matching, responses: list[KeyframeResponse], shown: list[Floats]) -> Iterator[Finding]:
    """Those left out of the longest chain of keyframes that can be seen in their prescribed order."""
    present = [key for key in matching.plan.order if len(shown[key])]
    chains: dict[int, tuple[float, list[int]]] = {0: (-1.0, [])}  # By length: the earliest end, and its keyframes.
    for key in present:
        for length, (end, chain) in sorted(chains.items(), reverse=True):
            later = shown[key][shown[key] >= end]
            if len(later) and later[0] < chains.get(length + 1, (np.inf,))[0]:
                chains[length + 1] = float(later[0]), [*chain, key]
    kept = chains[max(chains)][1]
    for key in (key for key in present if key not in kept):
        time, place = responses[key].best_time or 0.0, present.index(key)
        wrong = [m for m in kept if (present.index(m) < place) == (time < (responses[m].best_time or 0.0))]
        other = responses[(wrong or kept)[0]]
        then = other.best_time or 0.0
        way, due = ("before", "follow") if time < then else ("after", "precede")
        said = f"appears at {time:.2f} s, {way} keyframe {other.keyframe} ({then:.2f} s), which it should {due}"
        share = (len(present) - len(kept)) / (len(present) - 1)
        found = _finding("keyframe_order", responses[key], (time, time), share, said)
        yield found.model_copy(update={"against": Place(start=then, end=then)})


def _mistimed(response: KeyframeResponse, shown: Floats) -> Iterator[Finding]:
    if response.target is not None:
        time = float(shown[np.abs(shown - response.target).argmin()])
        off = time - response.target
        said = f"is due at {response.target:.2f} s, and appears {abs(off):.2f} s {'late' if off > 0 else 'early'}"
    elif response.matched:
        return
    else:
        time, off = response.best_time or 0.0, 0.0
        said = f"appears at {time:.2f} s, outside the part of the video that it was meant for"
    size = abs(off) if response.matched else max(abs(off), _OUT_OF_WINDOW_SECONDS)
    if size >= _NOTICED_SECONDS:
        yield _finding("keyframe_mistimed", response, (time, time), size, said)


def _altered(matching: Matching, response: KeyframeResponse, alike: Floats) -> Iterator[Finding]:
    """By the frame that is most alike on all three scores, which need not be the one with the highest cosine."""
    if alike.max() < _ALTERED:
        best = matching.closeness(response.keyframe - 1, int(alike.argmax()))
        said = (
            f"is only loosely reproduced, at best at {best.time:.2f} s "
            f"(PSNR {best.psnr:.0f} dB, SSIM {best.ssim:.2f}, cosine {best.cosine:.2f})"
        )
        yield _finding("keyframe_altered", response, (best.time, best.time), 1 - float(alike.max()), said)


def _flash_or_freeze(matching: Matching, response: KeyframeResponse) -> Iterator[Finding]:
    assert response.response
    start, end = response.response
    if response.flash is not None and response.flash < 1:
        said = f"only flashes up, for {end - start:.2f} s at {start:.2f} s"
        yield _finding("keyframe_flash", response, (start, end), 1 - response.flash, said)
    frames = matching.footage.frames(start, end)
    if (held := matching.held_seconds(frames.start, frames.stop)) >= _LONG_HOLD_SECONDS:
        said = f"stands as a still for {held:.2f} s between {start:.2f} and {end:.2f} s"
        yield _finding("keyframe_freeze", response, (start, end), min(1.0, held / matching.share), said)


def _returns(matching: Matching, response: KeyframeResponse, shown: list[Floats]) -> Iterator[Finding]:
    assert response.time is not None
    key, footage = response.keyframe - 1, matching.footage
    others = np.concatenate([np.zeros(0), *shown[:key], *shown[key + 1 :]])
    for group in formulas.clusters(shown[key].tolist(), matching.share, matching.limits):
        between = matching.scores.psnr[key, footage.frames(*sorted((response.time, group[0])))]
        has_left = between.min(initial=np.inf) < matching.limits.psnr - _ELSEWHERE_PSNR
        # A loop gives one picture twice, and then each answers the other's return.
        if has_left and not group[0] <= response.time <= group[-1] and not np.isin(group, others).any():
            said = f"is matched at {response.time:.2f} s, and is seen again from {group[0]:.2f} to {group[-1]:.2f} s"
            yield _finding("keyframe_return", response, (group[0], group[-1]), max(0.01, group[-1] - group[0]), said)
