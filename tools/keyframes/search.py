"""Finds the valid frames and the best ones, while embedding few.

Every frame is a candidate. One that passes a pixel test gets an estimated cosine, from the embedded frames on either
side and from its own PSNR and SSIM, with a margin. It is embedded if, within that margin, it could be the best frame
or lie on the other side of the threshold. So a video in which no frame stands out is embedded whole.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from judge.records.keyframes import Thresholds

from . import formulas
from .comparison import View
from .footage import Footage
from .scores import Floats, Scores

Stretch = tuple[int, int, int]
"""A keyframe, and the first frame and the stop of a span in which its best frame is wanted."""
Frames = NDArray[np.intp]

# Errors grow with the distance from the keyframe, so all is reckoned in log(1 - cosine), the "unlikeness".
# These weights are fitted to seven tuning videos with 210 keyframes, exact and redrawn.
_PER_DECIBEL, _PER_LOG_SSIM = -0.074, 0.6
# Of 130 clips cut from those, none differs from the literal method with these; 1 does with 1.2 first, and 4 with 1.
_OF_WANDERING, _OF_PIXEL_SURPRISE, _LEAST_MARGIN = 1.5, 0.3, 0.04
_LONGEST_GAP = 1.0  # Seconds between embedded frames.
_LEAST_STEP = 0.05  # Grey levels, so that still frames lie apart too.


def search(view: View, footage: Footage, stretches: Sequence[Stretch], limits: Thresholds) -> Scores:
    return _Search(view, footage, stretches, limits).run()


def _unlikeness(score: Floats | float, least: float = 1e-5) -> Floats:
    return np.asarray(np.log(1 + least - score))


class _Search:
    def __init__(self, view: View, footage: Footage, stretches: Sequence[Stretch], limits: Thresholds) -> None:
        self._view, self._footage, self._limits = view, footage, limits
        self._scores = scores = view.pixel_scores()
        self._passes = (scores.psnr >= limits.psnr) | (scores.ssim >= limits.ssim)
        self._candidates = np.flatnonzero(self._passes.any(axis=0))
        self._by_pixels = _PER_DECIBEL * scores.psnr + _PER_LOG_SSIM * _unlikeness(scores.ssim, 1e-4)
        self._way = np.cumsum(footage.steps + _LEAST_STEP)
        rows = ((view.keys.index(key), first, stop) for key, first, stop in stretches if key in view.keys)
        contests = ((row, first + np.flatnonzero(self._passes[row, first:stop])) for row, first, stop in rows)
        self._contests = [(row, frames) for row, frames in contests if len(frames)]

    def run(self) -> Scores:
        cosine, wanted = self._scores.cosine, list(self._seeds())
        while True:
            self._view.vectors(wanted)
            known = self._view.embedded()
            cosine[:, known] = self._view.cosines(known)
            if not len(unknown := np.setdiff1d(self._candidates, known)):
                return self._scores
            gaps = np.searchsorted(known, unknown)
            safety = self._estimate(unknown, known, gaps)
            # One frame from each gap, the least safe: what it shows often clears the others.
            doubtful = np.lexsort((safety, gaps))
            doubtful = doubtful[safety[doubtful] < 1]
            if not (wanted := unknown[doubtful[np.unique(gaps[doubtful], return_index=True)[1]]].tolist()):
                return self._scores

    def _seeds(self) -> Iterator[int]:
        candidates = self._candidates.tolist()
        yield from candidates[:1] + candidates[-1:]
        yield from (int(frames[self._by_pixels[row, frames].argmin()]) for row, frames in self._contests)
        # Nothing is estimated across a cut.
        yield from (frame for frame in candidates[1:-1] if any(map(self._footage.breaks_before, (frame, frame + 1))))

    def _estimate(self, frames: Frames, known: Frames, gaps: Frames) -> Floats:
        """Fills in their passing cosines, and says by how many margins each frame is clear of changing a result."""
        before, after, way, cosine = known[gaps - 1], known[gaps], self._way, self._scores.cosine
        share = (way[frames] - way[before]) / (way[after] - way[before])

        def between(logs: Floats) -> Floats:
            return np.asarray(np.log((1 - share) * np.exp(logs[:, before]) + share * np.exp(logs[:, after])))

        unlike, surprise = between(_unlikeness(cosine)), self._by_pixels[:, frames] - between(self._by_pixels)
        # A descriptor that wanders from one embedded frame to the next strays from the line as a Brownian bridge does.
        apart = np.linalg.norm(np.diff(self._view.vectors(known), axis=0), axis=1)[gaps - 1]
        wandering = np.sqrt(share * (1 - share)) * apart / np.sqrt(2 * np.exp(unlike))
        margin = _OF_WANDERING * wandering + _OF_PIXEL_SURPRISE * np.abs(surprise) + _LEAST_MARGIN
        unlike, threshold, passes = unlike + surprise, _unlikeness(self._limits.cosine), self._passes[:, frames]
        cosine[:, frames] = np.where(passes & (unlike < threshold), np.minimum(1, 1 + 1e-5 - np.exp(unlike)), np.nan)

        safety = np.full(len(way), np.inf)
        safety[frames] = np.where(passes, np.abs(unlike - threshold) / margin, np.inf).min(axis=0)
        for row, rivals in self._contests:
            best = min(threshold, _unlikeness(cosine[row, np.intersect1d(rivals, known)].max()))
            rivals, places, _ = np.intersect1d(frames, rivals, return_indices=True)
            safety[rivals] = np.minimum(safety[rivals], (unlike[row, places] - best) / margin[row, places])
        # A finding quotes the frame that is most alike on all three scores.
        alike = formulas.similarity(cosine, self._scores.psnr, self._scores.ssim, self._limits)
        safety[np.where(self._scores.valid(self._limits), alike, -1).argmax(axis=1)] = 0
        start, time, end = (self._footage.times[some] for some in (before, frames, after))
        off_middle = np.abs(2 * time - start - end) / np.maximum(end - start, _LONGEST_GAP)
        safety[frames] = np.minimum(safety[frames], np.where(end - start > _LONGEST_GAP, 0.5 + off_middle / 4, np.inf))
        return np.asarray(safety[frames])
