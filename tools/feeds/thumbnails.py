import cv2
import numpy as np

from judge.evidence.feed import Feed
from judge.media.frames import Frame
from judge.media.pictures import resize

SOURCE_EDGE = 320
"""The flow feed asks for the same size, so that a frame is scaled once."""
SIDE = 64
_COLOUR_SIDE = 16


class Thumbnails(Feed):
    """Every frame, squeezed to a small square: `time`, `grey`, `colour`, and `change` from the last in grey levels."""

    def start(self) -> None:
        self._previous: cv2.typing.MatLike | None = None

    def add(self, frame: Frame) -> None:
        colour = cv2.resize(frame.content(SOURCE_EDGE), (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.uint8)
        previous = colour if self._previous is None else self._previous
        self.out.append("time", frame.time)
        self.out.append("grey", cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY))
        self.out.append("colour", resize(colour, (_COLOUR_SIDE, _COLOUR_SIDE)))
        self.out.append("change", np.float32(cv2.absdiff(colour, previous).mean()))
        self._previous = colour
