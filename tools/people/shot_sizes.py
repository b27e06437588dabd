"""The ladder of shot sizes, and where a figure in a frame stands on it."""

import numpy as np

from judge.records.place import Box

SIZES = ("extreme_close_up", "close_up", "medium_close_up", "medium", "medium_full", "full", "wide", "extreme_wide")
# Face heights from the hairline to the frame's bottom edge, for each of the first six sizes. By the usual canon of
# proportions these cut at the mouth, the collarbone, the chest, the waist, the knees and under the feet.
_REACHES = (0.9, 1.55, 2.6, 4.2, 6.8, 9.5)
# The share of the frame's height that a whole figure fills in a full, a wide and an extreme wide shot.
_FILLS = (0.85, 0.4, 0.1)
_FACES_TALL = 9.0
_LEAST_BELOW = 0.7  # A face low in the frame has much headroom; it is no nearer for that.
_EDGE = 0.025  # A box this near the frame's edge is cut by it.
_FULL = SIZES.index("full")


def step_of(face: Box | None, body: Box | None) -> float | None:
    """A position on `SIZES`, from boxes in 0..1 of the frame. None for a faceless part of a body."""
    if face is None:
        is_whole = body is not None and body[1] > _EDGE and body[3] < 1 - _EDGE
        return _whole(body[3] - body[1]) if body and is_whole else None
    height = face[3] - face[1]
    reach = max(1 - face[1], _LEAST_BELOW) / height
    step = float(np.interp(np.log(reach), np.log(_REACHES), range(len(_REACHES))))
    return max(step, _whole(_FACES_TALL * height)) if reach >= _REACHES[-1] else step


def _whole(fill: float) -> float:
    return float(np.interp(-np.log(fill), -np.log(_FILLS), range(_FULL, len(SIZES))))


def size_name(step: float) -> str:
    return SIZES[round(step)]


def spoken(step: float) -> str:
    """With its article: "a medium close-up"."""
    name = size_name(step).replace("close_up", "close-up").replace("_", " ")
    return f"{'an' if name.startswith('e') else 'a'} {name}{'' if name.endswith('up') else ' shot'}"
