"""Where something is: in which file, when, and where in the picture."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainSerializer

Box = tuple[float, float, float, float]
"""[x0, y0, x1, y1] in 0..1 of the picture as displayed."""

WHOLE: Box = (0.0, 0.0, 1.0, 1.0)

Rounded = Annotated[float, PlainSerializer(lambda value: round(value, 3), return_type=float)]


class Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True)


class Place(Record):
    file: int = 0
    """Index into the artefact's files."""
    start: Rounded | None = None
    """Seconds on that file's clock."""
    end: Rounded | None = None
    box: tuple[Rounded, Rounded, Rounded, Rounded] | None = None
    shot: int | None = None
    """The shot's or panel's position, from 1."""

    def place(self) -> Place:
        return Place(**{name: getattr(self, name) for name in Place.model_fields})

    def when(self) -> str:
        """The shot and time in words; empty if there is neither."""
        parts = [] if self.shot is None else [f"shot {self.shot}"]
        if self.start is not None:
            until = "" if self.end in (None, self.start) else f"–{self.end:.2f}"
            parts.append(f"{self.start:.2f}{until} s")
        return ", ".join(parts)

    def where(self, files: int) -> str:
        """`when`, and which of several files, counted from 1 as people do."""
        file = f"file {self.file + 1}" if files > 1 and self.shot is None else ""
        return ", ".join(filter(None, (file, self.when())))

    def touches(self, other: Place, slack: float = 0.0) -> bool:
        """Whether the two can be the same spot. What either leaves open matches anything."""
        if self.file != other.file or (self.box and other.box and not overlap(self.box, other.box)):
            return False
        if self.start is None or other.start is None:
            return self.shot is None or other.shot is None or self.shot == other.shot
        return self.start - slack <= (other.end or other.start) and other.start - slack <= (self.end or self.start)


def is_box(box: Box) -> bool:
    return 0 <= box[0] < box[2] <= 1 and 0 <= box[1] < box[3] <= 1


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    shared = area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
    return shared and shared / (area(a) + area(b) - shared)


def padded(box: Box, share: float) -> Box:
    """The box grown on each side by a share of its size, as far as the picture goes."""
    dx, dy = (box[2] - box[0]) * share, (box[3] - box[1]) * share
    return max(0.0, box[0] - dx), max(0.0, box[1] - dy), min(1.0, box[2] + dx), min(1.0, box[3] + dy)


def within(outer: Box, inner: Box) -> Box:
    """A box given in 0..1 of `outer`, in 0..1 of the whole picture."""
    x, y, width, height = outer[0], outer[1], outer[2] - outer[0], outer[3] - outer[1]
    x0, y0, x1, y1 = (min(1.0, max(0.0, float(edge))) for edge in inner)
    return x + x0 * width, y + y0 * height, x + x1 * width, y + y1 * height
