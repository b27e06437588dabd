"""Whether one sentence follows from another, within a language or across two."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

from judge.evidence.hardware import torch_device
from judge.evidence.networks import network

_MOST_TOKENS = 256


class Entailer:
    def __init__(self, folder: Path) -> None:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        self._model.to(torch_device()).eval()
        self._lock = Lock()  # The tokenizer keeps its padding as state.

    def follows(self, premise: str, claims: Sequence[str]) -> list[float]:
        """The probability of each claim, given the premise."""
        import torch

        with self._lock:
            tokens = self._tokenizer(
                [premise] * len(claims),
                list(claims),
                padding=True,
                truncation=True,
                max_length=_MOST_TOKENS,
                return_tensors="pt",
            )
        with torch.inference_mode():
            shares = self._model(**tokens.to(torch_device())).logits.softmax(1)
        return list(shares[:, self._model.config.label2id["entailment"]].tolist())


@network("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli")
def entailer(folder: Path) -> Entailer:
    return Entailer(folder)
