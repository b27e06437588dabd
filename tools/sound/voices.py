"""How far apart two voices are. Pitch is left out: one actor's moved by an octave between lines on the tuning clips."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from judge.media.sound import SPEECH_RATE, Samples

from ..feeds.sound import decibels
from ..networks.recogniser import Recogniser

# Of 104 utterances by 14 tuning voices, half with added noise, echo and colour, one voice's pairs lay above the first
# figure one time in twenty and above the second one time in forty; four in five of the other pairs lay above both.
ALIKE, DIFFERENT = 0.115, 0.13

_LONGEST_SECONDS = 10
_FRAME, _HOP, _FFT, _MELS, _CEPSTRA = 400, 160, 512, 40, 23
_VOICED_DB = 18  # Below the loud frames; what is quieter is mostly the room.
_LEAST_ROWS = 30  # 0.6 s.
_CHANCE = 4.0  # Means of few rows differ by chance: by this, over the number of rows.
_SPECTRUM_WEIGHT = 0.3


@dataclass(frozen=True)
class Voiceprint:
    mean: NDArray[np.float32]
    variance: NDArray[np.float32]
    rows: int
    shapes: NDArray[np.float32]
    """Unit vectors: the shape of the spectrum at each voiced frame."""

    def distance(self, other: "Voiceprint") -> float:
        """The gap between the mean timbres, and between each sound and the nearest that the other voice made."""
        timbre = np.mean((self.mean - other.mean) ** 2 / (self.variance + other.variance + 1e-4))
        apart = 1 - self.shapes @ other.shapes.T
        spectrum = (np.median(apart.min(axis=0)) + np.median(apart.min(axis=1))) / 2
        return max(0.0, float(timbre - _CHANCE * (1 / self.rows + 1 / other.rows) + _SPECTRUM_WEIGHT * spectrum))


def voiceprint_of(recogniser: Recogniser, speech: Samples) -> Voiceprint | None:
    """None if there is too little of it."""
    from scipy.fft import dct

    speech = speech[: _LONGEST_SECONDS * SPEECH_RATE]
    if len(speech) < 2 * _HOP * _LEAST_ROWS:
        return None
    frames = np.lib.stride_tricks.sliding_window_view(speech, _FRAME)[::_HOP]
    level = decibels((frames**2).mean(axis=1))
    voiced = level > np.percentile(level, 95) - _VOICED_DB
    if voiced[::2].sum() < _LEAST_ROWS:
        return None
    rows = recogniser.timbre(speech)[np.flatnonzero(voiced[::2])]
    spectra = decibels(np.abs(np.fft.rfft(frames[voiced] * np.hanning(_FRAME), _FFT)) ** 2 @ _mel_filters().T)
    cepstra = dct(np.maximum(spectra, spectra.max(axis=1, keepdims=True) - 50), norm="ortho")[:, 1 : _CEPSTRA + 1]
    shapes = cepstra * np.arange(1, _CEPSTRA + 1) ** 0.7  # Evens out their spreads.
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-9
    return Voiceprint(rows.mean(axis=0), rows.var(axis=0), len(rows), shapes.astype(np.float32))


@cache
def _mel_filters() -> NDArray[np.float64]:
    low, high, *bins = np.log(1 + np.array([120, 7000, *np.fft.rfftfreq(_FFT, 1 / SPEECH_RATE)]) / 700)
    centres, width = np.linspace(low, high, _MELS + 2, retstep=True)
    return np.asarray(np.maximum(0, 1 - np.abs(np.array(bins) - centres[1:-1, np.newaxis]) / width))
