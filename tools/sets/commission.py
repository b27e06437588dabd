"""Whether each file is in the medium that was ordered."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean

import numpy as np

from judge.errors import Unavailable
from judge.evidence.bench import Bench
from judge.evidence.matcher import matcher
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.phrasing import capital
from judge.records.result import Finding, Gap

from .views import View

_FILMED = (
    "a photo of real people",
    "a still from a live-action film",
    "a frame of a real video recording",
    "a photograph",
)
_DRAWN = ("a still from a 3d animated film", "a screenshot of an anime", "a cartoon illustration", "a painting")
_FRAMES, _SIDE = 3, 448
# Log odds. Filmed and photorealistic tuning pictures were under -0.6, and drawn or 3D ones over 1.8.
_WRONG, _RIGHT = 1.5, -0.5
_SURELY_DRAWN = 1.5  # DINO's read-out gave no filmed tuning clip as much.
_LIFELIKE = 0.5  # Some 3D is meant to pass for film, so that reading counts for less.


def against_commission(bench: Bench, shots: list[View]) -> Iterator[Finding | Gap]:
    """File by file: one stray shot is an `odd_style`."""
    if not (style := bench.context.style):
        yield Gap(cause="No style was commissioned.", absent=True, kind="style_mismatch")
        return
    for file in sorted({view.place.file for view in shots}):
        here = [view for view in shots if view.place.file == file]
        try:
            drawn = _drawn(bench, bench.files[file], here)
        except Unavailable as error:
            yield Gap(cause=str(error), kind="style_mismatch")
            return
        name = f"episode {file + 1}" if bench.stage == "drama" else here[0].name if len(here) == 1 else "the whole"
        wrong, seen = (drawn, "drawn") if style == "live_action" else (-drawn - _LIFELIKE, "filmed")
        if wrong >= _WRONG:
            note = f"{capital(name)} looks {seen}, but {style.replace('_', ' ')} was commissioned."
            place = here[0].place if len(here) == 1 else here[0].place.model_copy(update={"end": here[-1].place.end})
            yield Finding(**dict(place), kind="style_mismatch", size=wrong, note=note)
        elif wrong > _RIGHT:
            yield Gap(cause=f"{capital(name)} looks neither clearly filmed nor clearly drawn.", kind="style_mismatch")


def _drawn(bench: Bench, media: Media, shots: list[View]) -> float:
    """The log odds. Each network overlooks some drawing: DINO 3D, and the matcher traced footage."""
    if (by_dino := float(np.median(np.concatenate([view["drawn"] for view in shots])))) >= _SURELY_DRAWN:
        return by_dino
    times = np.unique(np.concatenate([view["time"] for view in shots]))
    odds = []
    for part in np.array_split(times, min(_FRAMES, len(times))):
        at = float(part[len(part) // 2])
        logits = bench.load(matcher).logits(f"{media.sha256} {at}", partial(_frame, media, at), _FILMED + _DRAWN)
        odds.append(np.logaddexp.reduce(logits[len(_FILMED) :]) - np.logaddexp.reduce(logits[: len(_FILMED)]))
    return fmean(odds)


def _frame(media: Media, at: float) -> Pixels:
    return media.frame_at(at).content(_SIDE)
