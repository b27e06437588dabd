"""What is refused. Each limit lies above what a production brings; docs/limits.md lists them."""

from judge.errors import TooLarge

MEDIA_BYTES = 4 * 1024**3
TEXT_BYTES = 10 * 1024**2
PICTURE_PIXELS = 80_000_000
VIDEO_PIXELS = 8192 * 4352
VIDEO_SECONDS = 2 * 3600
VIDEO_FRAMES = 500_000
FILES_PER_ITEM = 500
NESTING = 40
VALUES_PER_DOCUMENT = 1_000_000
ITEMS_PER_BATCH = 100_000
RESULTS_PER_ITEM = 1000
MANIFEST_BYTES = 64 * 1024**2
"""Also the most that a request may hold, unless it uploads files."""


def refuse_over(limit: float, amount: float, unit: str, name: str) -> None:
    if amount > limit:
        raise TooLarge(f"{name} has {amount:,.0f} {unit}; the limit is {limit:,.0f}.")
