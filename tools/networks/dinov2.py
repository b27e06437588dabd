"""DINOv2's forward pass. It gives what transformers' does, on packed weights and without seconds of imports."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from judge.evidence.linear import PackedLinear

_Norm = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class _Block:
    before_attention: _Norm
    to_attention: PackedLinear
    """Queries, keys and values at once."""
    from_attention: PackedLinear
    before_mlp: _Norm
    widen: PackedLinear
    narrow: PackedLinear


class Dinov2:
    """Only the products are in `dtype`. The running sum stays in fp32, which keeps most of bf16's noise out."""

    def __init__(self, folder: Path, config: dict[str, Any], device: torch.device, dtype: torch.dtype) -> None:
        files = sorted(folder.glob("model*.safetensors"))
        weights = {
            name.removeprefix("dinov2."): tensor.to(device, torch.float32)
            for path in files
            for name, tensor in load_file(path).items()
        }
        if "embeddings.cls_token" not in weights:
            raise ValueError("it has no model.safetensors of a DINOv2")
        self._dtype, self._patch = dtype, config["patch_size"]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]

        def pair(name: str) -> _Norm:
            return weights[f"{name}.weight"], weights[f"{name}.bias"]

        def linear(*names: str, scale: str | None = None) -> PackedLinear:
            weight, bias = (torch.cat(parts) for parts in zip(*map(pair, names), strict=True))
            if scale:
                weight, bias = weight * weights[scale][:, None], bias * weights[scale]
            return PackedLinear(weight.flatten(1).to(dtype), bias.to(dtype))

        self._project = linear("embeddings.patch_embeddings.projection")
        self._class, self._places = weights["embeddings.cls_token"], weights["embeddings.position_embeddings"]
        self._blocks = [
            _Block(
                pair(f"{layer}.norm1"),
                linear(*(f"{layer}.attention.attention.{part}" for part in ("query", "key", "value"))),
                linear(f"{layer}.attention.output.dense", scale=f"{layer}.layer_scale1.lambda1"),
                pair(f"{layer}.norm2"),
                linear(f"{layer}.mlp.fc1"),
                linear(f"{layer}.mlp.fc2", scale=f"{layer}.layer_scale2.lambda1"),
            )
            for layer in (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"]))
        ]
        self._last_norm = pair("layernorm")
        self._places_of = lru_cache(maxsize=16)(self._resized_places)

    def __call__(self, pictures: Tensor) -> Tensor:
        """From pictures x RGB x height x width to their tokens, the class token first."""
        patches = pictures.unfold(2, self._patch, self._patch).unfold(3, self._patch, self._patch)
        count, _, rows, columns, *_ = patches.shape
        flat = patches.permute(0, 2, 3, 1, 4, 5).reshape(count, rows * columns, -1).to(self._dtype)
        first = (self._class + self._places[:, :1]).expand(count, -1, -1)
        tokens = torch.cat([first, self._project(flat) + self._places_of(rows, columns)], dim=1)
        for block in self._blocks:
            asked = block.to_attention(self._normed(tokens, block.before_attention).to(self._dtype))
            query, key, value = asked.unflatten(2, (3, self._heads, -1)).permute(2, 0, 3, 1, 4)
            tokens += block.from_attention(
                functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
            )
            wide = block.widen(self._normed(tokens, block.before_mlp).to(self._dtype))
            tokens += block.narrow(functional.gelu(wide))
        return self._normed(tokens, self._last_norm)

    def _normed(self, tokens: Tensor, norm: _Norm) -> Tensor:
        return functional.layer_norm(tokens, tokens.shape[-1:], *norm, self._epsilon)

    def _resized_places(self, rows: int, columns: int) -> Tensor:
        side = round((self._places.shape[1] - 1) ** 0.5)
        square = self._places[:, 1:].unflatten(1, (side, side)).permute(0, 3, 1, 2)
        return functional.interpolate(square, (rows, columns), mode="bicubic").flatten(2).mT.contiguous()
