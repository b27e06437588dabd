"""Where networks run, at what precision and on how many threads."""

import os
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch


def thread_count() -> int:
    """The cores that this process may use, unless OMP_NUM_THREADS says fewer."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(cores, int(asked))) if asked.isdigit() else cores


@cache
def torch_device() -> "torch.device":
    import torch

    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@cache
def torch_dtype() -> "torch.dtype":
    """bf16 only where the hardware has it: emulated, it is 4 to 40 times slower than fp32."""
    import torch

    if torch_device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
