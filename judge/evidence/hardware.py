"""Where networks run, and at what precision."""

import logging
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch

log = logging.getLogger(__name__)


@cache
def torch_device() -> torch.device:
    import torch

    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        # A card that is full, or too old for this build of PyTorch, still counts as available.
        torch.ones(1, device=device).sum().item()
    except RuntimeError as error:
        log.warning("Networks run on the CPU, since %s cannot be used: %s", device.type, str(error).partition("\n")[0])
        return torch.device("cpu")
    return device


@cache
def torch_dtype() -> torch.dtype:
    """bf16 only where the hardware has it: emulated, it is 4 to 40 times slower than fp32."""
    import torch

    if torch_device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch_device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32
