"""The picture-and-caption network that the embedded model and the tools share."""

from pathlib import Path
from typing import TYPE_CHECKING

from judge.evidence.networks import network

if TYPE_CHECKING:
    from judge.evidence.siglip import Matcher


@network("google/siglip2-base-patch16-224", ("config.json", "model.safetensors", "tokenizer.model"))
def matcher(folder: Path) -> Matcher:
    from judge.evidence.siglip import Matcher

    return Matcher(folder)
