"""Means and paired differences, with intervals from a bootstrap that draws whole groups, such as dramas.

Plain percentile intervals are too narrow with the 5 to 20 dramas that a comparison has, so each draw is studentised.
benchmarks/board_coverage.py measures both.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

LEAST_GROUPS = 5

_DRAWS = 2000
_MANY_GROUPS = 200  # From here the bootstrap gives Student's quantile to within its own noise.


class Score(NamedTuple):
    value: float
    job: Hashable
    """The same for rivals' attempts at the same thing."""
    group: Hashable | None
    """What the bootstrap draws; None if the item lacks the label."""


Scores = Mapping[str, Sequence[Score]]
"""By dimension. Each dimension weighs the same in a mean, however many items it has."""


@dataclass(frozen=True)
class Estimate:
    mean: float | None
    interval: tuple[float, float] | None
    n: int
    reason: str | None = None


def mean_of(scores: Scores, over: str, bounds: tuple[float, float]) -> Estimate:
    return _estimate([(1.0, scores)], over, bounds)


def difference(first: Scores, second: Scores, over: str, reach: float) -> Estimate:
    """On the jobs that both have a score for, so that failing at hard jobs wins nothing."""
    ours, theirs = {}, {}
    for name in (name for name in first if name in second):
        if shared := {score.job for score in first[name]} & {score.job for score in second[name]}:
            ours[name] = [score for score in first[name] if score.job in shared]
            theirs[name] = [score for score in second[name] if score.job in shared]
    if not ours:
        return Estimate(None, None, 0, "They have no scored job in common.")
    return _estimate([(1.0, ours), (-1.0, theirs)], over, (-reach, reach))


def _estimate(sides: list[tuple[float, Scores]], over: str, bounds: tuple[float, float]) -> Estimate:
    n = min(sum(map(len, scores.values())) for _, scores in sides)
    if not all(scores and all(scores.values()) for _, scores in sides):
        return Estimate(None, None, n, "Nothing is scored.")
    groups = [dict.fromkeys(score.group for own in scores.values() for score in own) for _, scores in sides]
    places = {group: place for place, group in enumerate(sorted({g for own in groups for g in own}, key=repr))}
    mean, pulls = 0.0, np.zeros(len(places))
    for sign, scores in sides:
        for own in scores.values():
            where, values = np.array([places[score.group] for score in own]), np.array([score.value for score in own])
            counts = np.bincount(where, minlength=len(places))
            residuals = np.bincount(where, values - values.mean(), len(places))
            # A large group drags the mean towards itself, so its residual is scaled up (Bell and McCaffrey).
            pulls += sign * residuals / np.sqrt(len(own) * np.maximum(len(own) - counts, 1)) / len(scores)
            mean += sign * float(values.mean()) / len(scores)
    if None in places:
        return Estimate(mean, None, n, f"Items lack the label `{over}`. Name another with --over, or pass --over item.")
    if (fewest := min(map(len, groups))) < LEAST_GROUPS:
        return Estimate(mean, None, n, f"An interval takes {LEAST_GROUPS} values of `{over}`; there are {fewest}.")
    error = float(np.sqrt(pulls @ pulls))
    reach = _quantile(pulls / error) * error if error > 1e-12 else 0.0
    return Estimate(mean, (max(bounds[0], mean - reach), min(bounds[1], mean + reach)), n)


def _quantile(pulls: NDArray[np.float64]) -> float:
    """How many standard errors hold 95% of the draws."""
    groups = len(pulls)
    student = float(stdtrit(groups - 1, 0.975))
    if groups > _MANY_GROUPS:
        return student
    centred, times = pulls - pulls.mean(), _draws(groups)
    totals = times @ centred
    variances = (times @ centred**2 - totals**2 / groups) * groups / (groups - 1)
    drawn = float(np.quantile(np.abs(totals) / np.sqrt(np.maximum(variances, 1e-18)), 0.95))
    # With few groups, draws that repeat one group blow up. Student's quantile on about half of them caps that.
    return min(drawn, float(stdtrit(groups / 2 + 1, 0.975)))


@lru_cache(maxsize=16)
def _draws(groups: int) -> NDArray[np.float64]:
    """How often each group is drawn. The seed is fixed, so that the same results give the same board."""
    return np.random.default_rng(0).multinomial(groups, np.full(groups, 1 / groups), _DRAWS).astype(float)
