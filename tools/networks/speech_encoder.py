"""The front of Whisper's encoder, which still holds the voice and the shape of the mouth. Later layers keep only words.

It is a network of its own because read-outs are fitted to these weights: choosing another `recogniser` leaves it alone.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judge.evidence.hardware import torch_device
from judge.evidence.networks import network
from judge.media.sound import SPEECH_RATE, Samples

ROW_SECONDS = 0.02
_LAYERS, _WIDTH = 2, 512


class SpeechEncoder:
    def __init__(self, folder: Path) -> None:
        from transformers import WhisperFeatureExtractor, WhisperModel

        model = WhisperModel.from_pretrained(folder, encoder_layers=_LAYERS, decoder_layers=0)
        if model.config.d_model != _WIDTH:
            raise ValueError("the read-outs for lips and voices are fitted to Whisper base")
        self._encoder = model.encoder.float().to(torch_device()).eval()
        self._features = WhisperFeatureExtractor.from_pretrained(folder)

    def states(self, samples: Samples) -> NDArray[np.float32]:
        """Depths x rows x 512, for up to 30 s: before the first layer and after each, without their places in time."""
        import torch
        from torch.nn.functional import gelu

        encoder = self._encoder
        mel = self._features(samples, sampling_rate=SPEECH_RATE, padding="longest", return_tensors="pt").input_features
        with torch.inference_mode():
            rows = gelu(encoder.conv2(gelu(encoder.conv1(mel.to(torch_device()))))).mT
            places = encoder.embed_positions.weight[: rows.shape[1]]
            depths = [rows + places]
            for layer in encoder.layers:
                depths.append(layer(depths[-1], None))
            return np.asarray((torch.cat(depths) - places).cpu().numpy(), np.float32)


@network("openai/whisper-base")
def speech_encoder(folder: Path) -> SpeechEncoder:
    return SpeechEncoder(folder)
