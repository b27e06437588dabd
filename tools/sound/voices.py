"""How far apart two voices are: the speech encoder's mean rows, along the directions that tell speakers apart."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judge.media.sound import SPEECH_RATE, Samples

from ..feeds.sound import decibels
from ..networks.speech_encoder import ROW_SECONDS, SpeechEncoder

Vectors = NDArray[np.float32]

READ_OUT_FILE = Path(__file__).with_name("voices.npz")
# Two lines of one speaker lie under the first figure, and most strangers' over the second.
UNLIKE, DIFFERENT = 0.6, 0.75

_LONGEST_SECONDS = 10
_FRAME, _HOP = 400, round(ROW_SECONDS * SPEECH_RATE)
_VOICED_DB = 18  # Below the loud frames; what is quieter is mostly the room.
_LEAST_ROWS = 30  # 0.6 s.
_DEPTHS = 2  # Deeper rows tell speakers apart less well.
_CHANCE = 6.0  # Means of few rows are less alike by chance: by this share, over the number of rows.


@dataclass(frozen=True)
class ReadOut:
    """For each depth, the average voice and a matrix of directions. `benchmarks/voices.py` fits it."""

    centre: Vectors
    directions: Vectors


@cache
def _shipped_read_out() -> ReadOut:
    with np.load(READ_OUT_FILE) as arrays:
        return ReadOut(**arrays)


@dataclass(frozen=True)
class Voiceprint:
    means: Vectors
    """Depths x the encoder's width."""
    rows: int

    def distance(self, other: Voiceprint) -> float:
        """0 for one recording, and about 1 for strangers."""
        read_out = _shipped_read_out()
        ours, theirs = (np.einsum("dw,dwk->dk", v.means - read_out.centre, read_out.directions) for v in (self, other))
        cosines = (ours * theirs).sum(axis=1) / (np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1))
        return max(0.0, float(1 - cosines.mean() * (1 + _CHANCE * (1 / self.rows + 1 / other.rows))))


def voiceprint_of(encoder: SpeechEncoder, speech: Samples) -> Voiceprint | None:
    """None if there is too little of it."""
    speech = speech[: _LONGEST_SECONDS * SPEECH_RATE]
    if len(speech) < _HOP * _LEAST_ROWS:
        return None
    level = decibels((np.lib.stride_tricks.sliding_window_view(speech, _FRAME)[::_HOP] ** 2).mean(axis=1))
    voiced = np.flatnonzero(level > np.percentile(level, 95) - _VOICED_DB)
    if len(voiced) < _LEAST_ROWS:
        return None
    return Voiceprint(encoder.states(speech)[:_DEPTHS, voiced].mean(axis=1), len(voiced))
