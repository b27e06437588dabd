"""The calls that the embedded model chooses among: where findings point, and a regular cover."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate

from judge.media.media import Media
from judge.models.interface import Brief, Call
from judge.records.place import Box, Place, padded

_FINDINGS_OFFERED = 3
_COVER_TIMES = (0.1, 0.35, 0.65, 0.9)
_COVER_BOXES: tuple[Box, ...] = ((0.2, 0.2, 0.8, 0.8), (0, 0, 0.6, 1), (0.4, 0, 1, 1), (0, 0, 1, 0.6), (0, 0.4, 1, 1))
_COVER_FILES = 4
_SECONDS_PER_OPENING_FRAME = 2.5
_OPENING_FRAMES = (3, 7)


def opening_calls(files: list[Media]) -> list[Call]:
    """Frames spread over the artefact, the middle one first: most questions need no other."""
    if not files or files[0].kind == "picture":
        return [show(len(files), Place(file=file)) for file in range(0, len(files), len(files) // _COVER_FILES + 1)]
    ends = list(accumulate(media.duration for media in files))
    count = min(max(round(ends[-1] / _SECONDS_PER_OPENING_FRAME), _OPENING_FRAMES[0]), _OPENING_FRAMES[1]) | 1
    seconds = [ends[-1] * (n + 0.5) / count for n in sorted(range(count), key=lambda n: n != count // 2)]
    found = [(bisect_left(ends, second), second) for second in seconds]
    return [show(len(files), Place(file=n, start=at - (ends[n - 1] if n else 0))) for n, at in found]


def valid_calls(brief: Brief) -> dict[str, Call]:
    """By how the model writes them."""
    if brief.case.files:
        calls = [*_at_findings(brief), *_cover(brief)]
    else:
        calls = [Call(tool.name) for tool in brief.tools if not tool.schema.get("required")]
    return {written(call): call for call in calls if call.tool in brief.allowed}


def written(call: Call) -> str:
    return f"{call.tool}({', '.join(f'{name}={value}' for name, value in call.arguments.items())})"


def show(files: int, place: Place) -> Call:
    """The call that shows a place: a close-up if it has a box, else the frame."""
    arguments: dict[str, object] = {"file": place.file} if files > 1 else {}
    if place.start is not None:
        arguments["at"] = round(place.start, 2)
    if place.box and (box := [round(edge, 2) for edge in place.box])[0] < box[2] and box[1] < box[3]:
        return Call("zoom", arguments | {"box": box})
    return Call("frame", arguments)


def _at_findings(brief: Brief) -> Iterator[Call]:
    files = len(brief.case.files)
    findings = [finding for step in brief.measurements if step.result for finding in step.result.findings]
    for finding in findings[:_FINDINGS_OFFERED]:
        middle = None if finding.start is None else (finding.start + (finding.end or finding.start)) / 2
        yield show(files, Place(file=finding.file, start=middle, box=finding.box and padded(finding.box, 0.2)))
        if finding.start is not None and not finding.box:
            span = {
                "start": round(max(0.0, finding.start - 0.2), 2),
                "end": round((finding.end or finding.start) + 0.2, 2),
            }
            yield Call("frames", ({"file": finding.file} if files > 1 else {}) | span)


def _cover(brief: Brief) -> Iterator[Call]:
    files = brief.case.files
    for file in range(0, len(files), -(-len(files) // _COVER_FILES)):
        media = files[file]
        if media.kind == "picture":
            yield from (show(len(files), Place(file=file, box=box)) for box in _COVER_BOXES)
        else:
            yield from (show(len(files), Place(file=file, start=share * media.duration)) for share in _COVER_TIMES)
