"""What a file's name says: whose it is, and which episode, shot and take."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from unicodedata import normalize

from judge.batches.folder import PICTURE_SUFFIXES, VIDEO_SUFFIXES
from judge.errors import BadInput

Naming = Callable[[PurePosixPath], dict[str, str] | None]
"""The labels in a file's path inside the folder; None if it does not match."""

EXAMPLE = "{model}_shot{shot}_take{take}.mp4"

_MOST_GAPS = 8  # Each one multiplies the ways in which a name can be tried.
_GAP = re.compile(r"(\{[^{}]*\}|\*+)")
_FIELD = re.compile(r"\{\s*(\w+)\s*(?::[^{}]*)?\}")
# The numbers take as little as they can, so that wan_2_1_03 is the third shot of wan_2_1.
_TEXT_OF = {"take": r"[^\W_]+?", "shot": "[^/]+?", "episode": "[^/]+?"}
_USUAL = re.compile(
    r"(?:(?P<model>.*?)[\W_]+)??"
    r"(?:(?:episode|ep?|第)[\W_]?(?P<episode>\d+)集?[\W_]*)?"
    r"(?:(?:shot|sh|s|镜头|分镜|镜号?)[\W_]?|(?<![^/]))(?P<shot>\d+[a-z]??)"
    r"(?:[\W_]*(?:take|tk|t|v)[\W_]?(?P<take>\d+))?",
    re.IGNORECASE,
)


def usual_naming(path: PurePosixPath) -> dict[str, str] | None:
    """Names such as kling_ep1_shot03_take2, kling/镜头3 or kling/03."""
    found = _USUAL.fullmatch(str(path.with_suffix("")))
    return {name: value for name, value in found.groupdict().items() if value} if found else None


def naming_from(pattern: str) -> Naming:
    """The pattern is laid against the end of the path. Letter case does not matter, and the suffix may be left out."""
    pattern = normalize("NFC", pattern.strip().strip("'\"").replace("\\", "/").removeprefix("./"))
    parts = _GAP.split(pattern)
    gaps, between = parts[1::2], parts[::2]
    if re.search("[{}]", "".join(between)):
        raise BadInput(f"--pattern has a brace without its partner. Write it like {EXAMPLE!r}.")
    if not pattern or len(gaps) > _MOST_GAPS:
        raise BadInput(f"--pattern needs from 1 to {_MOST_GAPS} fields, as in {EXAMPLE!r}.")
    if not all(between[1:-1]):
        raise BadInput("In --pattern, two fields follow each other with nothing to tell where the first ends.")
    groups: dict[str, str] = {}
    body = "".join(_gap(part, groups) if n % 2 else re.escape(part) for n, part in enumerate(parts))
    has_suffix = re.search(
        r"\.(\*|\{\s*(ext|extension|suffix)\s*\})$", pattern, re.IGNORECASE
    ) or pattern.lower().endswith(tuple(PICTURE_SUFFIXES | VIDEO_SUFFIXES))
    expression = re.compile(rf"(?:^|(?<=/)){body}\Z", re.IGNORECASE)

    def labels(path: PurePosixPath) -> dict[str, str] | None:
        found = expression.search(normalize("NFC", str(path if has_suffix else path.with_suffix(""))))
        return {name: found[group].strip() for name, group in groups.items()} if found else None

    return labels


def _gap(text: str, groups: dict[str, str]) -> str:
    if text.startswith("*"):
        return "[^/]*"
    if not (field := _FIELD.fullmatch(text)):
        raise BadInput(f"In --pattern, {text[:40]} is no field. Name it, as in {EXAMPLE!r}.")
    name = field[1].lower()
    if name in ("ext", "extension", "suffix"):
        return "[^/.]+"
    if name in groups:
        return f"(?P={groups[name]})"
    groups[name] = f"field{len(groups)}"
    return f"(?P<{groups[name]}>{_TEXT_OF.get(name, '[^/]+')})"
