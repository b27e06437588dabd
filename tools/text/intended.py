"""Holds what was read against what the context asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.evidence.bench import Bench
from judge.records.place import Place
from judge.records.result import Finding, Gap

from ..text_match import containment, normalise
from .differences import align, is_broken_apart, miswritten
from .layout import is_next_line, sits_like_caption
from .reading import Reading

KIND = "text_mismatch"
_AN_ATTEMPT = 0.5  # With more of its characters different, a line is some other text.
_MOST_LINES = 4
_TELLING_RUN = 4  # Fewer characters of a long text turn up in other words by chance.


@dataclass(frozen=True, eq=False)
class Sighting:
    reading: Reading
    place: Place


def intended_texts(bench: Bench) -> list[str]:
    """A shot's or keyframe's row is already in its context; a longer item takes every row's."""
    rows = bench.storyboard.rows if bench.storyboard and bench.stage not in ("shot", "keyframe") else []
    texts = [*bench.context.on_screen_text, *(text for row in rows for text in row.on_screen_text)]
    return [text for text in dict.fromkeys(texts) if normalise(text)]


def is_shown(text: str, sightings: Sequence[Sighting]) -> bool:
    """Even an unsure reading counts here: the recogniser does not hit on the very words by chance."""
    key = normalise(text, numerals=False)
    parts = [seen for seen in sightings if _may_be_part(seen.reading, text, key)]
    return any(
        containment(text, " ".join(seen.reading.text for seen in block)) == 1
        and not any(is_broken_apart(text, seen.reading) for seen in block)
        for first in parts
        for block in _blocks([first], parts)
    )


def compare(text: str, others: Sequence[str], sightings: Sequence[Sighting]) -> Finding | Gap | None:
    """None if the text is there as intended. `others` are the rest of the texts that belong in the picture."""
    if is_shown(text, sightings):
        return None
    key = normalise(text, numerals=False)
    taken = [other for other in (normalise(other, numerals=False) for other in others) if len(other) > 1]
    free = [seen for seen in sightings if not _is_taken(seen.reading, taken)]
    attempts = [(wrong, seen) for seen in free if (wrong := _wrong_characters(text, key, seen.reading))]
    if attempts:
        wrong, seen = max(attempts, key=lambda attempt: attempt[1].reading.confidence)
        when = f" ({seen.place.when()})" if seen.place.when() else ""
        note = f"The text reads {seen.reading.text}{when}, where {text} was intended."
        return Finding(**dict(seen.place), kind=KIND, subject=text, size=wrong / len(key), note=note)
    if not free:
        return Finding(kind=KIND, subject=text, note=f"{text} was intended, but no lettering for it can be seen.")
    nearest = max(free, key=lambda seen: (align(key, seen.reading.key).matched, seen.reading.confidence))
    cause = f"{text} is too small, hidden or unclear to be checked; the nearest lettering is {nearest.reading.text}."
    return Gap(kind=KIND, subject=text, cause=cause)


def _may_be_part(reading: Reading, text: str, key: str) -> bool:
    return 2 * sum(letter in key for letter in reading.key) >= len(reading.key) or containment(text, reading.text) == 1


def _is_taken(reading: Reading, keys: Sequence[str]) -> bool:
    """A subtitle may show only a part of its line."""
    is_caption = sits_like_caption(reading)
    return any(key in reading.key or (is_caption and reading.key in key) for key in keys)


def _wrong_characters(text: str, key: str, reading: Reading) -> int:
    if not reading.legible or len(reading.key) < 2:
        return 0
    alignment = align(key, reading.key)
    if alignment.share > _AN_ATTEMPT or len(reading.key) > 1.5 * len(key) or alignment.matched < min(2, len(key) - 1):
        return 0
    if alignment.matched < _TELLING_RUN and 2 * len(reading.key) < len(key):
        return 0
    return len(miswritten(key, reading)) or int(is_broken_apart(text, reading))


def _blocks(block: list[Sighting], sightings: Sequence[Sighting]) -> Iterator[list[Sighting]]:
    """The block, and each way of reading on from it."""
    yield block
    last = block[-1]
    when = last.place.model_copy(update={"box": None})
    for seen in sightings if len(block) < _MOST_LINES else ():
        if seen not in block and when.touches(seen.place) and is_next_line(last.reading, seen.reading):
            yield from _blocks([*block, seen], sightings)
