"""What a line's place in the picture says about it."""

from collections.abc import Sequence

from judge.records.place import Box, area

from .reading import Reading

# Editors centre subtitles, level, below the faces: in upright drama that is from about 60% of the way down.
_OFF_CENTRE, _HIGHEST_CAPTION, _THICKEST_CAPTION = 0.04, 0.6, 0.16
_LEVEL = 2.5  # Degrees.
_CORNER_ACROSS, _CORNER_DOWN, _THICKEST_MARK = 0.07, 0.07, 0.1


def share_inside(box: Box, outer: Box) -> float:
    shared = area((max(box[0], outer[0]), max(box[1], outer[1]), min(box[2], outer[2]), min(box[3], outer[3])))
    return shared and shared / area(box)


def around(boxes: Sequence[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def sits_like_caption(reading: Reading) -> bool:
    x0, y0, x1, y1 = reading.box
    # Closing punctuation is centred with the words, but often left out of the outline.
    slack = _OFF_CENTRE + 0.25 * (x1 - x0) / max(4, len(reading.key))
    is_placed = abs((x0 + x1) / 2 - 0.5) <= slack and (y0 + y1) / 2 >= _HIGHEST_CAPTION
    return is_placed and reading.tilt <= _LEVEL and reading.height <= _THICKEST_CAPTION and not reading.mirrored


def sits_like_watermark(reading: Reading) -> bool:
    x0, y0, x1, y1 = reading.box
    in_corner = min(x0, 1 - x1) <= _CORNER_ACROSS and min(y0, 1 - y1) <= _CORNER_DOWN
    return in_corner and reading.tilt <= _LEVEL and reading.height <= _THICKEST_MARK and not reading.cut


def is_next_line(first: Reading, second: Reading) -> bool:
    """Whether a reader goes on from one to the other: down a row, along it, or to the neighbouring column."""
    if first is second or not 0.5 <= first.height / second.height <= 2:
        return False
    (a0, b0, a1, b1), (x0, y0, x1, y1) = first.box, second.box
    tall, glyph = b1 - b0, (a1 - a0) / max(1, len(first.key))
    in_column = first.is_column
    if min(a1, x1) > max(a0, x0) and y0 > b0 + 0.4 * tall and y0 - b1 < (0.5 if in_column else 1) * tall:
        return True
    if min(b1, y1) - max(b0, y0) < 0.5 * min(tall, y1 - y0):
        return False
    if in_column:
        return max(x0 - a1, a0 - x1) < a1 - a0
    return a0 - x1 < 2 * glyph and x0 < a0 if first.mirrored else x0 - a1 < 2 * glyph and x0 > a0
