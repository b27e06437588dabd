"""Reads a large checkpoint at the precision that it will run in, without ever holding the file's own."""

import math
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open

from judge.evidence.linear import PackedLinear, is_halved

_ALIGNED = 32  # Elements: a cache line at two bytes each.


def read_weights(folder: Path, dtype: torch.dtype, without: str = "") -> dict[str, torch.Tensor]:
    """fp32 tensors become `dtype`. `from_pretrained` would map the whole file too, which triples the peak memory."""
    weights: dict[str, torch.Tensor] = {}
    for path in sorted(folder.glob("model*.safetensors")):
        weights |= _converted(path, dtype, without)
    return weights


def pack_linears(model: torch.nn.Module, weights: dict[str, torch.Tensor], folder: Path) -> None:
    """Halves the memory of an fp32 model that was built on `read_weights`, and quickens it.

    The layers' own weights stay mapped but are never read, so they take no memory.
    """
    layers = (layer for layer in model.modules() if type(layer) is torch.nn.Linear and is_halved(layer.weight))
    by_address = {layer.weight.data_ptr(): layer for layer in layers}
    for path in sorted(folder.glob("model*.safetensors")):
        with safe_open(path, "pt") as file:
            names = [name for name in file.offset_keys() if name in weights]
        for name in names:
            if layer := by_address.get(weights[name].data_ptr()):
                with safe_open(path, "pt") as file:  # Closing it gives its pages back.
                    layer.forward = PackedLinear(file.get_tensor(name), layer.bias)  # type: ignore[method-assign,assignment]


def _converted(path: Path, dtype: torch.dtype, without: str) -> dict[str, torch.Tensor]:
    weights, shapes = {}, {}
    with safe_open(path, "pt") as file:
        for name in (name for name in file.offset_keys() if name != without):
            if dtype != torch.float32 and file.get_slice(name).get_dtype() == "F32":
                shapes[name] = file.get_slice(name).get_shape()
            else:
                weights[name] = file.get_tensor(name)
    sizes = [math.ceil(math.prod(shape) / _ALIGNED) * _ALIGNED for shape in shapes.values()]
    # One block from NumPy, which asks for huge pages: faulting in small ones takes longer than converting.
    block = torch.from_numpy(np.empty((sum(sizes) + _ALIGNED) * dtype.itemsize, np.uint8)).view(dtype)
    start = -(block.data_ptr() // dtype.itemsize) % _ALIGNED
    for (name, shape), size in zip(shapes.items(), sizes, strict=True):
        with safe_open(path, "pt") as file:  # Closing it gives its pages back.
            weights[name] = block[start : start + math.prod(shape)].view(shape).copy_(file.get_tensor(name))
        start += size
    return weights
