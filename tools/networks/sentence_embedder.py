"""Sentence embeddings in which a Chinese sentence and its English translation lie close together."""

from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from judge.evidence.hardware import torch_device
from judge.evidence.networks import network

from .picture_embedder import unit

_BATCH = 32
_MOST_TOKENS = 128  # What the model was trained on.


class SentenceEmbedder:
    def __init__(self, folder: Path) -> None:
        from transformers import AutoModel, AutoTokenizer

        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModel.from_pretrained(folder).to(torch_device()).eval()
        self._lock = Lock()  # The tokenizer keeps its padding as state.

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text."""
        import torch

        distinct = sorted(set(texts), key=lambda text: (len(text), text))
        vectors: dict[str, NDArray[np.float32]] = {}
        for first in range(0, len(distinct), _BATCH):
            batch = distinct[first : first + _BATCH]
            with self._lock:
                tokens = self._tokenizer(
                    batch, padding=True, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt"
                )
            with torch.inference_mode():
                states = self._model(**tokens.to(torch_device())).last_hidden_state
            sums = (states * tokens["attention_mask"][..., None]).sum(1)
            vectors |= zip(batch, unit(sums.float().cpu().numpy()), strict=True)
        return np.stack([vectors[text] for text in texts])


@network("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
def sentence_embedder(folder: Path) -> SentenceEmbedder:
    return SentenceEmbedder(folder)
