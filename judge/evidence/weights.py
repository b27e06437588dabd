"""Reads a large checkpoint at the precision that it will run in, without ever holding the file's own."""

import math
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open

_ALIGNED = 32  # Elements: a cache line at two bytes each.


def read_weights(folder: Path, dtype: torch.dtype, without: str = "") -> dict[str, torch.Tensor]:
    """fp32 tensors become `dtype`. `from_pretrained` would map the whole file too, which triples the peak memory."""
    weights: dict[str, torch.Tensor] = {}
    for path in sorted(folder.glob("model*.safetensors")):
        weights |= _converted(path, dtype, without)
    return weights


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
