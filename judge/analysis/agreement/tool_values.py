"""Tests each number that a tool measures against people's ratings, by DramaChain's rule (appendix A.5)."""

from collections.abc import Collection, Iterator, Mapping
from math import isfinite
from typing import Any

import numpy as np

from judge.analysis.agreement.disagreements import TraceOf
from judge.analysis.agreement.figures import correlate, fisher_interval, why_no_correlation
from judge.analysis.agreement.matching import Pair
from judge.analysis.agreement.report import ToolValue
from judge.analysis.grouping import grouped
from judge.records.measurement import Measurement
from judge.records.result import Result

LEAST_SRCC, LEAST_ITEMS = 0.3, 100


def tool_values(pairs: list[Pair], trace_of: TraceOf, measurements: Collection[Measurement]) -> list[ToolValue]:
    """From the routed measurements in the traces, and from a batch's own. Those that pass come first."""
    measured = grouped(measurements, lambda measurement: measurement.item_id)
    columns: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for pair in pairs:
        trace = trace_of(pair.verdict.id)
        results: list[Result] = [m for m in measured.get(pair.verdict.item_id, ()) if m.labels == pair.verdict.labels]
        results += [
            step.result for step in (trace.steps if trace else ()) if step.kind == "measurement" and step.result
        ]
        numbers = dict(entry for r in results if r.status == "ok" for entry in _numbers(r.tool, r.values))
        for name, number in numbers.items():
            columns.setdefault((pair.verdict.dimension, name), []).append((number, pair.people))
    tested = [_tested(dimension, name, rows) for (dimension, name), rows in columns.items()]
    return sorted(tested, key=lambda value: (not value.passes, -abs(value.srcc or 0), value.value))


def _numbers(name: str, values: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from _numbers(f"{name}.{key}", value)
        elif isinstance(value, int | float) and isfinite(value):
            yield f"{name}.{key}", float(value)


def _tested(dimension: str, name: str, rows: list[tuple[float, float]]) -> ToolValue:
    values, people = np.array(rows).T
    found = ToolValue(dimension=dimension, value=name, n=len(rows), srcc=None, interval=None, passes=False)
    if reason := why_no_correlation(values, people):
        found.reason = reason.replace("The judge's scores", "Its values")
        return found
    found.srcc = correlate(values, people, "srcc")
    found.interval = fisher_interval(found.srcc, found.n, "srcc")
    if found.n < LEAST_ITEMS:
        found.reason = f"The rule takes {LEAST_ITEMS} items."
    elif abs(found.srcc) < LEAST_SRCC:
        found.reason = f"|SRCC| is under {LEAST_SRCC}."
    found.passes = found.reason is None
    return found
