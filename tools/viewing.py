"""What the tools that show pictures share."""

from judge.evidence.bench import Bench
from judge.media.media import Media
from judge.media.pictures import Pixels, crop, fit
from judge.records.place import Box, Place

FRAME_EDGE = 1024
# Models read a small crop better when it fills several of their patches.
_SMALLEST_CROP_EDGE = 448


def place_of(media: Media, file: int, at: float, box: Box | None = None) -> Place:
    """A picture has no time."""
    second = at if media.kind == "video" else None
    return Place(file=file, start=second, end=second, box=box)


def caption(bench: Bench, place: Place) -> str:
    words = f"File {place.file}" if len(bench.files) > 1 else f"The {bench.files[0].kind}"
    if place.when():
        words += f" at {place.when()}"
    return words + (f", box {[round(edge, 2) for edge in place.box]}" if place.box else "")


def close_up(bench: Bench, box: Box, at: float, file: int) -> tuple[Pixels, Place, tuple[int, int]]:
    """The crop at a size fit for a model, its place, and its size in the source."""
    media = bench.file(file, at)
    shown = media.frame_at(at)
    pixels = crop(shown.rgb(), box)
    height, width = pixels.shape[:2]
    edge = min(FRAME_EDGE, max(_SMALLEST_CROP_EDGE, width, height))
    return fit(pixels, edge), place_of(media, file, shown.time, box), (width, height)
