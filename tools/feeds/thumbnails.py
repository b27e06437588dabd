import cv2
import numpy as np

from judge.evidence.feed import Feed
from judge.media.frames import Frame

SIDE = 64


class Thumbnails(Feed):
    """Every frame, squeezed to a small square: `time`, `grey`, `colour`, and `change` from the last in grey levels."""

    def start(self) -> None:
        self._previous: cv2.typing.MatLike | None = None

    def add(self, frame: Frame) -> None:
        colour = frame.squeezed((SIDE, SIDE))
        previous = colour if self._previous is None else self._previous
        self.out.append("time", frame.time)
        self.out.append("grey", cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY))
        self.out.append("colour", cv2.resize(cv2.resize(colour, (SIDE // 2, SIDE // 2)), (SIDE // 4, SIDE // 4)))
        self.out.append("change", np.float32(cv2.norm(colour, previous, cv2.NORM_L1) / colour.size))
        self._previous = colour
