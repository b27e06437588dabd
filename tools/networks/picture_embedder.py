"""DINO features: what a picture shows, whatever its size or compression."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.networks import network
from judge.media.pictures import Pixels, resize

_IMAGENET_MEAN, _IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_BATCH = 8


class PictureEmbedder:
    def __init__(self, folder: Path) -> None:
        from transformers import AutoModel

        self._model = AutoModel.from_pretrained(folder, dtype=torch_dtype()).to(torch_device()).eval()

    def tokens(
        self, pictures: Sequence[Pixels], grid: tuple[int, int] = (16, 16)
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Class tokens (n, d) and patch tokens (n, rows, columns, d), of pictures stretched to (columns, rows) patches.

        Time grows with the number of patches: 16x16 is the usual 224 px, and 8x8 is four times quicker.
        """
        import torch

        patch = self._model.config.patch_size
        batches = []
        for first in range(0, len(pictures), _BATCH):
            batch = np.stack([resize(p, (grid[0] * patch, grid[1] * patch)) for p in pictures[first : first + _BATCH]])
            scaled = (torch.from_numpy(batch) / 255 - torch.tensor(_IMAGENET_MEAN)) / torch.tensor(_IMAGENET_DEVIATION)
            with torch.inference_mode():
                output = self._model(pixel_values=scaled.permute(0, 3, 1, 2).to(torch_device(), torch_dtype()))
            batches.append(output.last_hidden_state.float().cpu().numpy())
        tokens = np.concatenate(batches)
        # DINOv3 puts register tokens between the class token and the patches.
        return tokens[:, 0], tokens[:, -grid[0] * grid[1] :].reshape(len(tokens), grid[1], grid[0], -1)


@network("facebook/dinov2-small")
def picture_embedder(folder: Path) -> PictureEmbedder:
    return PictureEmbedder(folder)


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scaled to length 1, so that a dot product is a cosine."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12), np.float32)
