"""A frame as displayed: upright, with square pixels and the right colours, converted only when asked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from judge.media.hdr import HDR_TRANSFERS, tone_map
from judge.media.pictures import Pixels, crop, fitted, resize
from judge.media.planes import Planes, is_planar, is_untagged_hd, rows
from judge.records.place import WHOLE, Box

_JITTER = 1e-3  # Seconds; containers round timestamps.
_BEFORE_SQUEEZING = 320
_HALVABLE = ("yuv420p", "yuvj420p")
_AMPLE = 1.5  # Times the wanted size. From less, the second scaling would soften the picture.


@dataclass
class Frame(ABC):
    time: float
    size: tuple[int, int]
    """Width and height as displayed."""
    area: Box
    """The part that is not black bars."""
    _converted: dict[tuple[tuple[int, int], bool], Pixels] = field(default_factory=dict, init=False, repr=False)

    def rgb(self, side: int | None = None) -> Pixels:
        """The whole frame, scaled up or down to a longer edge of `side`. Shared, so do not write to it."""
        return self._scaled(fitted(*self.size, side), grey=False)

    def content(self, side: int | None = None, *, grey: bool = False) -> Pixels:
        """Like `rgb`, without black bars. `within(media.area, box)` turns a box on it into a displayed one."""
        if self.area == WHOLE:
            return self._scaled(fitted(*self.size, side), grey)
        x0, y0, x1, y1 = self.area
        wanted = fitted(round(self.size[0] * (x1 - x0)), round(self.size[1] * (y1 - y0)), side)
        whole = self._scaled((round(wanted[0] / (x1 - x0)), round(wanted[1] / (y1 - y0))), grey)
        return np.ascontiguousarray(resize(crop(whole, self.area), wanted))

    def squeezed(self, size: tuple[int, int], *, grey: bool = False) -> Pixels:
        """The content at just that small width and height: softer than `content`, and quick enough for every frame."""
        pixels = resize(self.content(max(_BEFORE_SQUEEZING, *size)), size)
        return _grey(pixels) if grey else pixels

    def _scaled(self, size: tuple[int, int], grey: bool) -> Pixels:
        if (size, grey) not in self._converted:
            self._converted[size, grey] = self._convert(size, grey)
        return self._converted[size, grey]

    @abstractmethod
    def _convert(self, size: tuple[int, int], grey: bool) -> Pixels: ...


@dataclass
class StillFrame(Frame):
    pixels: Pixels

    def _convert(self, size: tuple[int, int], grey: bool) -> Pixels:
        scaled = resize(self.pixels, size)
        return _grey(scaled) if grey else scaled


class Converter:
    """Keeps FFmpeg's scalers across one stream's frames: making one costs more than using it."""

    def __init__(self) -> None:
        self._scalers: dict[object, VideoReformatter] = {}
        self._halvings: list[av.VideoFrame] = []

    def convert(self, frame: av.VideoFrame, size: tuple[int, int], grey: bool) -> Pixels:
        turns = round(frame.rotation / 90) % 4
        width, height = size[::-1] if turns % 2 else size
        hdr = frame.color_trc in HDR_TRANSFERS
        transparent = any(component.is_alpha for component in frame.format.components)
        layout = "rgb48le" if hdr else "rgba" if transparent else "gray" if grey else "rgb24"
        scaler = self._scalers.setdefault((size, layout), VideoReformatter())
        scaled = scaler.reformat(
            self._nearest(frame, width, height),
            width,
            height,
            layout,
            src_colorspace="ITU709" if is_untagged_hd(frame) else None,
            interpolation="AREA" if width < frame.width else "BICUBIC",
            threads=1,
        )
        if hdr:
            pixels = tone_map(np.asarray(scaled.to_ndarray(), np.uint16), frame.color_trc)
        else:
            pixels = np.asarray(scaled.to_ndarray(), np.uint8)
            pixels = _on_white(pixels) if transparent else pixels
        return np.ascontiguousarray(np.rot90(_grey(pixels) if grey and pixels.ndim == 3 else pixels, turns))

    def _nearest(self, frame: av.VideoFrame, width: int, height: int) -> av.VideoFrame:
        """The frame, halved while it stays amply large, or once to the very size. That is quick, and sizes share it."""
        if not self._halvings or self._halvings[0] is not frame:
            self._halvings = [frame]
        for depth in count(1):
            is_even = frame.format.name in _HALVABLE and not frame.width % 4 and not frame.height % 4
            lands_on_it = depth == 1 and (frame.width, frame.height) == (2 * width, 2 * height)
            if not is_even or not (lands_on_it or min(frame.width / width, frame.height / height) >= 2 * _AMPLE):
                break
            if depth == len(self._halvings):
                self._halvings.append(_halved(frame))
            frame = self._halvings[depth]
        return frame


def _halved(frame: av.VideoFrame) -> av.VideoFrame:
    half = av.VideoFrame(frame.width // 2, frame.height // 2, frame.format.name)
    half.colorspace, half.color_range = frame.colorspace, frame.color_range
    for whole, part in zip(map(rows, frame.planes), map(rows, half.planes), strict=True):
        cv2.resize(whole, part.shape[::-1], part, interpolation=cv2.INTER_AREA)
    return half


def _on_white(rgba: Pixels) -> Pixels:
    if rgba[..., 3].min() == 255:
        return rgba[..., :3]
    return np.asarray(255 - (255 - rgba[..., :3]) * (rgba[..., 3:] / np.float32(255)), np.uint8)


def _grey(rgb: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), np.uint8)


@dataclass
class VideoFrame(Frame):
    decoded: av.VideoFrame
    converter: Converter

    def _convert(self, size: tuple[int, int], grey: bool) -> Pixels:
        return self.converter.convert(self.decoded, size, grey)

    def squeezed(self, size: tuple[int, int], *, grey: bool = False) -> Pixels:
        return self._planes.squeezed(size, grey) if is_planar(self.decoded) else super().squeezed(size, grey=grey)

    @cached_property
    def _planes(self) -> Planes:
        return Planes(self.decoded, self.area)


class Every:
    """Picks frames at a steady pace in seconds, whatever the frame rate."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._last_slot = -1

    def due(self, frame: Frame) -> bool:
        slot = int((frame.time + _JITTER) / self._seconds)
        is_due, self._last_slot = slot > self._last_slot, slot
        return is_due
