"""Picks the verdicts that may be counted together: one judge, one version of each rubric, each item once."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from judge.analysis.grouping import grouped, some
from judge.errors import BadInput, unknown
from judge.records.verdict import Verdict


@dataclass(frozen=True)
class Selection:
    judge: str
    verdicts: list[Verdict]
    rubrics: dict[str, str]
    """The hash of each dimension's rubric."""
    warnings: list[str]


def judges_of(verdicts: Iterable[Verdict]) -> list[str]:
    """The one with the most verdicts first."""
    return [name for name, _ in Counter(verdict.judge.model for verdict in verdicts).most_common()]


def select(verdicts: Collection[Verdict], judge: str | None = None, rubrics: Collection[str] = ()) -> Selection:
    """Of each dimension, the version that was used last, unless `rubrics` names another by its hash."""
    judges = judges_of(verdicts)
    if judge is None and len(judges) > 1:
        raise BadInput(f"The results come from {len(judges)} judges ({some(judges)}). Choose one with --judge NAME.")
    if judge is not None and judge not in judges:
        raise BadInput(unknown("judge", judge, judges) + f" The results have {some(judges) or 'none'}.")
    name = judge or next(iter(judges), "")
    own = sorted((v for v in verdicts if v.judge.model == name), key=lambda verdict: verdict.created_at.timestamp())
    for rubric in set(rubrics) - {verdict.judge.rubric for verdict in own}:
        raise BadInput(f"No verdict has the rubric version {rubric[:80]!r}.")
    kept, hashes, warnings, repeats = [], {}, [], 0
    for dimension, rows in grouped(own, lambda verdict: verdict.dimension).items():
        # A verdict that nobody reached says nothing about which version is in use.
        last = max(reversed(rows), key=lambda v: (v.judge.rubric in rubrics, v.status in ("scored", "inconclusive")))
        others = [v for v in rows if v.status == "scored" and _version(v) != _version(last)]
        current = [v for v in rows if v.status != "scored" or _version(v) == _version(last)]
        if others:
            warnings.append(
                f"{dimension}: {len(others):,} verdicts of another version of the rubric or prompts are left out "
                f"({some(v.judge.rubric for v in others)}; counted: {last.judge.rubric}). Judge those items again."
            )
        for same in grouped(current, lambda v: (v.item_id, frozenset(v.labels.items()))).values():
            kept.append(max(reversed(same), key=lambda v: (v.status != "error", _version(v) == _version(last))))
            repeats += len(same) - 1
        hashes[dimension] = last.judge.rubric
    if repeats:
        warnings.append(f"{repeats:,} verdicts are left out because their item has a later one on that dimension.")
    return Selection(name, kept, hashes, warnings)


def _version(verdict: Verdict) -> tuple[str, str]:
    return verdict.judge.rubric, verdict.judge.prompt
