"""Defects as SRT subtitles, which an editor drops on the clip."""

import re
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path, PurePosixPath

from judge.analysis.triage.report import Charge, Take, Triage
from judge.errors import BadInput
from judge.records.stage import VIDEO_STAGES
from judge.store.atomic import atomically
from judge.store.files import plain_name

_LEAST_MILLISECONDS = 500  # A marker on one frame cannot be seen on a timeline.
_OPENING_MILLISECONDS = 2000
# Players read these as markup, or as the start of the next cue.
_PLAIN = str.maketrans("<>{}\\", "‹›()/")


def srt(charges: Iterable[Charge]) -> str:
    """Editors put cues on one track, so defects that overlap share a cue. One with no time marks the opening."""
    spans = [(*_span(charge), _words(charge)) for charge in charges]
    cues = []
    for start, end in pairwise(sorted({edge for span in spans for edge in span[:2]})):
        if lines := dict.fromkeys(words for first, last, words in spans if first <= start and end <= last):
            cues.append(f"{_clock(start)} --> {_clock(end)}\n" + "\n".join(lines))
    return "".join(f"{number}\n{cue}\n\n" for number, cue in enumerate(cues, 1))


def write_markers(found: Triage, folder: Path) -> list[Path]:
    """One file for each take with a defect, named after the item. Earlier markers of a take that is now clean go."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. The markers need a folder.")
    takes: list[Take] = [t for shot in found.shots if shot.stage in VIDEO_STAGES for t in (shot, *shot.other_takes)]
    texts: dict[Path, str] = {}
    names: set[str] = set()
    for take in takes:
        for file in sorted({0, *(_file(charge) for charge in take.defects)}):
            name = str(PurePosixPath(*map(plain_name, take.item_id.split("/")))) + (f".file{file + 1}" if file else "")
            while name.casefold() in names:
                name += "+"
            names.add(name.casefold())
            # The clip's own subtitles may be NAME.srt.
            texts[folder / f"{name}.defects.srt"] = srt(charge for charge in take.defects if _file(charge) == file)
    for path, text in texts.items():
        if not text:
            path.unlink(missing_ok=True)
            continue
        with atomically(path) as partial:
            partial.write_text(text, encoding="utf-8-sig", newline="\r\n")
    return [path for path, text in texts.items() if text]


def _file(charge: Charge) -> int:
    return 0 if charge.found_in else charge.file


def _span(charge: Charge) -> tuple[int, int]:
    if charge.start is None:
        return 0, _OPENING_MILLISECONDS
    start = max(0, round(charge.start * 1000))
    return start, max(round((charge.end or 0) * 1000), start + _LEAST_MILLISECONDS)


def _words(charge: Charge) -> str:
    band = f", band {charge.band}" if charge.band else ""
    return re.sub(r"[\s\x00-\x1f]+", " ", f"{charge.tag}{band}: {charge.reason}").strip().translate(_PLAIN)


def _clock(milliseconds: int) -> str:
    seconds, rest = divmod(milliseconds, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{rest:03}"
