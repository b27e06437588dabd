"""A stretch of time through which one line reads the same, and how it is kept in a feed."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import numpy as np

from judge.evidence.feed import FeedData, FeedWriter
from judge.records.place import Box

from ..networks.text_reader import Glyph
from .reading import Reading


@dataclass(eq=False)
class Spell:
    reading: Reading
    """The most confident one."""
    start: float
    end: float
    first_box: Box
    last_box: Box

    @property
    def seconds(self) -> float:
        return self.end - self.start


def write_spell(out: FeedWriter, spell: Spell) -> None:
    fields = asdict(spell)
    strip = fields["reading"].pop("strip")
    out.extend("columns", strip.swapaxes(0, 1))
    out.extend("spells", np.frombuffer(f"{json.dumps([len(strip[0]), fields])}\n".encode(), np.uint8))


def read_spells(data: FeedData) -> Iterator[Spell]:
    """Their strips stay on disk."""
    columns, used = data["columns"], 0
    for line in data["spells"].tobytes().splitlines():
        width, fields = json.loads(line)
        reading = fields["reading"] | {
            "glyphs": [Glyph(**glyph) for glyph in fields["reading"]["glyphs"]],
            "strip": columns[used : used + width].swapaxes(0, 1),
            "box": tuple(fields["reading"]["box"]),
        }
        used += width
        yield Spell(
            Reading(**reading), fields["start"], fields["end"], tuple(fields["first_box"]), tuple(fields["last_box"])
        )
