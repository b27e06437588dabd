"""Which shot or panel a face is in, and how to say so."""

from judge.evidence.bench import Bench
from judge.records.place import Box, Place


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def holds(outer: Box, inner: Box) -> bool:
    """Whether the inner box's centre is in the outer."""
    x, y = centre(inner)
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]


def relative(outer: Box, inner: Box) -> Box:
    """A box in 0..1 of `outer`: the reverse of `within`."""
    x, y, width, height = outer[0], outer[1], outer[2] - outer[0], outer[3] - outer[1]
    return (inner[0] - x) / width, (inner[1] - y) / height, (inner[2] - x) / width, (inner[3] - y) / height


def in_words(bench: Bench, place: Place) -> str:
    """Such as "panel 2" or "shot 3 (1.00–2.50 s)"."""
    if bench.files[0].kind == "picture":
        if bench.stage == "keyframe":
            return f"panel {place.shot}" if place.shot else "the picture"
        return f"keyframe {place.shot}"
    span = Place(start=place.start, end=place.end).when()
    if bench.stage == "drama":
        return f"episode {place.file + 1} ({span})"
    return f"the shot ({span})" if bench.stage == "shot" else f"shot {place.shot} ({span})"
