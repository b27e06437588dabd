"""What a model decides: the part of a verdict that only it knows."""

from judge.records.place import Record
from judge.records.verdict import CheckResult, Defect


class Judgement(Record):
    band: int | None
    """None when it cannot tell."""
    score: float | None = None
    tags: list[str] = []
    reason: str
    defects: list[Defect] = []
    checks: list[CheckResult]
    """The whole checklist, decided or not."""
