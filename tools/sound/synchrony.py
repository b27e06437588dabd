"""The delay between a mouth and a voice: sound swells as the mouth opens, and dips as it closes."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData

from ..feeds.sound import STEP, decibels
from .track import Track, step

Curve = NDArray[np.float64]

_REACH = 0.7
"""The largest delay that is looked for, in seconds."""
# These gave the tuning clips' true peaks the widest lead over those of mouths paired with other clips' voices.
_MOUTH_BANDS = slice(4, 10)  # 750 to 4000 Hz, which closed lips shut off.
_RANGE_DB = 30
_SMOOTHING, _SYLLABLE = 0.02, 0.15
_AROUND_SPEECH = 0.15
_UNREST_PIXELS = 1.0
_SAME_PEAK = 0.08
_LEAST_SPEECH = 0.6
# Strength is Fisher's z times the root of the seconds of speech. Unrelated pairs reach the first figure at some delay
# one time in 25. Less will do near zero, where most clips lie, and for a short line that the mouth follows closely.
_STRONG, _ENOUGH, _NEAR_ZERO, _CLOSELY = 0.78, 0.66, 0.1, 0.47
_LESSER_CUE = 0.7
_LEAST_LEAD = 0.14
_STILL = 8.0  # Pixels a second; mouths that spoke on the tuning clips had 24 or more.


@dataclass(frozen=True)
class Mouth:
    """The rows of the `Mouths` feed for one face in one shot."""

    time: Curve
    opening: Curve
    jaw: Curve
    darkness: Curve
    edges: Curve
    unrest: Curve

    @classmethod
    def of(cls, mouths: FeedData, rows: NDArray[np.intp]) -> "Mouth":
        return cls(*(mouths[field.name][rows] for field in fields(cls)))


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
        needed = _ENOUGH if abs(self.seconds) <= _NEAR_ZERO or self.correlation >= _CLOSELY else _STRONG
        return self.strength >= needed and self.lead >= _LEAST_LEAD and not self.is_still

    @property
    def confidence(self) -> float:
        """From 0 to 1; what is sure has about 0.5 or more."""
        return float(np.clip(min(self.strength / _STRONG, self.lead / _LEAST_LEAD) / 2, 0, 1))


class Voice:
    def __init__(self, track: Track) -> None:
        from scipy.ndimage import maximum_filter1d

        level = decibels((10 ** (track.bands[:, _MOUTH_BANDS] / 10)).sum(axis=1)).astype(np.float64)
        speaking = maximum_filter1d(track.speaking, 2 * step(_AROUND_SPEECH) + 1)
        level = np.maximum(level, np.percentile(level[speaking], 95) - _RANGE_DB)
        self._swell = np.pad(_evened(_slope(level)) * speaking, (step(_REACH), 2 * step(_REACH)))
        self._speaking = np.pad(speaking.astype(np.float64), (step(_REACH), 2 * step(_REACH)))
        self._steps = len(level)

    def delay_after(self, mouth: Mouth) -> Delay | None:
        """None if too little is said while this mouth is seen."""
        from scipy.ndimage import gaussian_filter1d
        from scipy.signal import find_peaks

        steps = np.arange(step(mouth.time[0]), min(self._steps, step(mouth.time[-1])))
        if len(steps) < step(_LEAST_SPEECH):
            return None
        window = slice(steps[0], steps[-1] + 1 + 2 * step(_REACH))
        swell, speaking = self._swell[window], self._speaking[window]
        opening, jaw, darkness, edges, unrest = (
            np.interp((steps + 0.5) * STEP, mouth.time, curve)
            for curve in (mouth.opening, mouth.jaw, mouth.darkness, mouth.edges, mouth.unrest)
        )
        seconds = np.correlate(speaking, np.ones(len(steps))) * STEP
        if seconds[step(_REACH)] < _LEAST_SPEECH and seconds.max() < 2 * _LEAST_SPEECH:
            return None
        motion = _evened(_slope(opening)) + _evened(_slope(darkness))
        motion += _LESSER_CUE * (_evened(_slope(jaw)) + _evened(_slope(edges)))
        motion /= 1 + (gaussian_filter1d(unrest, step(0.05)) / _UNREST_PIXELS) ** 2
        energy = np.correlate(swell**2, np.ones(len(steps))) * np.correlate(speaking, motion**2)
        correlation = np.correlate(swell, motion) / np.sqrt(energy + 1e-9)
        strength = np.arctanh(0.999 * correlation) * np.sqrt(seconds) * (seconds >= _LEAST_SPEECH)
        best = int(strength.argmax())
        rivals = [strength[peak] for peak in find_peaks(strength)[0] if abs(peak - best) > step(_SAME_PEAK)]
        lead = strength[best] - max([0, *rivals]) if 0 < best < len(strength) - 1 else 0
        is_still = bool(np.percentile(np.abs(_slope(opening)), 95) / STEP < _STILL)
        return Delay(best * STEP - _REACH, float(correlation[best]), float(strength[best]), float(lead), is_still)


def _slope(curve: Curve) -> Curve:
    from scipy.ndimage import gaussian_filter1d

    return np.asarray(gaussian_filter1d(curve, step(_SMOOTHING), order=1))


def _evened(slope: Curve) -> Curve:
    """So that every syllable counts, not just the largest movement."""
    from scipy.ndimage import gaussian_filter1d

    even = slope / np.sqrt(gaussian_filter1d(slope**2, step(_SYLLABLE)) + 0.3 * np.mean(slope**2) + 1e-12)
    return np.asarray(even / max(float(even.std()), 1e-6))
