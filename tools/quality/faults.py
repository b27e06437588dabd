"""From each sampled frame's measures to faults that last long enough to be seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from judge.evidence.feed import FeedData
from judge.media.media import Media
from judge.records.result import Finding

from ..motion.runs import runs
from .measures import Measures


@dataclass(frozen=True)
class Fault:
    least: float
    """Just over what the clean tuning pictures reached."""
    shortest: float
    """Seconds. A whip pan blurs for a moment, and a fade is dark for one."""
    words: str


FAULTS = {
    "blur": Fault(1.2, 0.7, "Nothing is in focus{when}: the sharpest edges are {size:.1f} px soft (crisp is under 1)."),
    "noise": Fault(2.6, 0.7, "Noise of {size:.1f} grey levels covers the picture{when} (clean is under 2)."),
    "blocking": Fault(1.3, 0.45, "The picture breaks into blocks{when} (strength {size:.1f}; clean is under 1)."),
    "banding": Fault(1.0, 0.7, "Smooth tones break into bands{when} (strength {size:.1f}; clean is under 0.7)."),
    "overexposure": Fault(0.1, 0.95, "Highlights are burnt to white{when}, over {size:.0%} of the subject and set."),
    "underexposure": Fault(1.0, 1.95, "The picture is too dark to read{when}, and has no highlight as a night would."),
    "blank": Fault(1.0, 1.95, "The picture is one flat tone{when}, with nothing in it."),
}
_DIMMEST_HIGHLIGHT = 64  # The night scenes of the tuning clips had highlights of 165 and over.
_BLANK_RANGE, _EDGELESS_RANGE = 10, 40  # Grey levels from the darkest to the brightest.
_MOST_OF_A_CLIP = 0.6


def sizes(quality: FeedData) -> dict[str, NDArray[Any]]:
    """Each fault's size in each sample."""
    of = dict(zip(Measures._fields, quality["measures"].T, strict=True))
    spread = of["brightest"] - of["darkest"]
    is_blank = spread <= _BLANK_RANGE
    return {
        "blur": of["edge_width"] * (spread > _EDGELESS_RANGE),
        "noise": of["noise"],
        "blocking": of["blocking"],
        "banding": of["banding"] * (of["blocking"] < FAULTS["blocking"].least) * (spread > _EDGELESS_RANGE),
        "overexposure": of["burnt"],
        "underexposure": _DIMMEST_HIGHLIGHT / np.maximum(of["brightest"], 1) * ~is_blank,
        "blank": is_blank * 1.0,
    }


def in_picture(quality: FeedData, file: int, files: int) -> Iterator[Finding]:
    is_grid = len(quality["box"]) > 1
    for kind, each in sizes(quality).items():
        # A grid's spare cell is left blank.
        for panel in np.flatnonzero(each >= FAULTS[kind].least).tolist() if kind != "blank" or each.all() else ():
            shot = file + 1 if files > 1 else panel + 1 if is_grid else None
            when = f" in {'keyframe' if files > 1 else 'panel'} {shot}" if shot else ""
            box, size = tuple(quality["box"][panel]) if is_grid else None, float(each[panel])
            note = FAULTS[kind].words.format(when=when, size=size)
            yield Finding(kind=kind, file=file, shot=shot, box=box, size=size, note=note)


def in_video(quality: FeedData, file: int, media: Media) -> Iterator[Finding]:
    # A fault begins and ends somewhere between two samples.
    edges = np.concatenate([[0.0], (quality["time"][1:] + quality["time"][:-1]) / 2, [media.duration]]).tolist()
    for kind, each in sizes(quality).items():
        fault, steady = FAULTS[kind], median_filter(each, 3, mode="mirror")
        for first, stop in runs(steady >= fault.least):
            start, end, size = edges[first], edges[stop], float(np.median(steady[first:stop]))
            if kind == "blank":
                size = (end - start) / media.duration
            if end - start >= min(fault.shortest, _MOST_OF_A_CLIP * media.duration):
                when = " throughout" if stop - first == len(each) else f" from {start:.1f} to {end:.1f} s"
                note = fault.words.format(when=when, size=size)
                yield Finding(kind=kind, file=file, start=start, end=end, size=size, note=note)
