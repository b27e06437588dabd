"""A linear layer whose weights are laid out once for oneDNN's kernels.

`torch.nn.Linear` lays them out again at every call in bf16, and in fp32 uses MKL, which is half as quick on AMD.
"""

import torch
from torch.nn import functional


class PackedLinear(torch.nn.Module):
    def __init__(self, weight: torch.Tensor, bias: torch.Tensor | None, *, gelu: bool = False) -> None:
        super().__init__()
        self._is_packed = weight.is_cpu and torch.backends.mkldnn.is_available()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight.detach()) if self._is_packed else weight
        self._bias, self._gelu = bias, gelu

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        if self._is_packed:
            after: tuple[str, list[float], str] = ("gelu", [], "none") if self._gelu else ("none", [], "")
            result: torch.Tensor = torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *after)
            return result
        result = functional.linear(rows, self._weight, self._bias)
        return functional.gelu(result) if self._gelu else result
