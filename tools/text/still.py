"""Reads one frame, or a part of it, more closely than a video's many frames can afford."""

from dataclasses import replace

from judge.media.frames import Frame
from judge.media.pictures import crop, fit
from judge.records.place import WHOLE, Box, within

from ..networks.text_reader import TextReader
from .reading import Reading, outlines, read_line

_SIDE, _PART_SIDE = 1600, 960
_SEARCH_PIXELS = 1024 * 640
_FINEST_SEARCH_PIXELS = 1600 * 900  # Finds characters 10 pixels high in a 480p frame.
_MOST_LINES = 60
_MARGIN = 1.5  # A crop is searched at no more than this many times its own size, or strokes look like shapes.


def read_frame(reader: TextReader, frame: Frame, box: Box | None = None, *, finest: bool = False) -> list[Reading]:
    """From top to bottom. Boxes are in 0..1 of `frame.content()`, or of the displayed frame if `box` is given."""
    if box is None:
        pixels, search = frame.content(_SIDE), _FINEST_SEARCH_PIXELS if finest else _SEARCH_PIXELS
    else:
        part = crop(frame.rgb(), box)
        pixels = fit(part, _PART_SIDE)
        search = min(_SEARCH_PIXELS, max(320 * 200, round(part.shape[0] * part.shape[1] * _MARGIN**2)))
    readings = [read_line(reader, pixels, quad) for quad in outlines(reader, pixels, search, _MOST_LINES)]
    placed = [replace(reading, box=within(box or WHOLE, reading.box)) for reading in readings if reading.key]
    return sorted(placed, key=lambda reading: (round(reading.box[1] / 0.03), reading.box[0]))
