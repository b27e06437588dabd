"""One video against its keyframes. The scores are cached; all that follows from them is quick."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from judge.evidence.bench import Bench
from judge.records.keyframes import Thresholds
from judge.records.result import Result

from ..feeds.thumbnails import Thumbnails
from ..networks.picture_embedder import picture_embedder
from .footage import Footage
from .inputs import read_inputs
from .mapping import Adviser, map_shots
from .responses import Matching
from .scores import Scores, score
from .windows import Plan, windows

_DECIDE_SCORES = {"cosine", "psnr", "ssim", "side", "patches"}


class Survey:
    def __init__(self, bench: Bench, limits: Thresholds) -> None:
        self._bench, self._media, self._limits = bench, bench.files[0], limits
        self.inputs = read_inputs(bench, limits.side)
        thumbnails = bench.feed(Thumbnails, self._media)
        times = np.asarray(thumbnails["time"], np.float64)
        self.footage = Footage(times, max(self._media.duration, times[-1] + 1e-2), thumbnails["grey"], limits)
        self.plan = Plan.of(self.inputs.positions, bench.context.structure)

    @cached_property
    def scores(self) -> Scores:
        return self.of_frames(None)

    @cached_property
    def edit(self) -> dict[str, list[float]]:
        return dict(self._bench.run("shots").values["files"][0])

    def of_frames(self, frames: Sequence[int] | None) -> Scores:
        """Every score of these frames; or, of all frames, the scores that decide which are valid."""

        def compute() -> Result:
            media, embedder = self._media, self._bench.load(picture_embedder)
            chosen = media.frames() if frames is None else media.frames_at(self.footage.times[list(frames)].tolist())
            scores = score(chosen, self.inputs, embedder, self._limits, gated=frames is None)
            return Result(summary="Scores", values={name: rows.tolist() for name, rows in vars(scores).items()})

        kept = self._bench.kept((frames, self._limits.model_dump(include=_DECIDE_SCORES)), compute)
        return Scores(**{name: np.array(rows, np.float64) for name, rows in kept.values.items()})

    def complete(self, frames: list[int]) -> None:
        wanted = [n for n in frames if np.isnan(self.scores.cosine[:, n] + self.scores.ssim[:, n]).any()]
        for name, rows in vars(self.of_frames(wanted)).items() if wanted else ():
            known = getattr(self.scores, name)
            known[:, wanted] = np.where(np.isnan(known[:, wanted]), rows, known[:, wanted])

    def matching(self, adviser: Adviser | None) -> tuple[Matching, str]:
        """Also says what mapped the keyframes to segments."""
        segments = self.footage.segments(self.edit) if self.plan.by_shot else [self.footage.whole]
        valid_cosine = np.where(self.scores.valid(self._limits), self.scores.cosine, np.nan)
        mapping, mapped_by = map_shots(self.plan, segments, self.footage, valid_cosine, adviser)
        found = windows(self.plan, mapping, segments)
        return Matching(self.inputs, self.plan, found, self.footage, self.scores, self._limits), mapped_by
