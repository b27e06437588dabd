"""Which of two judges follows people more closely."""

import numpy as np

from judge.analysis.agreement.figures import Array, correlate, figures, ranks, why_no_correlation
from judge.analysis.agreement.matching import Pair
from judge.analysis.agreement.report import Comparison, Contest, Interval
from judge.analysis.grouping import grouped

_LEAST_TO_RESAMPLE = 10
_RESAMPLES = 1000


def compare(first: str, ours: list[Pair], second: str, theirs: list[Pair]) -> Comparison:
    """Two pairs are of one item if they hold the same ratings."""
    rival = {pair.ratings[0].id: pair for pair in theirs if pair.verdict.score is not None}
    both = [(p, rival[p.ratings[0].id]) for p in ours if p.verdict.score is not None and p.ratings[0].id in rival]
    contests = {name: _contest(rows) for name, rows in grouped(both, lambda row: row[0].verdict.dimension).items()}
    return Comparison(first=first, second=second, dimensions=contests)


def _contest(rows: list[tuple[Pair, Pair]]) -> Contest:
    first, second = figures([row[0].point() for row in rows]), figures([row[1].point() for row in rows])
    scores = np.array([(a.judge, b.judge, a.people) for a, b in zip(first.points, second.points, strict=True)]).T
    gain = None if first.srcc is None or second.srcc is None else second.srcc - first.srcc
    interval = _gain_interval(scores) if gain is not None and len(rows) >= _LEAST_TO_RESAMPLE else None
    return Contest(
        first=first,
        second=second,
        between=None if why_no_correlation(scores[0], scores[1]) else correlate(scores[0], scores[1], "srcc"),
        srcc_gain=gain,
        interval=interval,
        better=None if interval is None else "second" if interval[0] > 0 else "first" if interval[1] < 0 else "tie",
    )


def _gain_interval(scores: Array) -> Interval:
    """A paired bootstrap over items. In a draw where one side is constant, its correlation is taken as 0."""
    rng, n, gains = np.random.default_rng(0), scores.shape[1], []
    for _ in range(_RESAMPLES // 50):
        ranked = ranks(scores[:, rng.integers(n, size=(50, n))]) - (n + 1) / 2
        first, second, people = ranked / np.maximum(np.linalg.norm(ranked, axis=-1, keepdims=True), 1e-12)
        gains.append(((second - first) * people).sum(axis=-1))
    low, high = np.quantile(gains, (0.025, 0.975))
    return float(low), float(high)
