"""Our errors, named for who must act.

JudgeError
├── BadInput            the user: exit status 2, HTTP 4xx
│   ├── NotFound
│   └── TooLarge
├── BadCall             the model: it goes back to it as a message
├── Unavailable         the operator: weights are missing
└── ModelFailure        nobody yet: the verdict ends as `error`
"""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic import ValidationError


class JudgeError(Exception):
    """An expected failure, whose message is fit to show."""


class BadInput(JudgeError):
    """A file, field or option cannot be used."""


class NotFound(BadInput):
    """Nothing has that id."""


class TooLarge(BadInput):
    """The input is past a stated limit."""


class BadCall(JudgeError):
    """A tool was called with arguments that do not fit the artefact."""


class Unavailable(JudgeError):
    """A network's weights cannot be had. The message says how to get them."""


class ModelFailure(JudgeError):
    """The judge's model gave no usable answer."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A message for a mistyped name, with the nearest right ones."""
    nearest = get_close_matches(name[:100], list(known), n=3, cutoff=0.3)
    return f"Unknown {what} {name[:100]!r}." + (f" Nearest: {', '.join(nearest)}." if nearest else "")


def explain(error: ValidationError) -> str:
    """Each bad field and its fault, on one line."""
    faults = (
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}".removeprefix(": ")
        for fault in error.errors()[:10]
    )
    return "; ".join(faults)
