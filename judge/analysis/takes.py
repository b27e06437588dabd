"""Which items are rivals for one job, and which are further takes."""

from collections.abc import Collection, Mapping, Sequence

from judge.analysis.grouping import grouped
from judge.records.measurement import Row

Job = tuple[tuple[str, str], ...]

EACH_ITEM = "item"
"""Stands for a label: every job is a group of its own."""


def job_of(labels: Mapping[str, str], apart_from: Collection[str] = ("model",)) -> Job:
    return tuple(sorted(label for label in labels.items() if label[0] != "take" and label[0] not in apart_from))


def group_of(row: Row, job: Job, over: str) -> object:
    """What a bootstrap over that label draws the row with."""
    return row.labels.get(over) or ((job or row.item_id) if over == EACH_ITEM else None)


def first_takes[R: Row](rows: Sequence[R]) -> list[R]:
    """A retake exists because the first failed, so counting it would reward failing.

    The first is the lowest that the generator has anywhere: takes may count from 0 or from 1.
    """
    by_generator = grouped(rows, lambda row: row.labels.get("model"))
    firsts = {name: min(map(_take, own)) for name, own in by_generator.items()}
    return [row for row in rows if "take" not in row.labels or _take(row) == firsts[row.labels.get("model")]]


def _take(row: Row) -> tuple[float, str]:
    typed = row.labels.get("take", "1").casefold()
    digits = "".join(filter(str.isdecimal, typed.removesuffix(".0")))[:9]
    return (int(digits), "") if digits else (float("inf"), typed)
