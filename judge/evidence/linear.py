"""A linear layer whose weights are laid out once for the CPU's kernels. `torch.nn.Linear` does that at every call."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def is_halved(weight: Tensor) -> bool:
    """Whether FBGEMM will keep these weights in fp16. Its products and sums are still in fp32."""
    return weight.is_cpu and weight.dtype == torch.float32 and "fbgemm" in torch.backends.quantized.supported_engines


class PackedLinear:
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        self._apply: Callable[[Tensor], Tensor]
        if is_halved(weight):
            packed = torch.ops.quantized.linear_prepack_fp16(weight, bias)
            self._apply = lambda rows: torch.ops.quantized.linear_dynamic_fp16(rows, packed)
        elif weight.is_cpu and weight.dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported():
            packed = torch.ops.mkldnn._reorder_linear_weight(weight)
            self._apply = lambda rows: torch.ops.mkldnn._linear_pointwise(rows, packed, bias, "none", [], "")
        else:
            self._apply = lambda rows: functional.linear(rows, weight, bias)

    def __call__(self, rows: Tensor) -> Tensor:
        return self._apply(rows)
