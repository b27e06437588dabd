"""Where networks run, and at what precision."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch


@cache
def torch_device() -> torch.device:
    import torch

    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@cache
def torch_dtype() -> torch.dtype:
    """bf16 only where the hardware has it: emulated, it is 4 to 40 times slower than fp32."""
    import torch

    if torch_device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
