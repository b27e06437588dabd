"""A tool's result for one item of a batch, such as the keyframe metrics."""

from judge.records.result import Result
from judge.records.verdict import Verdict


class Measurement(Result):
    id: str = ""
    item_id: str
    labels: dict[str, str] = {}
    upstream: list[str] = []
    failed: str | None = None
    """Why the generation gave nothing to measure."""


Row = Verdict | Measurement
"""One row of a batch's results."""
