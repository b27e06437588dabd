"""One video against its keyframes. The scores are cached; all that follows from them is quick."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from judge.evidence.bench import Bench
from judge.media.frames import Frame
from judge.records.keyframes import Thresholds
from judge.records.result import Result

from ..feeds.thumbnails import Thumbnails
from ..networks.picture_embedder import picture_embedder
from .comparison import View, compare
from .footage import Footage
from .inputs import read_inputs
from .mapping import Adviser, map_shots
from .responses import Matching
from .scores import Scores
from .search import Stretch, search
from .windows import Plan, Window, windows

_DECIDE_SCORES = {"cosine", "psnr", "ssim", "side", "patches", "worst_psnr", "best_psnr"}


class Survey:
    def __init__(self, bench: Bench, limits: Thresholds) -> None:
        self._bench, self._media, self._limits = bench, bench.files[0], limits
        self.inputs = read_inputs(bench, limits.side)
        thumbnails = bench.feed(Thumbnails, self._media)
        times = np.asarray(thumbnails["time"], np.float64)
        self.footage = Footage(times, max(self._media.duration, times[-1] + 1e-2), thumbnails["grey"], limits)
        self.plan = Plan.of(self.inputs.positions, bench.context.structure)

    @cached_property
    def edit(self) -> dict[str, list[float]]:
        return dict(self._bench.run("shots").values["files"][0])

    def of_frame(self, frame: int) -> Scores:
        """Every score of one frame, without looking at the others."""

        def compute() -> Scores:
            views = self._compare(self._media.frames_at([float(self.footage.times[frame])]))
            return _joined(views, lambda view: replace(view.pixel_scores(), cosine=view.cosines([0])))

        return self._kept(frame, compute)

    def matching(self, adviser: Adviser | None) -> tuple[Matching, str]:
        """Also says what mapped the keyframes to segments."""
        footage, keys = self.footage, range(len(self.plan.positions))
        segments = footage.segments(self.edit) if self.plan.by_shot else [footage.whole]
        stretches = [(key, *Window(part.start, part.end).frames(footage)) for key in keys for part in segments]
        scores = self._searched(stretches)
        valid_cosine = np.where(scores.valid(self._limits), scores.cosine, np.nan)
        mapping, mapped_by = map_shots(self.plan, segments, footage, valid_cosine, adviser)
        found = windows(self.plan, mapping, segments)
        scores = self._searched(
            stretches + [(key, *window.frames(footage)) for key, window in enumerate(found) if window]
        )
        complete = partial(self._complete, scores)
        return Matching(self.inputs, self.plan, found, footage, scores, self._limits, complete), mapped_by

    @cached_property
    def _views(self) -> list[View]:
        return self._compare(self._media.frames())

    def _compare(self, frames: Iterable[Frame]) -> list[View]:
        embedder = self._bench.load(picture_embedder)
        return compare(frames, self.inputs, embedder, self._limits, self._bench.settings.home)

    def _searched(self, stretches: list[Stretch]) -> Scores:
        of_view = partial(search, footage=self.footage, stretches=stretches, limits=self._limits)
        return self._kept(sorted(set(stretches)), lambda: _joined(self._views, of_view))

    def _complete(self, scores: Scores, frames: list[int]) -> None:
        def of_view(view: View) -> Scores:
            return Scores(view.cosines(frames), *np.empty((2, len(view.keys), 0)))

        scores.cosine[:, frames] = self._kept(frames, lambda: _joined(self._views, of_view)).cosine

    def _kept(self, label: object, compute: Callable[[], Scores]) -> Scores:
        def result() -> Result:
            return Result(summary="Scores", values={name: rows.tolist() for name, rows in vars(compute()).items()})

        kept = self._bench.kept((label, self._limits.model_dump(include=_DECIDE_SCORES)), result)
        return Scores(**{name: np.array(rows, np.float64) for name, rows in kept.values.items()})


def _joined(views: list[View], of_view: Callable[[View], Scores]) -> Scores:
    order = np.argsort([key for view in views for key in view.keys])
    parts = zip(*(vars(of_view(view)).values() for view in views), strict=True)
    return Scores(*(np.concatenate(rows)[order] for rows in parts))
