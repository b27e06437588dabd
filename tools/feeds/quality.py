import cv2
import numpy as np

from judge.evidence.feed import Feed
from judge.media.frames import Every, Frame
from judge.media.pictures import Pixels, crop
from judge.records.place import WHOLE, Box, within

from ..grids import panel_boxes
from ..quality.measures import measure

_SECONDS_APART, _LONG_FILE = 0.25, 60.0
_LONGEST_EDGE = 2048


class Quality(Feed):
    """Four frames a second, two in a long file, or each panel of a grid: `time`, `box` and `measures`."""

    def start(self) -> None:
        self._pace = Every(_SECONDS_APART * (2 if self.media.duration > _LONG_FILE else 1))

    def add(self, frame: Frame) -> None:
        side = _LONGEST_EDGE if max(frame.size) > _LONGEST_EDGE else None
        if self.media.kind == "picture":
            pixels = frame.content(side)
            for box in panel_boxes(pixels):
                panel = np.ascontiguousarray(crop(pixels, box))
                grey = np.asarray(cv2.cvtColor(panel, cv2.COLOR_RGB2GRAY), np.uint8)
                self._write(frame, within(frame.area, box), grey, panel)
        elif self._pace.due(frame):
            self._write(frame, WHOLE, frame.content(side, grey=True), frame.content(640))

    def _write(self, frame: Frame, box: Box, grey: Pixels, colour: Pixels) -> None:
        self.out.append("time", frame.time)
        self.out.append("box", box)
        self.out.append("measures", np.array(measure(grey, colour, is_video=self.media.kind == "video"), np.float32))
