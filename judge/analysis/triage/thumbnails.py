"""The frame that shows a row's worst defect."""

from functools import lru_cache

import cv2

from judge.analysis.triage.report import Take
from judge.errors import BadInput
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.pictures import Pixels, to_jpeg
from judge.store.files import Files

SIDE = 240
_RED = (255, 64, 48)


@lru_cache(maxsize=256)
def _frame(media: Media, second: float, side: int) -> Pixels:
    """A page and its sheet show the same frames, and a seek is dear."""
    return media.frame_at(second).rgb(side)


def thumbnail(take: Take, files: Files, side: int = SIDE) -> bytes | None:
    """A JPEG from the middle of the defect, with its box drawn. None if the file is not stored or will not open."""
    defect = take.defect
    if not (sha256 := (defect and defect.sha256) or take.sha256):
        return None
    try:
        media = open_media(files.path(sha256))
        if media.kind == "sound":
            return None
        has_time = defect is not None and defect.start is not None
        start, end = (
            (defect.start or 0, defect.end or defect.start or 0) if defect and has_time else (0, media.duration)
        )
        pixels = _frame(media, (start + end) / 2, side).copy()
    except BadInput:
        return None
    if defect and defect.box:
        height, width = pixels.shape[:2]
        x0, y0, x1, y1 = defect.box
        cv2.rectangle(pixels, (int(x0 * width), int(y0 * height)), (int(x1 * width), int(y1 * height)), _RED, 2)
    return to_jpeg(pixels)
