"""Lays labelled pictures out on one sheet."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from judge.media.pictures import Pixels, fitted, resize

LONGEST_EDGE = 1568
"""Providers shrink a larger picture."""
_LABEL_HEIGHT = 26
_GUTTER = 4


def contact_sheet(cells: Sequence[tuple[str, Pixels]], longest_edge: int = LONGEST_EDGE) -> Pixels:
    """In reading order, each label above its picture so that it hides nothing."""
    width, height = max(p.shape[1] for _, p in cells), max(p.shape[0] for _, p in cells)

    def scale_with(columns: int) -> float:
        rows = math.ceil(len(cells) / columns)
        return min((longest_edge / columns - _GUTTER) / width, (longest_edge / rows - _LABEL_HEIGHT) / height, 1)

    columns = max(range(1, len(cells) + 1), key=lambda count: (scale_with(count), -(-len(cells) % count), count))
    scale = scale_with(columns)
    step_x, step_y = int(width * scale) + _GUTTER, int(height * scale) + _LABEL_HEIGHT
    sheet = Image.new("RGB", (columns * step_x - _GUTTER, math.ceil(len(cells) / columns) * step_y), (32, 32, 32))
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(18)
    for index, (label, pixels) in enumerate(cells):
        x, y = index % columns * step_x, index // columns * step_y
        size = fitted(pixels.shape[1], pixels.shape[0], max(1, int(max(pixels.shape[:2]) * scale)))
        sheet.paste(Image.fromarray(resize(pixels, size)), (x, y + _LABEL_HEIGHT))
        draw.text((x + 4, y + 3), label, "white", font)
    return np.asarray(sheet)
