"""Correlation, bias and error between two sets of scores, and how far people agree with each other."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from judge.analysis.agreement.report import Figures, Interval, Point

Array = NDArray[np.float64]
Kind = Literal["srcc", "plcc"]

LEAST_ITEMS = 4
"""Of three items in random order, one set in three has a Spearman of 1 or -1; and Fisher's interval needs four."""
LEAST_GENERATORS = 3

_SAME = 1e-9


def figures(points: list[Point], least: int = LEAST_ITEMS, what: str = "items") -> Figures:
    found = Figures(n=len(points), points=points)
    judge, people = np.array([point.judge for point in points]), np.array([point.people for point in points])
    if points:
        gaps = judge - people
        found.bias, found.mae = float(gaps.mean()), float(np.abs(gaps).mean())
        found.rmse = float(np.sqrt((gaps**2).mean()))
        spans = {"bias": mean_interval(gaps), "mae": mean_interval(np.abs(gaps), lowest=0)}
        found.intervals = {name: span for name, span in spans.items() if span}
    found.reason = why_no_correlation(judge, people, least, what)
    if found.reason:
        found.reasons = dict.fromkeys(("srcc", "plcc", *(() if points else ("bias", "mae", "rmse"))), found.reason)
        return found
    found.srcc, found.plcc = correlate(judge, people, "srcc"), correlate(judge, people, "plcc")
    spans = {"srcc": fisher_interval(found.srcc, found.n, "srcc"), "plcc": fisher_interval(found.plcc, found.n, "plcc")}
    found.intervals |= {name: span for name, span in spans.items() if span}
    return found


def why_no_correlation(judge: Array, people: Array, least: int = LEAST_ITEMS, what: str = "items") -> str | None:
    if len(judge) < least:
        return (
            f"Too few {what}: a correlation takes {least} that are both scored and rated, and there are {len(judge)}."
        )
    for whose, scores in (("The judge's", judge), ("People's", people)):
        if np.ptp(scores) < _SAME:
            return f"{whose} scores are constant ({scores[0]:g}) over these {what}."
    return None


def correlate(first: Array, second: Array, kind: Kind) -> float:
    if kind == "srcc":
        first, second = ranks(first), ranks(second)
    return float(np.clip(np.corrcoef(first, second)[0, 1], -1, 1))


def ranks(scores: Array) -> Array:
    """Along the last axis. Means that differ only by the order of their sums stay tied."""
    return np.asarray(stats.rankdata(np.round(scores, 10), axis=-1), float)


def fisher_interval(r: float, n: int, kind: Kind) -> Interval | None:
    """With Bonett and Wright's variance for Spearman's."""
    if n <= 3 or abs(r) > 1 - _SAME:
        return None
    reach = 1.959964 * np.sqrt((1 + r * r / 2 if kind == "srcc" else 1) / (n - 3))
    return float(np.tanh(np.arctanh(r) - reach)), float(np.tanh(np.arctanh(r) + reach))


def mean_interval(values: Array, lowest: float = -np.inf) -> Interval | None:
    if len(values) < LEAST_ITEMS:
        return None
    reach = stats.t.ppf(0.975, len(values) - 1) * values.std(ddof=1) / np.sqrt(len(values))
    return max(lowest, float(values.mean() - reach)), float(values.mean() + reach)


def each_against_the_rest(panels: Sequence[dict[str, float]], kind: Kind) -> Array:
    """One correlation for each rater who has one. A panel is one item's scores, by rater."""
    rows: dict[str, list[tuple[float, float]]] = {}
    for panel in panels:
        total = sum(panel.values())
        for rater, score in panel.items() if len(panel) > 1 else ():
            rows.setdefault(rater, []).append((score, (total - score) / (len(panel) - 1)))
    columns = (np.array(own).T for own in rows.values())
    return np.array([correlate(own, rest, kind) for own, rest in columns if not why_no_correlation(own, rest)])


def interval_alpha(panels: Sequence[dict[str, float]]) -> float | None:
    """Krippendorff's alpha from variances: a coincidence matrix would grow with the square of a fine scale."""
    units = [np.array(list(panel.values())) for panel in panels if len(panel) > 1]
    if len(units) < 2 or np.ptp(pooled := np.concatenate(units)) < _SAME:
        return None
    observed = sum(len(unit) * unit.var(ddof=1) for unit in units) / len(pooled)
    return float(1 - observed / pooled.var(ddof=1))
