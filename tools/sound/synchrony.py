"""The delay between a mouth and a voice.

Two witnesses are heard. Sound swells as the mouth opens, which holds for a sob or a shout too. And Whisper's early
layers tell how open and how spread the lips must be for each sound, which is far sharper for plain speech.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData

from ..feeds.mouths import CUES
from ..feeds.sound import STEP, decibels
from ..networks.speech_encoder import ROW_SECONDS, SpeechEncoder
from .track import Track, step

Curve = NDArray[np.float64]

READ_OUT_FILE = Path(__file__).with_name("lips.npz")
_REACH = 0.7
"""The largest delay that is looked for, in seconds."""
_HEARD_AT_ONCE, _CONTEXT = 10.0, 1.0
# These gave the tuning clips' true peaks the widest lead over those of mouths paired with other clips' voices.
_MOUTH_BANDS = slice(5, 9)  # 1050 to 3000 Hz, which closed lips shut off.
_RANGE_DB = 30
_OPENS = {"opening": 1, "jaw": 1, "parting": 0.5, "darkness": 1, "gap": 0.5, "edges": 0.5}
_SHAPE_WEIGHTS = np.array([1, 0.75])
_BY_SHAPES, _BY_LOUDNESS = 1.0, 0.5
_SMOOTHING, _SYLLABLE = 0.02, 0.15
_AROUND_SPEECH = 0.15
_UNREST_PIXELS = 0.7
_SAME_PEAK = 0.08
LEAST_SPEECH = 0.6
# Strength is Fisher's z times the root of the seconds of speech. Unrelated pairs reach the first figure at some delay
# about one time in 70. Less will do close to no delay, where most clips lie and few chance peaks fall.
_STRONG, _ENOUGH, _IN_SYNC = 0.95, 0.75, 0.055
_LEAST_LEAD = 0.28
_STILL = 8.0  # Pixels a second; mouths that spoke on the tuning clips had 24 or more.


@dataclass(frozen=True)
class ReadOut:
    """From the encoder's rows, and from a mouth's cues, to the two shapes. `benchmarks/lips.py` fits it."""

    sound: Curve
    mouth: Curve


@cache
def shipped_read_out() -> ReadOut:
    with np.load(READ_OUT_FILE) as arrays:
        return ReadOut(**arrays)


@dataclass(frozen=True)
class Mouth:
    """The rows of the `Mouths` feed for one face in one shot."""

    time: Curve
    cues: Curve
    unrest: Curve

    @classmethod
    def of(cls, mouths: FeedData, rows: NDArray[np.intp]) -> Mouth:
        return cls(mouths["time"][rows], mouths["cues"][rows], mouths["unrest"][rows])

    def motion(self, steps: NDArray[np.intp]) -> Curve:
        """Steps x cues, played down while the head is restless."""
        from scipy.ndimage import gaussian_filter1d

        times = (steps + 0.5) * STEP
        unrest = gaussian_filter1d(np.interp(times, self.time, self.unrest), step(0.05))
        motion = evened(slope(resampled(self.cues, self.time, times)))
        return np.asarray(motion / (1 + (unrest / _UNREST_PIXELS) ** 2)[:, np.newaxis])

    @property
    def is_still(self) -> bool:
        opening = resampled(self.cues[:, :1], self.time, np.arange(self.time[0], self.time[-1], STEP))
        return bool(np.percentile(np.abs(slope(opening)), 95) / STEP < _STILL)


@dataclass(frozen=True)
class Delay:
    seconds: float
    """Positive when the sound is late."""
    correlation: float
    strength: float
    lead: float
    """Over the strongest other peak."""
    is_still: bool

    @property
    def is_sure(self) -> bool:
        return self.confidence >= 0.5 and not self.is_still

    @property
    def confidence(self) -> float:
        """From 0 to 1; what is sure has 0.5 or more."""
        needed = _ENOUGH if abs(self.seconds) <= _IN_SYNC else _STRONG
        return float(np.clip(min(self.strength / needed, self.lead / _LEAST_LEAD) / 2, 0, 1))


class Voice:
    def __init__(self, track: Track, encoder: SpeechEncoder, read_out: ReadOut | None = None) -> None:
        from scipy.ndimage import maximum_filter1d

        self._read_out = read_out or shipped_read_out()
        speaking = maximum_filter1d(track.speaking, 2 * step(_AROUND_SPEECH) + 1)
        level = decibels((10 ** (track.bands[:, _MOUTH_BANDS] / 10)).sum(axis=1, keepdims=True)).astype(np.float64)
        level = np.maximum(level, np.percentile(level[speaking], 95) - _RANGE_DB)
        margins = (step(_REACH), 2 * step(_REACH))
        self._swell, self._shapes = (
            np.pad(evened(change * speaking[:, np.newaxis]), (margins, (0, 0)))
            for change in (slope(level), _shape_changes(track, encoder, self._read_out))
        )
        self._speaking = np.pad(speaking.astype(np.float64), margins)
        self._steps = len(level)

    def delay_after(self, mouth: Mouth) -> Delay | None:
        """None if too little is said while this mouth is seen."""
        from scipy.signal import find_peaks

        steps = np.arange(step(mouth.time[0]), min(self._steps, step(mouth.time[-1])))
        if len(steps) < step(LEAST_SPEECH):
            return None
        window = slice(steps[0], steps[-1] + 1 + 2 * step(_REACH))
        speaking = self._speaking[window]
        seconds = np.correlate(speaking, np.ones(len(steps))) * STEP
        if seconds[step(_REACH)] < LEAST_SPEECH and seconds.max() < 2 * LEAST_SPEECH:
            return None
        motion = mouth.motion(steps)
        shapes = motion @ self._read_out.mouth * _SHAPE_WEIGHTS
        by_shapes = _correlation(self._shapes[window] * _SHAPE_WEIGHTS, shapes, speaking)
        by_loudness = _correlation(self._swell[window], motion @ [[_OPENS.get(cue, 0)] for cue in CUES], speaking)
        correlation = np.average([by_shapes, by_loudness], axis=0, weights=(_BY_SHAPES, _BY_LOUDNESS))
        strength = (_BY_SHAPES + _BY_LOUDNESS) * np.arctanh(0.999 * correlation) * np.sqrt(seconds)
        strength *= seconds >= LEAST_SPEECH
        best = int(strength.argmax())
        rivals = [strength[peak] for peak in find_peaks(strength)[0] if abs(peak - best) > step(_SAME_PEAK)]
        lead = strength[best] - max([0, *rivals]) if 0 < best < len(strength) - 1 else 0
        return Delay(best * STEP - _REACH, float(correlation[best]), float(strength[best]), float(lead), mouth.is_still)


def _shape_changes(track: Track, encoder: SpeechEncoder, read_out: ReadOut) -> Curve:
    changes = np.zeros((len(track.level), len(_SHAPE_WEIGHTS)))
    for first in range(0, len(changes), step(_HEARD_AT_ONCE)):
        steps = np.arange(first, min(len(changes), first + step(_HEARD_AT_ONCE)))
        if track.speaking[steps].any():
            start = max(0.0, first * STEP - _CONTEXT)
            rows = encoder.states(track.samples((start, steps[-1] * STEP + _CONTEXT)))[-1] @ read_out.sound
            changes[steps] = slope(resampled(rows, start + np.arange(len(rows)) * ROW_SECONDS, (steps + 0.5) * STEP))
    return changes


def _correlation(sound: Curve, motion: Curve, speaking: Curve) -> Curve:
    """Over all columns, at each delay."""
    shared = sum(np.correlate(heard, seen) for heard, seen in zip(sound.T, motion.T, strict=True))
    energy = np.correlate((sound**2).sum(axis=1), np.ones(len(motion))) * np.correlate(
        speaking, (motion**2).sum(axis=1)
    )
    return np.asarray(shared / np.sqrt(energy + 1e-9))


def resampled(curves: Curve, known: Curve, times: Curve) -> Curve:
    return np.stack([np.interp(times, known, curve) for curve in curves.T], axis=1)


def slope(curves: Curve) -> Curve:
    from scipy.ndimage import gaussian_filter1d

    return np.asarray(gaussian_filter1d(curves, step(_SMOOTHING), axis=0, order=1))


def evened(slopes: Curve) -> Curve:
    """So that every syllable counts, not just the largest movement."""
    from scipy.ndimage import gaussian_filter1d

    power = slopes**2
    even = slopes / np.sqrt(gaussian_filter1d(power, step(_SYLLABLE), axis=0) + 0.3 * power.mean(axis=0) + 1e-12)
    return np.asarray(even / np.maximum(even.std(axis=0), 1e-6))
