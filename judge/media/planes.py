"""Small pictures straight from a frame's Y, U and V planes, at a fraction of a scaler's cost."""

from functools import cache
from itertools import count

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange
from numpy.typing import NDArray

from judge.media.hdr import HDR_TRANSFERS
from judge.media.pictures import Pixels, crop
from judge.records.place import Box

_FORMATS = {f"yuv{full}{sampling}p" for full in ("", "j") for sampling in (420, 422, 444)}
# The shares of red and blue in brightness, by FFmpeg's number for a colour space: BT.709, BT.601 twice, BT.2020.
_SHARES = {1: (0.2126, 0.0722), 5: (0.299, 0.114), 6: (0.299, 0.114), 9: (0.2627, 0.0593)}
_UNTAGGED = 2
_HD_SHORT_EDGE = 720
_EVENLY = 1.2  # Squeezed more than this one way, a picture takes its last halving after scaling, which is sharper.


def is_untagged_hd(frame: av.VideoFrame) -> bool:
    """Players take such a frame for BT.709."""
    return frame.colorspace == _UNTAGGED and min(frame.width, frame.height) >= _HD_SHORT_EDGE


def rows(plane: VideoPlane) -> Pixels:
    return np.frombuffer(memoryview(plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]


def is_planar(frame: av.VideoFrame) -> bool:
    return frame.format.name in _FORMATS and frame.color_trc not in HDR_TRANSFERS


class Planes:
    """The `area` of a planar frame as displayed. All sizes share its halvings."""

    def __init__(self, frame: av.VideoFrame, area: Box) -> None:
        self._turns = round(frame.rotation / 90) % 4
        for _ in range(self._turns):
            area = (1 - area[3], area[0], 1 - area[1], area[2])
        self._halvings = [[crop(rows(plane), area)] for plane in frame.planes]
        self._is_full = frame.color_range == ColorRange.JPEG or "j" in frame.format.name
        self._shares = _SHARES.get(1 if is_untagged_hd(frame) else frame.colorspace, _SHARES[5])

    def squeezed(self, size: tuple[int, int], grey: bool) -> Pixels:
        stored = size[::-1] if self._turns % 2 else size
        if grey:
            luma = self._shrunk(0, stored)
            pixels = luma if self._is_full else cv2.addWeighted(luma, 255 / 219, luma, 0, -16 * 255 / 219)
        else:
            yuv = cv2.merge([self._shrunk(plane, stored) for plane in range(3)])
            pixels = cv2.transform(yuv, _to_rgb(self._shares, self._is_full))
        return np.ascontiguousarray(np.rot90(pixels, self._turns) if self._turns else pixels, np.uint8)

    def _shrunk(self, plane: int, size: tuple[int, int]) -> cv2.typing.MatLike:
        """Linear scaling is quick, and skips no pixel as long as it at most halves."""
        halvings = self._halvings[plane]
        for depth in count():
            height, width = halvings[depth].shape
            least, most = sorted((width / size[0], height / size[1]))
            if least <= 2 or (most <= 4 and most > _EVENLY * least):
                break
            if depth + 1 == len(halvings):
                halvings.append(np.asarray(cv2.resize(halvings[depth], (width // 2, height // 2)), np.uint8))
        near = halvings[depth] if most <= 2 else cv2.resize(halvings[depth], (2 * size[0], 2 * size[1]))
        return np.asarray(cv2.resize(near, size), np.uint8)


@cache
def _to_rgb(shares: tuple[float, float], is_full: bool) -> NDArray[np.float32]:
    red, blue = shares
    from_v, from_u = 2 - 2 * red, 2 - 2 * blue
    green = 1 - red - blue
    matrix = np.array([[1, 0, from_v], [1, -blue * from_u / green, -red * from_v / green], [1, from_u, 0]])
    matrix *= 1 if is_full else 255 / np.array([219, 224, 224])
    return np.asarray(np.c_[matrix, -matrix @ (0 if is_full else 16, 128, 128)], np.float32)
