"""Whisper: what is said in up to 30 seconds of sound, when, and how sure it is of each piece."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.networks import network
from judge.media.sound import SPEECH_RATE, Samples

WINDOW_SECONDS = 30
_FRAME_SECONDS = 0.02
# Nobody speaks faster, even in a script that takes three tokens a character: more means that it is looping.
_TOKENS_A_SECOND = 12
_MOST_TOKENS = 400
_LOOP_TOKENS = 24


@dataclass(frozen=True)
class Piece:
    """A word, a part of one, or a Chinese character or two."""

    text: str
    start: float
    end: float
    confidence: float


@dataclass(frozen=True)
class Listening:
    """A window of sound, encoded."""

    states: Any
    seconds: float
    languages: dict[str, float]
    """The probability of each, by its ISO 639-1 code."""
    no_speech: float


class Recogniser:
    def __init__(self, folder: Path) -> None:
        from transformers import AutoTokenizer, WhisperFeatureExtractor, WhisperForConditionalGeneration

        def load(attention: str) -> Any:
            return WhisperForConditionalGeneration.from_pretrained(
                folder, dtype=torch_dtype(), attn_implementation=attention
            )

        # Only the slow, eager attention gives its weights, and only the decoder's are needed, for the times.
        self._model = load("eager")
        self._model.model.encoder = load("sdpa").model.encoder
        self._model.to(torch_device()).eval()
        self._features = WhisperFeatureExtractor.from_pretrained(folder)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._config = self._model.generation_config
        self._languages = {token.strip("<|>"): number for token, number in self._config.lang_to_id.items()}
        self._end = self._tokenizer.eos_token_id

    def listen(self, samples: Samples) -> Listening:
        import torch

        with torch.inference_mode():
            states = self._model.model.encoder(self._spectrogram(samples)).last_hidden_state
        logits = self._step(states, [self._config.decoder_start_token_id]).logits[0, -1].float()
        shares = logits[list(self._languages.values())].softmax(0)
        no_speech = float(logits.softmax(0)[self._config.no_timestamps_token_id - 1])
        languages = dict(zip(self._languages, shares.tolist(), strict=True))
        return Listening(states, len(samples) / SPEECH_RATE, languages, no_speech)

    def write(self, heard: Listening, language: str) -> list[Piece]:
        """Greedy, so the same sound always gives the same text."""
        import torch

        tokens: list[int] = []
        confidences, attention = [], []
        given, cache = self._opening(language), None
        for _ in range(min(_MOST_TOKENS, round(_TOKENS_A_SECOND * (heard.seconds + 1)))):
            output = self._step(heard.states, given, cache, output_attentions=True)
            logits, cache = output.logits[0, -1].float().clone(), output.past_key_values
            logits[self._config.suppress_tokens] = logits[self._end + 1 :] = -torch.inf
            heads = [output.cross_attentions[layer][0, head, -1] for layer, head in self._config.alignment_heads]
            attention.append(torch.stack(heads)[:, : round(heard.seconds / _FRAME_SECONDS)].float().cpu().numpy())
            if (token := int(logits.argmax())) == self._end or _is_looping(tokens):
                break
            tokens.append(token)
            confidences.append(float(logits.softmax(0)[token]))
            given = [token]
        return self._pieces(tokens, confidences, _onsets(np.stack(attention, axis=1))) if tokens else []

    def weigh(self, heard: Listening, language: str, text: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each of a text's tokens but punctuation: its log probability as what the window says, and how much
        higher that is than with no sound, where only the language speaks for it."""
        opening = self._opening(language)
        tokens = self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)[:_MOST_TOKENS]
        spoken = [bool(re.search(r"[\w\ufffd]", self._tokenizer.decode([token]))) for token in tokens]

        def likelihoods(listening: Listening) -> NDArray[np.float32]:
            logits = self._step(listening.states, opening + tokens[:-1]).logits[0, len(opening) - 1 :].float()
            return np.asarray(logits.log_softmax(1)[range(len(tokens)), tokens].cpu().numpy()[spoken], np.float32)

        with_sound = likelihoods(heard)
        return with_sound, with_sound - likelihoods(self._silence)

    def _spectrogram(self, samples: Samples) -> Any:
        features = self._features(samples, sampling_rate=SPEECH_RATE, return_tensors="pt").input_features
        return features.to(torch_device(), torch_dtype())

    @cached_property
    def _silence(self) -> Listening:
        return self.listen(np.zeros(SPEECH_RATE, np.float32))

    def _opening(self, language: str) -> list[int]:
        config = self._config
        task = config.task_to_id["transcribe"]
        return [config.decoder_start_token_id, self._languages[language], task, config.no_timestamps_token_id]

    def _step(self, states: Any, tokens: list[int], cache: Any = None, **options: bool) -> Any:
        import torch

        with torch.inference_mode():
            given = torch.tensor([tokens], device=torch_device())
            return self._model(
                encoder_outputs=(states,), decoder_input_ids=given, cache=cache, use_cache=True, **options
            )

    def _pieces(self, tokens: list[int], confidences: list[float], onsets: list[float]) -> list[Piece]:
        pieces, first = [], 0
        for stop in range(1, len(tokens) + 1):
            text = self._tokenizer.decode(tokens[first:stop], clean_up_tokenization_spaces=False)
            if not text.endswith("\ufffd"):  # Else the character's last bytes are in the next token.
                end = onsets[min(stop, len(onsets) - 1)]
                pieces.append(Piece(text.replace("\ufffd", ""), onsets[first], end, min(confidences[first:stop])))
                first = stop
        return pieces


def _is_looping(tokens: list[int]) -> bool:
    last = tokens[-_LOOP_TOKENS:]
    return len(last) == _LOOP_TOKENS and any(last[period:] == last[:-period] for period in range(1, 7))


def _onsets(attention: NDArray[np.float32]) -> list[float]:
    """When each token starts: the best path, forwards in time, through heads x tokens x frames of attention."""
    from scipy.ndimage import median_filter

    scaled = (attention - attention.mean(axis=1, keepdims=True)) / (attention.std(axis=1, keepdims=True) + 1e-9)
    gains = np.cumsum(median_filter(scaled.mean(axis=0), (1, 7)), axis=1)
    best, entries = gains[0], []
    for gain in gains[1:]:
        entries.append(best - gain)
        best = gain + np.maximum.accumulate(entries[-1])
    frames = [gains.shape[1] - 1]
    for entry in reversed(entries):
        frames.append(int(entry[: frames[-1] + 1].argmax()))
    return [0.0, *(frame * _FRAME_SECONDS for frame in reversed(frames[1:]))]


@network("openai/whisper-base")
def recogniser(folder: Path) -> Recogniser:
    return Recogniser(folder)
