"""What the sound planters build with: a source's sound, its speech, and episodes cut from them."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from judge.analysis.probe.planting import Plot, Unsuitable, rewrite, whole_sound, with_artefact
from judge.evidence.case import Case
from judge.items.item import Item
from judge.media.sound import Samples, read_sound
from judge.media.writing import write_video

RATE = 32_000
_SHOT_EDGE, _SHOT_FPS = 256, 12  # The picture of such an episode is not what is judged.
_AUDIBLE = 1e-3


@dataclass(frozen=True)
class Sound:
    samples: Samples
    """Channels x samples; the planter's own copy."""
    rate: int

    @property
    def seconds(self) -> float:
        return float(self.samples.shape[1] / self.rate)

    def between(self, start: float, end: float) -> Samples:
        """A view, to be changed in place."""
        return self.samples[:, max(0, round(start * self.rate)) : round(end * self.rate)]

    def is_audible(self, start: float, end: float) -> bool:
        return bool(self.between(start, end).std() > _AUDIBLE)


def sound_of(plot: Plot, least_seconds: float = 2.0) -> Sound:
    found = whole_sound(plot.source.files[0])
    sound = found and Sound(*found)
    if not sound or sound.seconds < least_seconds or not sound.is_audible(0, sound.seconds):
        raise Unsuitable
    return sound


def with_sound(plot: Plot, sound: Sound) -> Item:
    path = rewrite(plot.source.files[0], plot.folder / "flawed.mp4", sound=(sound.samples, sound.rate))
    return with_artefact(plot.source.item, path)


def spoken_lines(plot: Plot, source: Case) -> list[dict[str, Any]]:
    """The source's lines with their times or, if it has no script, what is heard in it."""
    values = plot.judge.tool("transcribe", source.item).values
    heard = [{**segment, "line": segment["text"], "speaker": None} for segment in values.get("segments", [])]
    return [line for line in values.get("lines") or heard if "start" in line]


def one_voice(plot: Plot, source: Case) -> Samples:
    """The longest stretch of one speaker, at `RATE`. A source without named speakers is taken to have one."""
    turns = [list(lines) for _, lines in groupby(spoken_lines(plot, source), lambda line: line["speaker"])]
    spans = [(turn[0]["start"], turn[-1]["end"] + 0.1) for turn in turns]
    start, end = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
    return read_sound(source.files[0], RATE)[round(start * RATE) : round(end * RATE)]


def shot_with(plot: Plot, name: str, samples: Samples, rate: int = RATE, start: float = 0.0) -> Path:
    """The source's picture from `start`, for as long as this sound lasts."""
    times = (np.arange(round(samples.shape[-1] / rate * _SHOT_FPS)) / _SHOT_FPS).tolist()
    frames = plot.source.files[0].frames_at(start + time for time in times)
    pictures = zip(times, (frame.rgb(_SHOT_EDGE) for frame in frames), strict=True)
    return write_video(plot.folder / f"{name}.mp4", pictures, (samples, rate), fps=_SHOT_FPS)


def episode(*shots: Path, **context: Any) -> Item:
    return Item.parse({"stage": "episode", "artefact": list(shots), "context": context})
