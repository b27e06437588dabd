"""One file's sound, as the tools that listen see it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from judge.evidence.bench import Bench
from judge.evidence.feed import FeedData
from judge.media.media import Media
from judge.media.sound import SPEECH_RATE, Samples

from ..feeds.sound import BAND_EDGES, FLOOR_DB, STEP, Levels, Speech, Waveform
from ..motion.runs import runs

Span = tuple[float, float]
Signal = NDArray[np.float32]

SOUND_FEEDS = (Waveform, Levels, Speech)
NO_AUDIO = "There is no audio track."
INAUDIBLE_DB = -68.0
"""Lost in any room's own noise, at a volume that suits speech."""

_SPEAKING = 0.5  # Silero's own threshold.
_BREATH = 0.3  # Seconds; a shorter pause is part of the phrase.
# The detector fires briefly and weakly on a piano note or a door; on the tuning clips every phrase passed both.
_SHORTEST_PHRASE, SURELY_SPEAKING = 0.2, 0.75
_LOUDEST_SAMPLE = 0.5  # Where quiet sound is brought to, for networks that were trained on normal levels.


def step(second: float) -> int:
    return max(0, round(second / STEP))


@dataclass(frozen=True, eq=False)
class Track:
    duration: float
    """The picture's. Sound that stops sooner counts as silence, and sound that runs on is not heard."""
    waveform: FeedData
    levels: FeedData
    speech: FeedData

    @cached_property
    def level(self) -> Signal:
        return self._fitted(self.levels["level"], FLOOR_DB)

    @cached_property
    def bands(self) -> Signal:
        return self._fitted(self.waveform["bands"].reshape(-1, len(BAND_EDGES) - 1), FLOOR_DB)

    @cached_property
    def likely_speech(self) -> Signal:
        return self._fitted(self.speech["speech"], 0)

    @cached_property
    def phrases(self) -> list[Span]:
        """When somebody speaks."""
        joined: list[tuple[int, int]] = []
        for first, stop in runs(self.likely_speech > _SPEAKING):
            if joined and (first - joined[-1][1]) * STEP < _BREATH:
                first = joined.pop()[0]
            joined.append((first, stop))
        return [
            (first * STEP, stop * STEP)
            for first, stop in joined
            if (stop - first) * STEP >= _SHORTEST_PHRASE and self.likely_speech[first:stop].max() >= SURELY_SPEAKING
        ]

    @cached_property
    def speaking(self) -> NDArray[np.bool_]:
        flags = np.zeros(len(self.level), bool)
        for start, end in self.phrases:
            flags[step(start) : step(end)] = True
        return flags

    @cached_property
    def background(self) -> NDArray[np.bool_]:
        """Steps clear of speech, its breaths and its echo."""
        from scipy.ndimage import maximum_filter1d

        return np.asarray(~maximum_filter1d(self.speaking, 2 * step(0.1) + 1))

    @property
    def is_silent(self) -> bool:
        return bool((self.level > INAUDIBLE_DB).sum() * STEP < min(0.1, self.duration / 2))

    def samples(self, *spans: Span) -> Samples:
        """Those stretches end to end, at 16 kHz and a normal level."""
        parts = [self.waveform["samples"][max(0, round(a * SPEECH_RATE)) : round(b * SPEECH_RATE)] for a, b in spans]
        joined = np.concatenate([np.zeros(0), *parts], dtype=np.float32)
        return np.asarray(joined * (_LOUDEST_SAMPLE / max(float(np.abs(joined).max(initial=0)), 1e-4)), np.float32)

    def phrases_within(self, start: float, end: float) -> list[Span]:
        return [(max(a, start), min(b, end)) for a, b in self.phrases if a < end and b > start]

    def _fitted(self, rows: Signal, filler: float) -> Signal:
        count = max(1, step(self.duration))
        padding = [(0, max(0, count - len(rows)))] + [(0, 0)] * (rows.ndim - 1)
        return np.pad(rows[:count].astype(np.float32), padding, constant_values=filler)


def track_of(bench: Bench, media: Media) -> Track:
    """Declare `feeds=SOUND_FEEDS`."""
    return Track(media.duration, *(bench.feed(feed, media) for feed in SOUND_FEEDS))


def seconds_of(spans: list[Span]) -> float:
    return sum(end - start for start, end in spans)
