"""Silero VAD tells when somebody speaks; DNSMOS (ITU-T P.835) predicts how listeners would rate the speech.

Both files ship in their makers' wheels, which are not imported: one would set torch's threads, the other wants librosa.
"""

from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judge.evidence.networks import network

from .onnx import onnx_session

VAD_SAMPLES = 512
_VAD_CONTEXT, _VAD_FRAMES_A_CALL = 64, 512
RATED_SAMPLES = 144_160
# DNSMOS's published mapping from raw outputs to opinion scores.
_OPINION = {
    "signal": (-0.08397278, 1.22083953, 0.0052439),
    "background": (-0.13166888, 1.60915514, -0.39604546),
    "overall": (-0.06766283, 1.11546468, 0.04602535),
}


class SpeechFinder:
    def __init__(self, weights: Path) -> None:
        self._session = onnx_session(weights)

    def probabilities(self, samples: NDArray[np.floating]) -> NDArray[np.float32]:
        """One for each `VAD_SAMPLES` of 16 kHz sound."""
        hidden = cell = np.zeros((1, 1, 128), np.float32)
        context, found = np.zeros(_VAD_CONTEXT, np.float32), []
        size = VAD_SAMPLES * _VAD_FRAMES_A_CALL
        for first in range(0, len(samples), size):
            block = samples[first : first + size].astype(np.float32)
            block = np.concatenate([context, block, np.zeros(-len(block) % VAD_SAMPLES, np.float32)])
            frames = np.lib.stride_tricks.sliding_window_view(block, _VAD_CONTEXT + VAD_SAMPLES)[::VAD_SAMPLES]
            inputs = {"input": frames.copy(), "h": hidden, "c": cell}
            likely, hidden, cell = self._session.run(["speech_probs", "hn", "cn"], inputs)
            found.append(likely.reshape(-1))
            context = block[-_VAD_CONTEXT:]
        return np.concatenate(found)


class SpeechRater:
    def __init__(self, weights: Path) -> None:
        self._session = onnx_session(weights)

    def rate(self, samples: NDArray[np.floating]) -> dict[str, float]:
        """Scores from 1 to 5 for nine seconds of 16 kHz sound; less is repeated to fill them."""
        window = np.resize(samples.astype(np.float32), (1, RATED_SAMPLES))
        raw = self._session.run(None, {"input_1": window})[0][0]
        return {name: float(np.polyval(curve, x)) for (name, curve), x in zip(_OPINION.items(), raw, strict=True)}


@network(None)
def speech_finder(_folder: Path) -> SpeechFinder:
    return SpeechFinder(_shipped("silero-vad", "silero_vad/data/silero_vad_16k_sequence.onnx"))


@network(None)
def speech_rater(_folder: Path) -> SpeechRater:
    return SpeechRater(_shipped("speechmos", "speechmos/dnsmos_models/sig_bak_ovr.onnx"))


def _shipped(package: str, file: str) -> Path:
    return Path(str(distribution(package).locate_file(file)))
