import cv2
import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import BoxArgument, FileIndex, Seconds, tool
from judge.media.pictures import Pixels
from judge.records.place import WHOLE
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .viewing import caption, close_up

_MID_TONE, _STRONGEST_GAMMA = 0.45, 0.4


@tool(stages=VISUAL_STAGES, alters_pixels=True, only_shows=True)
def enhance(bench: Bench, box: BoxArgument = WHOLE, at: Seconds = 0.0, file: FileIndex = 0) -> Result:
    """Shows a part of a frame brightened and sharpened, to make out what is in shadow. It is retouched: do not judge
    exposure, colour, sharpness or noise by it."""
    pixels, place, _ = close_up(bench, box, at, file)
    picture = bench.picture(_lifted(pixels), f"{caption(bench, place)}, brightened and sharpened", place)
    return Result(summary=f"{picture.caption}.", values={"time": round(place.start or 0.0, 3)}, images=[picture])


def _lifted(pixels: Pixels) -> Pixels:
    level = np.clip(pixels.mean() / 255, 0.01, _MID_TONE)
    lifted = (pixels / np.float32(255)) ** max(_STRONGEST_GAMMA, float(np.log(_MID_TONE) / np.log(level)))
    sharpened = 1.7 * lifted - 0.7 * cv2.GaussianBlur(lifted, (0, 0), 2)
    return np.asarray(np.clip(sharpened * 255, 0, 255), np.uint8)
