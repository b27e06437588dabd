"""What the tests of hosted models share."""

import json

from judge.media.writing import write_video
from tests.support.media import moving_frames
from tests.support.providers import verdict

PLAIN = "shot.plain"
SMOOTH = "shot.motion_smoothness"
STUTTER = {"tag": "stutter", "reason": "It judders.", "start": 0.5, "end": 1.0}
THREE_PROTOCOLS = ("openai", "anthropic", "gemini")


def banded(band, **fields):
    return verdict(band, f"It earns a {band}.", **({"defects": [STUTTER] if band < 5 else []} | fields))


def frozen_clip(path):
    """Stops dead from 1 s to 2 s."""
    frames = list(moving_frames(3))
    return write_video(path, ((at, frames[24 if 1 <= at < 2 else n][1]) for n, (at, _) in enumerate(frames)), fps=24)


def write_rubric(folder, dimension, **fields):
    """A dimension that routes no tool, for tests that are about the conversation."""
    rubric = {
        "id": dimension,
        "axis": "Q",
        "title": "Plain",
        "asks": "Is it sound?",
        "leaves": "All else.",
        "bands": {band: f"Band {band}." for band in range(1, 6)},
        "tags": {"stutter": {"meaning": "It judders.", "advice": "Generate again.", "fix_at": "shot"}},
        "checks": [{"id": "holds", "question": "Does it hold?", "tag": "stutter", "core": True}],
    }
    (folder / f"{dimension}.yaml").write_text(json.dumps(rubric | fields))
