"""Whether an item has what a dimension or a check needs."""

from collections.abc import Callable, Iterable

from judge.evidence.case import Case
from judge.records.result import Result
from judge.records.stage import PICTURE_STAGES, Stage

Measurer = Callable[[str], Result | None]
"""Runs a tool by name; None where nothing may be measured, and then the need counts as met."""

_GIVEN: dict[str, tuple[str, Callable[[Case], object]]] = {
    "audio": ("an audio track", lambda case: any(media.has_audio for media in case.files)),
    "two_frames": ("more than one frame", lambda case: any(len(media.times) > 1 for media in case.files)),
    "two_files": ("at least two files", lambda case: len(case.files) > 1),
    "prompt": ("a prompt", lambda case: case.context.prompt),
    "script": ("a script", lambda case: case.script),
    "storyboard": ("a storyboard", lambda case: case.storyboard),
    "durations": ("shot durations", lambda case: case.storyboard and any(r.duration for r in case.storyboard.rows)),
    "dialogue": ("scripted dialogue", lambda case: case.context.dialogue or (case.script and case.script.lines)),
    "on_screen_text": ("the intended on-screen text", lambda case: case.context.on_screen_text),
    "camera": ("a requested camera move", lambda case: case.context.camera),
    "framing": ("a requested framing", lambda case: case.context.framing),
    "style": ("a commissioned style", lambda case: case.context.style),
    "characters": ("a list of characters", lambda case: case.context.characters),
    "character_images": ("a character picture", lambda case: any(who.images for who in case.context.characters)),
    "voices": ("a reference voice", lambda case: any(who.voice for who in case.context.characters)),
    "scenes": ("a list of sets", lambda case: case.context.scenes),
    "scene_images": ("a reference picture of the set", lambda case: any(s.images for s in case.context.scenes)),
    "props": ("a list of props", lambda case: case.context.props),
    "keyframes": ("input keyframes", lambda case: case.context.keyframes),
    "requested_audio": ("a description of the sound", lambda case: case.context.audio),
}

# What it is called, the tool that shows it, and the least length of one of that tool's values.
_MEASURED = {
    "grid": ("a grid of panels", "panels", "boxes", 2),
    "two_shots": ("at least two shots", "shots", "cuts", 1),
}


def wrong_artefact(case: Case, stage: Stage) -> str | None:
    """What the stage needs in place of this artefact, if it does not fit."""
    kind = "text" if stage == "storyboard" else "picture" if stage in PICTURE_STAGES else "video"
    if case.kind != kind:
        return f"{'a storyboard' if kind == 'text' else f'a {kind}'}, and the artefact is a {case.kind}"
    if stage in ("keyframe", "shot") and len(case.files) > 1:
        return f"one {kind}, and the artefact has {len(case.files)} (--each judges them one by one)"
    return None


def unmet(needs: Iterable[str], case: Case, measure: Measurer) -> list[str]:
    """In words, the needs that the item does not meet."""
    choices = [need.split(" or ") for need in needs]
    missing = [names for names in choices if not any(_is_met(name, case, measure) for name in names)]
    return [" or ".join((_GIVEN.get(name) or _MEASURED[name])[0] for name in names) for names in missing]


def _is_met(need: str, case: Case, measure: Measurer) -> bool:
    if need in _GIVEN:
        return bool(_GIVEN[need][1](case))
    if need == "two_shots" and (len(case.files) > 1 or case.kind == "picture"):
        return len(case.files) > 1
    _, tool, value, least = _MEASURED[need]
    result = measure(tool)
    # A tool that failed has not shown that anything is missing.
    return result is None or result.status in ("error", "unavailable") or len(result.values.get(value, ())) >= least
