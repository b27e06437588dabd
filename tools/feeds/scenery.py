"""What the picture shows, patch by patch. A grid gives a row for the whole and then one for each panel.

A video is looked at every second, sooner when it changes much, and at its last frame.

Arrays:
    time, box: When, and what part of the picture as displayed.
    patches: DINO's unit vectors, GRID x GRID of them in reading order.
    colours, is_person: Each patch's mean RGB, and whether it is part of a person.
    background: The direction of the patches that are not people, less what all sets share; a unit vector.
    drawn: The log odds that the picture is drawn and not filmed.
    colourfulness: The colour, in CIELAB units, that lightness does not predict. Grey and sepia have next to none.
    contrast: The spread of lightness; next to none in a fade.
"""

import cv2
import numpy as np

from judge.evidence.feed import Feed
from judge.media.frames import Every, Frame
from judge.media.pictures import Pixels, crop, resize
from judge.records.place import WHOLE, Box, within

from ..grids import panel_boxes
from ..networks.picture_embedder import unit
from ..sets.colour import colourfulness, lab
from ..sets.probes import GRID, drawn_score, is_person, mean_background, scenery_embedder

_SECONDS_APART, _GLANCES_BETWEEN = 1.0, 4
_LONG_FILE = 60.0  # Seconds; it is looked at half as often.
_MUCH_CHANGE = 14  # Mean levels since the last look. People moving in a still frame stay under it.
_FEWEST_SET_PATCHES = 10


class Scenery(Feed):
    networks = (scenery_embedder,)

    def start(self) -> None:
        self._embedder = self.load(scenery_embedder)
        apart = _SECONDS_APART * (2 if self.media.duration > _LONG_FILE else 1)
        self._look, self._glance = Every(apart), Every(apart / _GLANCES_BETWEEN)
        self._last: Pixels | None = None

    def add(self, frame: Frame) -> None:
        if self.media.kind == "picture":
            pixels = frame.content()
            for box in dict.fromkeys([WHOLE, *panel_boxes(pixels)]):
                self._write(0.0, within(frame.area, box), crop(pixels, box))
            return
        is_due = self._look.due(frame) or frame.time >= self.media.times[-1] - 1e-3
        if self._glance.due(frame) or is_due:
            small = resize(frame.content(320), (GRID, GRID))
            if is_due or self._last is None or cv2.absdiff(small, self._last).mean() > _MUCH_CHANGE:
                self._last = small
                self._write(frame.time, frame.area, frame.content(640))

    def _write(self, time: float, box: Box, pixels: Pixels) -> None:
        class_tokens, tokens = self._embedder.tokens([pixels], (GRID, GRID))
        patches = unit(tokens).reshape(GRID * GRID, -1)
        people = is_person(patches)
        behind = patches[~people] if (~people).sum() >= _FEWEST_SET_PATCHES else patches
        colours = lab(resize(pixels, (48, 48)).reshape(-1, 3))
        self.out.append("time", time)
        self.out.append("box", box)
        self.out.append("patches", patches.astype(np.float16))
        self.out.append("colours", resize(pixels, (GRID, GRID)).reshape(-1, 3))
        self.out.append("is_person", people)
        self.out.append("background", unit(behind.mean(axis=0) - mean_background()))
        self.out.append("drawn", drawn_score(unit(class_tokens)[0], patches))
        self.out.append("colourfulness", colourfulness(colours))
        self.out.append("contrast", float(colours[:, 0].std()))
