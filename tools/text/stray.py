"""Finds writing that nobody asked for and that is no part of the scene."""

import re
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from judge.records.result import Finding

from ..text_match import has_chinese
from .intended import Sighting
from .layout import sits_like_caption, sits_like_watermark
from .reading import Reading
from .tracks import is_among

KIND = "stray_text"
_WATERMARK = re.compile(
    r"[©®]|^@\w|www\.|\.(com|net|cn|ai)\b|ai\s*(生成|generated)|即梦|可灵|豆包|抖音号|小红书号|视觉中国|"
    r"shutterstock|getty\s*images|istock|alamy|dreamstime|adobe\s*stock|kling\s*ai|hailuo|pixverse",
    re.IGNORECASE,
)
_PANEL_LABEL = re.compile(r"(shot|panel|scene|frame|镜头|分镜|镜号|图)?\d{1,2}")
# Shares of the shorter edge.
_PLAIN_TO_SEE, _DOMINANT = 0.05, 0.15
# Mean confidence. Real words in focus read at 0.9 or more; below the lower figure it is mostly no writing at all.
_GIBBERISH = (0.3, 0.72)
_GIBBERISH_HEIGHT, _GIBBERISH_LETTERS = 0.07, 4
_IN_FOCUS = 0.45  # The steepest edges of a levelled line, as a share of its contrast for each pixel.


def stray_text(sightings: Sequence[Sighting], asked: Sequence[str]) -> Iterator[Finding]:
    """Real words on a sign in the scene are set dressing, and are not stray."""
    for seen in sightings:
        reading = seen.reading
        if is_among(reading.text, asked) or _PANEL_LABEL.fullmatch(reading.key) or not (what := _what(reading)):
            continue
        size = 1.0 if reading.height < _PLAIN_TO_SEE else 2.0 if reading.height < _DOMINANT else 3.0
        if what == "A caption":
            size = 2.0
        elif what == "Made-up lettering":
            size = max(1.0, size - 1)
        x0, y0, x1, y1 = reading.box
        where = f"{_third(y0 + y1, 'top', 'middle', 'bottom')} {_third(x0 + x1, 'left', 'centre', 'right')}"
        note = f"{what} that was not asked for, “{reading.text}”, stands at the {where}."
        yield Finding(**dict(seen.place), kind=KIND, size=size, note=note)


def _what(reading: Reading) -> str | None:
    letters = len(reading.key) * (2 if has_chinese(reading.key) else 1)
    if reading.confidence >= _GIBBERISH[1] and letters >= 4 and _WATERMARK.search(reading.text):
        return "A watermark"
    if reading.legible and letters >= 4 and sits_like_watermark(reading):
        return "A watermark"
    if reading.legible and letters >= 8 and sits_like_caption(reading):
        return "A caption"
    is_large = reading.height >= _GIBBERISH_HEIGHT and len(reading.key) >= _GIBBERISH_LETTERS and not reading.cut
    if is_large and _GIBBERISH[0] <= reading.confidence < _GIBBERISH[1] and _focus(reading) >= _IN_FOCUS:
        return "Made-up lettering"
    return None


def _focus(reading: Reading) -> float:
    grey = cv2.cvtColor(reading.strip, cv2.COLOR_RGB2GRAY).astype(np.float32)
    dark, light = np.percentile(grey, (2, 98))
    return float(np.percentile(np.abs(np.diff(grey, axis=1)), 99) / max(40.0, light - dark))


def _third(twice_centre: float, *names: str) -> str:
    return names[min(2, int(twice_centre * 1.5))]
