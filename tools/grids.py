"""Splits a grid of panels, by its gutters or, where it has none, by its seams."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from judge.media.frames import Frame
from judge.media.pictures import Pixels, crop, fit
from judge.records.place import WHOLE, Box, within

_Span = tuple[int, int]

_SIDE = 1280  # A gutter two pixels wide in a 2K grid survives this.
_SMALLEST_PICTURE = 96
_THINNEST_PANEL = 0.1  # Of the whole picture. Anything thinner is a caption or a title.
_MOST_ACROSS = 6
_GUTTER_TOLERANCE = 10  # Grey levels of ringing that JPEG at quality 75 leaves in a thin gutter.
_GUTTER_PURITY = 0.93  # Panel numbers may stand on it.
_WHITE, _BLACK = 200, 45
# The next three were set on grids made of the tuning pictures, against those pictures alone.
_FRAMED = 0.5  # Share of a panel's side that stands off the gutter.
_SEAM, _SECOND_SEAM = 0.55, 0.3  # Share of a line on which the picture breaks; less once the other way has split.
_OFF_EVEN = 0.012


def panel_boxes(pixels: Pixels) -> list[Box]:
    """The panels of an RGB picture in reading order. An ordinary picture is one panel, the whole of it."""
    if min(pixels.shape[:2]) < _SMALLEST_PICTURE:
        return [WHOLE]
    scaled = fit(pixels, min(_SIDE, max(pixels.shape[:2])))
    return _by_gutters(np.asarray(cv2.cvtColor(scaled, cv2.COLOR_RGB2GRAY), np.uint8)) or _by_seams(scaled) or [WHOLE]


def panels_of(frame: Frame) -> list[Box]:
    """Like `panel_boxes`, on the frame as displayed and without its black bars."""
    return [within(frame.area, box) for box in panel_boxes(frame.content())]


def _by_gutters(grey: Pixels) -> list[Box]:
    flat = np.concatenate([_flat_levels(grey), _flat_levels(grey.T)])
    best: list[Box] = []
    for level in {float(np.median(flat[flat // 16 == step])) for step in np.unique(flat // 16)}:
        is_gutter = np.abs(grey - np.float32(level)) <= _GUTTER_TOLERANCE
        boxes = _with_pale_panels(is_gutter, _cut(is_gutter, WHOLE))
        sizes = np.array([(x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes])
        # Scenery has stripes of every other colour, so those count only between four or more equal cells.
        is_plain = not _BLACK < level < _WHITE
        alike = sizes.min() / sizes.max() > (0.9 if not is_plain else 0.6 if len(boxes) == 2 else 0.15)
        if alike and len(boxes) > max(len(best), 1 if is_plain else 3) and sizes.sum() > 0.5:
            best = boxes
    return best


def _flat_levels(grey: Pixels) -> NDArray[np.float64]:
    low, middle, high = np.percentile(grey[:, ::4], (4, 50, 96), axis=1)
    return np.asarray(middle[high - low <= 2 * _GUTTER_TOLERANCE])


def _cut(is_gutter: NDArray[np.bool_], box: Box) -> list[Box]:
    """Rows first, then the columns of each, and so on down: that is reading order."""
    part = crop(is_gutter.view(np.uint8), box)
    for across, lines in enumerate((part, part.T)):
        spans = _between_gutters(lines, _THINNEST_PANEL * is_gutter.shape[across])
        if len(spans) > 1 or (spans and spans != [(0, len(lines))]):
            shares = [(first / len(lines), last / len(lines)) for first, last in spans]
            inner = [(a, 0.0, b, 1.0) if across else (0.0, a, 1.0, b) for a, b in shares]
            return [panel for cell in inner for panel in _cut(is_gutter, within(box, cell))]
    return [box]


def _with_pale_panels(is_gutter: NDArray[np.bool_], boxes: list[Box]) -> list[Box]:
    """A panel of the gutter's colour has no side to be found by, but another row's gutter runs on past it."""
    gutters = sorted({(a[2], b[0]) for a, b in pairwise(boxes) if a[1] == b[1] and a[2] < b[0]})
    panels = []
    for x0, y0, x1, y1 in boxes:
        for left, right in gutters:
            has_room = x0 + _THINNEST_PANEL < left and right < x1 - _THINNEST_PANEL
            if has_room and crop(is_gutter.view(np.uint8), (left, y0, right, y1)).mean() >= _GUTTER_PURITY:
                panels.append((x0, y0, left, y1))
                x0 = right
        panels.append((x0, y0, x1, y1))
    return panels


def _between_gutters(lines: Pixels, thinnest: float) -> list[_Span]:
    filled = lines.mean(axis=1)
    edges = np.flatnonzero(np.diff(filled < _GUTTER_PURITY, prepend=False, append=False)).reshape(-1, 2)
    spans = [(int(first), int(last)) for first, last in edges if last - first >= thinnest]
    # A panel begins all at once along its side; a subject on a plain ground widens by degrees.
    sides = [1 - filled[line] for first, last in spans for line in (first + 2, last - 3) if 2 < line < len(lines) - 3]
    return spans if sides and np.mean(sides) >= _FRAMED else []


def _by_seams(rgb: Pixels) -> list[Box]:
    down, across = _breaks(rgb), _breaks(rgb.transpose(1, 0, 2))
    if len(_even_seams(down, _SEAM)) + len(_even_seams(across, _SEAM)) == 4:
        return []
    rows, columns = _even_seams(down, _SECOND_SEAM), _even_seams(across, _SECOND_SEAM)
    if len(rows) + len(columns) == 5 and _is_horizon(rgb if len(rows) == 3 else rgb.transpose(1, 0, 2), rows, columns):
        return []
    return [(x0, y0, x1, y1) for y0, y1 in pairwise(rows) for x0, x1 in pairwise(columns)]


def _breaks(rgb: Pixels) -> NDArray[np.float64]:
    """For each line, the share of it on which the step across it outdoes the steps just before and after."""
    lines = cv2.resize(np.ascontiguousarray(rgb), (128, len(rgb)), interpolation=cv2.INTER_AREA).astype(np.int16)
    steps = np.pad(np.abs(lines[2:] - lines[:-2]).max(axis=2), ((4, 4), (0, 0)), mode="edge")
    return np.asarray((steps[3:-3] > 1.5 * np.maximum(steps[:-6], steps[6:]) + 3).mean(axis=1))


def _even_seams(breaks: NDArray[np.float64], least: float) -> list[float]:
    """Both ends, and the seams of the finest even division that has one at each of its places."""
    reach = max(2, round(_OFF_EVEN * len(breaks)))
    for count in range(_MOST_ACROSS, 1, -1):
        starts = [round(len(breaks) * n / count) - reach for n in range(1, count)]
        lines = [start + int(breaks[start : start + 2 * reach + 1].argmax()) for start in starts]
        # Blinds, bricks and shelves break everywhere.
        rivals = np.delete(breaks, np.add.outer(lines, np.arange(-4, 5)).ravel())
        # A mast or a door frame at a quarter of the width is far weaker than the true seam beside it.
        weakest = max(0.6 * least, 0.55 * breaks[lines].max(), np.percentile(rivals, 98))
        if breaks[lines].mean() >= least and breaks[lines].min() > weakest:
            return [0.0, *((line + 0.5) / len(breaks) for line in lines), 1.0]
    return [0.0, 1.0]


def _is_horizon(rgb: Pixels, rows: list[float], columns: list[float]) -> bool:
    """One seam alone could be a horizon or a wall's corner, where the step is much the same from end to end."""
    line = round(max(rows, columns, key=len)[1] * len(rgb))
    step = rgb[line + 2 : line + 5].mean(axis=0) - rgb[line - 5 : line - 2].mean(axis=0)
    return bool(step.std(axis=0).mean() < 0.4 * np.abs(step).mean())
