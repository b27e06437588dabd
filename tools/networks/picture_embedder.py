"""DINO features: what a picture shows, whatever its size or compression."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.networks import loading, network, quieten_transformers
from judge.media.pictures import Pixels, resize

_IMAGENET_MEAN, _IMAGENET_DEVIATION = np.array([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], np.float32)
_BATCH = 8


class PictureEmbedder:
    def __init__(self, folder: Path) -> None:
        self._folder, self._config = folder, json.loads((folder / "config.json").read_bytes())
        self._models: dict[Any, Callable[[Any], Any]] = {}
        self._model(exact=False)

    def tokens(
        self, pictures: Sequence[Pixels], grid: tuple[int, int] = (16, 16), *, exact: bool = False
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Class tokens (n, d) and patch tokens (n, rows, columns, d), of pictures stretched to (columns, rows) patches.

        Time grows with the number of patches: 16x16 is the usual 224 px, and 8x8 is four times quicker.
        `exact` keeps to fp32 on any hardware: bf16 is quicker, and moves a cosine by about 0.001.
        """
        import torch

        model = self._model(exact)
        batches = []
        for first in range(0, len(pictures), _BATCH):
            batch = np.stack([self.sized(pixels, grid) for pixels in pictures[first : first + _BATCH]])
            with torch.inference_mode():
                batches.append(model(standardised(batch)).float().cpu().numpy())
        tokens = np.concatenate(batches)
        # DINOv3 puts register tokens between the class token and the patches.
        return tokens[:, 0], tokens[:, -grid[0] * grid[1] :].reshape(len(tokens), grid[1], grid[0], -1)

    def sized(self, pixels: Pixels, grid: tuple[int, int]) -> Pixels:
        """As small as the network will see it."""
        patch = self._config["patch_size"]
        return resize(pixels, (grid[0] * patch, grid[1] * patch))

    def _model(self, exact: bool) -> Callable[[Any], Any]:
        import torch

        dtype = torch.float32 if exact else torch_dtype()
        if dtype not in self._models:
            with loading:
                self._models[dtype] = self._models.get(dtype) or self._read(dtype)
        return self._models[dtype]

    def _read(self, dtype: Any) -> Callable[[Any], Any]:
        if self._config.get("model_type") == "dinov2" and not self._config.get("use_swiglu_ffn"):
            from .dinov2 import Dinov2

            return Dinov2(self._folder, self._config, torch_device(), dtype)
        from transformers import AutoModel

        quieten_transformers()
        model = AutoModel.from_pretrained(self._folder, dtype=dtype).to(torch_device()).eval()
        return lambda pictures: model(pixel_values=pictures.to(dtype)).last_hidden_state


def standardised(pictures: Pixels) -> Any:
    """A stack of pictures as networks trained on ImageNet take it, on their device."""
    import torch

    scaled = (pictures / np.float32(255) - _IMAGENET_MEAN) / _IMAGENET_DEVIATION
    return torch.from_numpy(scaled).permute(0, 3, 1, 2).to(torch_device())


@network("facebook/dinov2-small", uses_transformers=False)
def picture_embedder(folder: Path) -> PictureEmbedder:
    return PictureEmbedder(folder)


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scaled to length 1, so that a dot product is a cosine."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12), np.float32)
