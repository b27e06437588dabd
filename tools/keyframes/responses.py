"""From scores and windows to each keyframe's match, and the six metrics."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from judge.records.keyframes import Closeness, KeyframeResponse, Thresholds

from ..motion.runs import runs
from . import formulas
from .footage import Footage
from .inputs import Inputs
from .scores import Scores
from .windows import Plan, Window

Flags = NDArray[np.bool_]
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Matching:
    inputs: Inputs
    plan: Plan
    windows: list[Window | None]
    footage: Footage
    scores: Scores
    limits: Thresholds
    complete: Callable[[list[int]], None] = lambda _frames: None
    """Fills in the missing cosines of these frames."""

    @cached_property
    def valid(self) -> Flags:
        return self.scores.valid(self.limits)

    @property
    def share(self) -> float:
        """Seconds of video for each keyframe."""
        return self.footage.duration / len(self.windows)

    def responses(self) -> list[KeyframeResponse]:
        return [self._response(key) for key in range(len(self.windows))]

    def closeness(self, key: int, frame: int) -> Closeness:
        self._cosine(key, frame)
        return closeness(self.scores, key, frame, float(self.footage.times[frame]))

    def _in_window(self, key: int) -> Flags:
        inside = np.zeros(len(self.footage.times), bool)
        if window := self.windows[key]:
            inside[slice(*window.frames(self.footage))] = True
        return inside

    def _best(self, key: int, among: Flags) -> int | None:
        return int(np.where(among, self.scores.cosine[key], -np.inf).argmax()) if among.any() else None

    def _moment(self, frame: int, among: Flags, target: float | None) -> float:
        """In a held picture, the best frame is best by noise. So take the nearest to the target, or the first."""
        footage = self.footage
        ties: list[int] = np.flatnonzero(among & footage.held).tolist() if footage.held[frame] else [frame]
        nearest_first = sorted(ties, key=lambda tie: abs(footage.times[tie] - (target or 0)))
        return float(footage.times[next(tie for tie in nearest_first if footage.is_same(frame, tie))])

    def _run(self, key: int) -> tuple[int, int] | None:
        """The unbroken stretch of valid frames that answers the keyframe. It may run on past the window."""
        among, window = self.valid[key] & self._in_window(key), self.windows[key]
        if (best := self._best(key, among)) is None or window is None:
            return None
        position = self.plan.positions[key]
        if position.at is None and window.target is not None:
            best = int(np.flatnonzero(among)[0 if position.role == "first" else -1])
        return next((first, stop) for first, stop in runs(self.valid[key]) if first <= best < stop)

    def _cosine(self, key: int, frame: int) -> float:
        if np.isnan(self.scores.cosine[key, frame]):
            self.complete([frame])
        return float(self.scores.cosine[key, frame])

    def _response(self, key: int) -> KeyframeResponse:
        valid, window, footage = self.valid[key], self.windows[key], self.footage
        among = valid & self._in_window(key)
        match, best = self._best(key, among), self._best(key, valid)
        closest = next(frame for frame in (match, best, int(self.scores.psnr[key].argmax())) if frame is not None)
        position = self.plan.positions[key]
        response = KeyframeResponse(
            keyframe=key + 1,
            matched=match is not None,
            role="timestamp" if position.at is not None else position.role,
            segment=None if window is None or window.segment is None else window.segment + 1,
            window=(window.start, window.end) if window else None,
            target=window.target if window else None,
            best_time=None if best is None else self._moment(best, valid, None),
            closest=self.closeness(key, closest),
            fit=self.inputs.references[key].fit,
            uniqueness=formulas.uniqueness(formulas.clusters(footage.times[valid].tolist(), self.share, self.limits)),
        )
        if match is None or window is None:
            return response
        response.time = self._moment(match, among, window.target)
        scores = (float(rows[key, match]) for rows in (self.scores.cosine, self.scores.psnr, self.scores.ssim))
        response.similarity = float(formulas.similarity(next(scores), next(scores), next(scores), self.limits))
        if position.at is not None or position.role or position.shot:
            # A frame's time may lie a rounding before the cut that it follows.
            time = response.time if window.target is not None else max(response.time, window.start)
            response.position = formulas.position(time, window)
        first, stop = self._interval(key)
        # What the window's edge cuts short is late or early, and no flash.
        response.flash = self._flash(first, stop)
        inside = first + np.flatnonzero(self._in_window(key)[first:stop])
        first, stop = int(inside[0]), int(inside[-1]) + 1
        response.response = start, end = footage.span(first, stop)
        response.freeze = formulas.freeze_score(self.held_seconds(first, stop), end - start)
        return response

    def _interval(self, key: int) -> tuple[int, int]:
        """The run; if that is short enough to be a flash, with the like frames that carry it on until it is not."""
        run, footage = self._run(key), self.footage
        assert run
        (first, stop), ended = run, {-1, len(footage.times)}
        while self._flash(first, stop) < 1 and (beside := [n for n in (first - 1, stop) if n not in ended]):
            frame = max(beside, key=lambda n: self.scores.psnr[key, n])
            if footage.breaks_before(max(frame, first)) or self._cosine(key, frame) < self.limits.lingering_cosine:
                ended.add(frame)
            else:
                first, stop = min(first, frame), max(stop, frame + 1)
        return first, stop

    def _flash(self, first: int, stop: int) -> float:
        return formulas.flash_score(float(self.footage.lengths[first:stop].sum()) + _ROUNDING, self.share, self.limits)

    def held_seconds(self, first: int, stop: int) -> float:
        return float(self.footage.lengths[first:stop] @ self.footage.held[first:stop])


def closeness(scores: Scores, key: int, frame: int, time: float) -> Closeness:
    return Closeness(time=time, **{name: round(float(rows[key, frame]), 4) for name, rows in vars(scores).items()})


def metrics(
    responses: list[KeyframeResponse], plan: Plan, minimal: bool
) -> tuple[dict[str, float | None], dict[str, str]]:
    """The six metrics, and why each null one is undefined."""
    matched = [response for response in responses if response.matched]
    times = [time for n in plan.order if (time := responses[n].best_time) is not None]
    values = {
        "HR": len(matched) / len(responses),
        "KFS": sum(response.similarity or 0 for response in matched) / len(responses),
        "KPA": None if minimal else formulas.mean(response.position for response in matched),
        "KOC": formulas.order_consistency(times),
        "PAK": formulas.mean(min(response.flash or 0, response.freeze or 0) for response in matched),
        "RU": formulas.mean(response.uniqueness for response in responses),
    }
    unmatched = "No keyframe was matched in its window."
    positioned = any(p.at is not None or p.role or p.shot for p in plan.positions)
    no_position = "No matched keyframe has a role, a shot or a time." if matched or not positioned else unmatched
    reasons = {
        "KPA": "A minimal prompt gives no positions." if minimal else no_position,
        "KOC": "All the keyframes match one and the same frame, so they have no order."
        if len(times) > 1
        else f"Order needs two keyframes that appear, and {'only one does' if times else 'none does'}.",
        "PAK": unmatched,
        "RU": "No keyframe appears anywhere in the video.",
    }
    rounded = {name: value if value is None else round(value, 4) for name, value in values.items()}
    return rounded, {name: reason for name, reason in reasons.items() if values[name] is None}
