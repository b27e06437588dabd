"""DETR finds people and 79 other kinds of everyday object (COCO's)."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.networks import network
from judge.media.pictures import Pixels, fit
from judge.records.place import WHOLE, Box, area, within

from .picture_embedder import standardised

_LEAST_CONFIDENCE = 0.5
_PIXELS = 170_000  # People's boxes moved by under 2% of the frame between this and twice as many.
_LONGEST_EDGE = 1333
# The published checkpoint names its ResNet's layers as timm does, and timm would bring torchvision with it.
_FROM_TIMM = (
    (r"(?<=conv_encoder\.model\.)conv1", "embedder.embedder.convolution"),
    (r"(?<=conv_encoder\.model\.)bn1", "embedder.embedder.normalization"),
    (r"layer(\d)\.(\d+)", lambda match: f"encoder.stages.{int(match[1]) - 1}.layers.{match[2]}"),
    (r"\.conv(\d)", lambda match: f".layer.{int(match[1]) - 1}.convolution"),
    (r"\.bn(\d)", lambda match: f".layer.{int(match[1]) - 1}.normalization"),
    (r"downsample\.0", "shortcut.convolution"),
    (r"downsample\.1", "shortcut.normalization"),
)


@dataclass(frozen=True)
class Thing:
    label: str
    box: Box
    confidence: float


class Detector:
    def __init__(self, folder: Path) -> None:
        import torch
        from safetensors.torch import load_file
        from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

        settings = json.loads((folder / "config.json").read_bytes())
        settings = {name: value for name, value in settings.items() if "backbone" not in name}
        config = DetrConfig(**settings, backbone_config=ResNetConfig(out_features=["stage4"]))
        weights = {_renamed(name): tensor for name, tensor in load_file(folder / "model.safetensors").items()}
        model: Any
        model, report = DetrForObjectDetection.from_pretrained(
            None, config=config, state_dict=weights, output_loading_info=True
        )
        if report["missing_keys"]:
            raise ValueError("it is not a DETR with a ResNet-50 backbone")
        self._model = model.to(torch_device(), memory_format=torch.channels_last).eval()
        # Boxes need more digits than bf16 has, so only the backbone, which takes most of the time, runs in it.
        backbone = self._model.model.backbone.model.to(torch_dtype())
        backbone.register_forward_pre_hook(lambda _, inputs: (inputs[0].to(torch_dtype()),))
        self._model.model.input_projection.register_forward_pre_hook(lambda _, inputs: (inputs[0].float(),))

    def find(self, pixels: Pixels, *, closely: bool = False) -> list[Thing]:
        """The surest first, with boxes in 0..1. Looking closely finds smaller objects, and takes twice as long."""
        import torch

        height, width = pixels.shape[:2]
        side = max(height, width) * math.sqrt(_PIXELS * (2 if closely else 1) / (height * width))
        pixels = fit(pixels, round(min(side, _LONGEST_EDGE)))
        with torch.inference_mode():
            output = self._model(pixel_values=standardised(pixels[None]))
        confidences, labels = output.logits[0].softmax(-1)[:, :-1].max(-1)
        rows = zip(labels.tolist(), output.pred_boxes[0].tolist(), confidences.tolist(), strict=True)
        things = [
            Thing(self._model.config.id2label[label], within(WHOLE, (x - w / 2, y - h / 2, x + w / 2, y + h / 2)), sure)
            for label, (x, y, w, h), sure in rows
            if sure >= _LEAST_CONFIDENCE
        ]
        return sorted((thing for thing in things if area(thing.box)), key=lambda thing: -thing.confidence)


def _renamed(name: str) -> str:
    for pattern, replacement in _FROM_TIMM:
        name = re.sub(pattern, replacement, name)
    return name


@network("facebook/detr-resnet-50")
def detector(folder: Path) -> Detector:
    return Detector(folder)
