"""Holds a rating to the rules that the judge's verdicts are held to."""

from collections.abc import Iterator, Sequence

from judge.errors import BadInput, unknown
from judge.records.place import is_box
from judge.records.rating import Mark, Opinion
from judge.records.verdict import BEST_BAND
from judge.rubric.dimension import Dimension

_PAST_THE_END = 0.1  # A player's clock and the container's differ by about a frame.

Durations = Sequence[float | None]
"""For each of the artefact's files: its seconds, or None for a picture or text."""


def checked(opinion: Opinion, dimension: Dimension, durations: Durations | None = None) -> Opinion:
    """The opinion with its marks' tags among its own. Raises `BadInput` with every fault."""
    tags = list(dict.fromkeys([*opinion.tags, *(mark.tag for mark in opinion.marks if mark.tag)]))
    tidy = Opinion(
        band=opinion.band, tags=tags, reason=opinion.reason.strip(), marks=opinion.marks, seconds=opinion.seconds
    )
    faults = [*_band_faults(tidy), *(unknown("tag", tag, dimension.tags) for tag in tags if tag not in dimension.tags)]
    for n, mark in enumerate(opinion.marks, 1):
        faults += (f"Mark {n}: {fault}" for fault in _mark_faults(mark, durations))
    if faults:
        raise BadInput(" ".join(faults[:10]))
    return tidy


def _band_faults(opinion: Opinion) -> Iterator[str]:
    if opinion.band is None:
        if not opinion.reason:
            yield "Give a band, or a reason why it cannot be rated."
    elif opinion.band == BEST_BAND:
        if opinion.tags or opinion.marks:
            yield f"Band {BEST_BAND} means no defect, yet a tag or mark is given."
    elif lacking := [what for what, given in (("a tag", opinion.tags), ("a reason", opinion.reason)) if not given]:
        yield f"Band {opinion.band} needs {' and '.join(lacking)}."


def _mark_faults(mark: Mark, durations: Durations | None) -> Iterator[str]:
    if mark.file < 0 or (durations is not None and mark.file >= len(durations)):
        yield f"there is no file {mark.file}; files count from 0."
        return
    if mark.box is None and mark.start is None and mark.shot is None and len(durations or "") == 1:
        yield "it needs a box, a time or a shot."
    if mark.box and not is_box(mark.box):
        yield "its box must be [x0, y0, x1, y1] in 0..1 of the picture, with x0 < x1 and y0 < y1."
    if mark.shot is not None and mark.shot < 1:
        yield "shots count from 1."
    times = [second for second in (mark.start, mark.end) if second is not None]
    if times and (mark.start is None or mark.start < 0 or times != sorted(times)):
        yield "it must start at 0 or later, and no later than it ends."
    elif times and durations is not None:
        duration = durations[mark.file]
        if duration is None:
            yield "it has a time, but the file is no video."
        elif times[-1] > duration + _PAST_THE_END:
            yield f"{mark.when()} lies outside the file, which lasts {duration:.2f} s."
