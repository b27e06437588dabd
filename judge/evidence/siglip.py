"""SigLIP 2, which scores a caption against a picture. It errs elsewhere than a chat model does, and reads Chinese."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from cachetools import LRUCache
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor
from torch.nn.functional import normalize
from transformers import SiglipConfig, SiglipModel

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.weights import pack_linears, read_weights
from judge.media.pictures import Pixels, resize

_VOCABULARY = "text_model.embeddings.token_embedding.weight"
_KEPT_VECTORS = 2048


class _MappedVocabulary(torch.nn.Module):
    """Half of the checkpoint is this table, and a caption needs a few of its rows: it stays on disk."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        with safe_open(path, "pt") as file:
            self._table = file.get_tensor(_VOCABULARY)

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        rows: torch.Tensor = self._table[tokens.cpu()]
        return rows.to(torch_device(), torch_dtype())


class Matcher:
    def __init__(self, folder: Path) -> None:
        config = SiglipConfig.from_pretrained(folder)
        config.text_config.vocab_size = 1
        weights = read_weights(folder, torch_dtype(), without=_VOCABULARY)
        model = SiglipModel.from_pretrained(None, config=config, state_dict=weights, dtype=torch_dtype())
        self._model = model.to(torch_device()).eval()
        pack_linears(self._model, weights, folder)
        self._model.text_model.embeddings.token_embedding = _MappedVocabulary(folder / "model.safetensors")
        self._tokenizer = SentencePieceProcessor(str(folder / "tokenizer.model"))
        self._side, self._length = config.vision_config.image_size, config.text_config.max_position_embeddings
        self._pictures, self._captions = (LRUCache[str, torch.Tensor](_KEPT_VECTORS) for _ in range(2))
        self._one_at_a_time = threading.Lock()

    def logits(self, key: str, pixels: Callable[[], Pixels], captions: Sequence[str]) -> list[float]:
        """About 0 for a caption written for the picture, and -20 for an unrelated one. `key` names the picture."""
        with self._one_at_a_time, torch.inference_mode():
            scale, bias = self._model.logit_scale.float().exp(), self._model.logit_bias.float()
            picture = self._of_picture(key, pixels)
            return [float(picture @ self._of_caption(text) * scale + bias) for text in captions]

    def _of_picture(self, key: str, pixels: Callable[[], Pixels]) -> torch.Tensor:
        if key not in self._pictures:
            square = torch.tensor(resize(pixels(), (self._side, self._side))).permute(2, 0, 1)[None] / 127.5 - 1
            pooled = self._model.vision_model(square.to(torch_device(), torch_dtype())).pooler_output
            self._pictures[key] = normalize(pooled.float())[0]
        return self._pictures[key]

    def _of_caption(self, caption: str) -> torch.Tensor:
        if caption not in self._captions:
            # As it was trained: in lower case, and padded to the full length.
            tokens = [*self._tokenizer.encode(caption.lower())[: self._length - 1], self._tokenizer.eos_id()]
            tokens += [self._tokenizer.pad_id()] * (self._length - len(tokens))
            pooled = self._model.text_model(torch.tensor([tokens], device=torch_device())).pooler_output
            self._captions[caption] = normalize(pooled.float())[0]
        return self._captions[caption]
