"""How often the board's 95% intervals hold the truth, in simulated comparisons of two generators.

    python benchmarks/board_coverage.py [--runs 1000] [--seed 0]

Bands are whole numbers. Dramas differ in difficulty and size, a generator suits some dramas more than others, jobs are
shared, and some verdicts are missing. The plain percentile bootstrap over dramas is shown beside ours.
"""

import argparse
from collections import Counter

import numpy as np
from scipy.special import ndtr

from judge.analysis.boards.board import board
from judge.records.verdict import JudgedBy, Verdict
from judge.rubric.catalogue import Catalogue

DIMENSIONS = {"shot.image_quality": 0.3, "shot.av_sync": -0.5}
SPREADS = {"drama": 0.45, "generator_on_drama": 0.3, "job": 0.4, "noise": 0.6}
BY = JudgedBy(model="simulated", rubric="r", prompt="p", version="v")
SCENARIOS = {
    "5 dramas": {"dramas": 5},
    "8 dramas": {"dramas": 8},
    "20 dramas": {"dramas": 20},
    "12 dramas of 1 to 12 shots, 15% missing": {"dramas": 12, "shots": (1, 12), "missing": 0.15},
    "10 dramas, near band 5": {"dramas": 10, "levels": (4.6, 4.3)},
    "10 dramas, equal generators": {"dramas": 10, "levels": (3.2, 3.2)},
}


def true_mean(level):
    spread = np.sqrt(sum(part**2 for part in SPREADS.values()))
    edges = np.array([1.5, 2.5, 3.5, 4.5])
    return np.mean([1 + ndtr((level + shift - edges) / spread).sum() for shift in DIMENSIONS.values()])


def simulate(rng, dramas, levels, shots=(4, 4), missing=0.0):
    verdicts = []
    for drama in range(dramas):
        hardness, fits = rng.normal(0, SPREADS["drama"]), rng.normal(0, SPREADS["generator_on_drama"], 2)
        for shot in range(rng.integers(shots[0], shots[1] + 1)):
            job = hardness + rng.normal(0, SPREADS["job"])
            for name, level, fit in zip("ab", levels, fits, strict=True):
                labels = {"model": name, "drama": f"d{drama}", "shot": str(shot)}
                for dimension, shift in DIMENSIONS.items():
                    band = min(5, max(1, round(level + shift + job + fit + rng.normal(0, SPREADS["noise"]))))
                    fields = {"item_id": f"{name}{drama}-{shot}", "dimension": dimension, "labels": labels}
                    if rng.random() >= missing:
                        verdicts.append(
                            Verdict(id="", status="scored", band=band, score=band, reason="", judge=BY, **fields)
                        )
    return verdicts


def percentile_interval(rng, verdicts, dramas):
    sums, counts = np.zeros((2, dramas))
    for verdict in verdicts:
        if verdict.labels["model"] == "a":
            drama = int(verdict.labels["drama"][1:])
            sums[drama], counts[drama] = sums[drama] + verdict.score, counts[drama] + 1
    drawn = rng.integers(dramas, size=(500, dramas))
    return np.quantile(sums[drawn].sum(1) / np.maximum(1, counts[drawn].sum(1)), (0.025, 0.975))


def coverage(runs, seed, dramas, levels=(3.4, 3.1), **design):
    """The share of intervals that hold the truth, for a stage's means and for their difference."""
    rng, catalogue, held = np.random.default_rng(seed), Catalogue(), Counter()
    truth = dict(zip("ab", map(true_mean, levels), strict=True))
    for _ in range(runs):
        verdicts = simulate(rng, dramas, levels, **design)
        stage = board(verdicts, catalogue).tables[0]
        held["means"] += sum(e.interval[0] <= truth[e.generator] <= e.interval[1] for e in stage.entries) / 2
        gap = stage.differences[0]
        held["differences"] += gap.interval[0] <= truth[gap.first] - truth[gap.second] <= gap.interval[1]
        low, high = percentile_interval(rng, verdicts, dramas)
        held["percentile"] += bool(low <= truth["a"] <= high)
    return {name: count / runs for name, count in held.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for title, scenario in SCENARIOS.items():
        shares = coverage(arguments.runs, arguments.seed, **scenario)
        print(f"{title:42}", "  ".join(f"{name} {share:.1%}" for name, share in shares.items()), flush=True)
