"""A monotone correction of a judge's scores towards people's, for each model and dimension."""

from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
from pydantic import Field, ValidationError, model_validator
from scipy.optimize import isotonic_regression

from judge.analysis.agreement.figures import Array, mean_interval
from judge.analysis.agreement.matching import Pair, match
from judge.analysis.agreement.notes import nothing_matches, unmatched_notes
from judge.analysis.agreement.reading import Sheet
from judge.analysis.agreement.report import Interval, Point
from judge.analysis.grouping import grouped, some
from judge.analysis.selection import judges_of, select
from judge.errors import BadInput, explain
from judge.items.documents import read_text
from judge.records.place import Record, Rounded
from judge.records.rating import Rating
from judge.records.verdict import BEST_BAND, Verdict

LEAST_ITEMS = 20
"""Four in each fold."""
CALIBRATED = "+calibrated"
"""Ends the judge's name in corrected results, so that they are neither corrected twice nor mixed with raw ones."""

_FOLDS = 5
_REPEATS = 10  # With few items, one way of dealing the folds is mostly luck.
_KNOTS = np.linspace(1, BEST_BAND, 41)


class Correction(Record):
    model: str
    dimension: str
    rubric: str
    n: int
    curve: list[tuple[float, float]] = []
    """Raw and corrected scores, to be joined by straight lines. Empty if the correction is not to be used."""
    reason: str | None = None
    """Why not."""
    mae_before: float | None = None
    mae_after: float | None = None
    """On items that were held out of the fit, like `bias_after`."""
    gain: float | None = None
    gain_interval: Interval | None = None
    bias_before: float | None = None
    bias_after: float | None = None
    points: list[Point] = Field([], repr=False)

    @model_validator(mode="after")
    def _rises(self) -> Correction:
        for values in zip(*self.curve, strict=True):
            if list(values) != sorted(values) or not 1 <= values[0] <= values[-1] <= BEST_BAND:
                raise ValueError(f"the curve must rise, within 1 to {BEST_BAND}")
        return self


class Calibration(Record):
    corrections: list[Correction]
    warnings: list[str] = []

    def as_file(self) -> str:
        """What `--calibration` takes. The points are only for plots."""
        return self.model_dump_json(exclude={"corrections": {"__all__": {"points"}}})


class CalibratedVerdict(Verdict):
    """`score` is corrected; `band` is still the judge's own."""

    raw_score: Rounded | None = None


def fitted_to(sheet: Sheet, verdicts: Collection[Verdict]) -> Calibration:
    """With the sheet's warnings. It is refused if no rating has a verdict."""
    found = calibrate(verdicts, sheet.ratings)
    if not found.corrections:
        raise BadInput(nothing_matches(verdicts, sheet))
    found.warnings += sheet.warnings
    return found


def calibrate(verdicts: Collection[Verdict], ratings: Collection[Rating]) -> Calibration:
    corrections, warnings = [], []
    for judge in judges_of(verdicts):
        if judge.endswith(CALIBRATED):
            raise BadInput("These results are already calibrated. Give the raw ones.")
        chosen = select(verdicts, judge)
        matched = match(chosen.verdicts, ratings)
        scored = (pair for pair in matched.pairs if pair.verdict.score is not None)
        corrections += [_correction(pairs) for pairs in grouped(scored, lambda pair: pair.verdict.dimension).values()]
        warnings += chosen.warnings + unmatched_notes(matched.unmatched)
    return Calibration(corrections=corrections, warnings=warnings)


def apply(calibration: Calibration, verdicts: Iterable[Verdict]) -> tuple[list[Verdict], list[str]]:
    """The verdicts with corrected scores, and a warning that names the dimensions left raw."""
    curves = {(c.model, c.dimension, c.rubric): np.array(c.curve).T for c in calibration.corrections if c.curve}
    models = {model for model, _, _ in curves}
    corrected: list[Verdict] = []
    raw, is_used = [], False
    for verdict in verdicts:
        by, score = verdict.judge, verdict.score
        curve = curves.get((by.model, verdict.dimension, by.rubric))
        if score is not None and curve is not None:
            score, is_used = float(np.interp(score, curve[0], curve[1])), True
        elif score is not None:
            raw.append(verdict.dimension)
        if by.model in models:
            changed = {"score": score, "judge": by.model_copy(update={"model": by.model + CALIBRATED})}
            verdict = CalibratedVerdict(**dict(verdict) | changed, raw_score=verdict.score)
        corrected.append(verdict)
    if not is_used:
        fitted = f"It corrects {some(f'{model} on {dimension}' for model, dimension, _ in curves) or 'nothing'}"
        raise BadInput(f"The calibration fits no verdict's model, dimension and rubric version. {fitted}.")
    return corrected, [f"No correction fits the judge and rubric of {some(raw)}; those scores are raw."] * bool(raw)


def read_calibration(path: Path) -> Calibration:
    try:
        return Calibration.model_validate_json(read_text(path))
    except ValidationError as error:
        raise BadInput(f"{path.name} is not a file from `judge calibrate --out`: {explain(error)}") from None


def _correction(pairs: list[Pair]) -> Correction:
    pairs = sorted(pairs, key=lambda pair: pair.verdict.item_id)
    first, points = pairs[0].verdict, [pair.point() for pair in pairs]
    found = Correction(
        model=first.judge.model, dimension=first.dimension, rubric=first.judge.rubric, n=len(pairs), points=points
    )
    raw, people = np.array([(point.judge, point.people) for point in points]).T
    found.mae_before, found.bias_before = float(np.abs(raw - people).mean()), float((raw - people).mean())
    if len(pairs) < LEAST_ITEMS:
        found.reason = f"It takes {LEAST_ITEMS} rated items; there are {len(pairs)}."
        return found
    if np.ptp(raw) == 0 or np.cov(raw, people)[0, 1] <= 0:
        found.reason = "The judge's scores do not rise with people's, which no monotone correction can mend."
        return found
    errors = np.array([_held_out(raw, people, _folds(pairs, seed)) - people for seed in range(_REPEATS)])
    gains = np.abs(raw - people) - np.abs(errors).mean(axis=0)
    found.mae_after, found.bias_after = float(np.abs(errors).mean()), float(errors.mean())
    found.gain, found.gain_interval = float(gains.mean()), mean_interval(gains)
    if found.gain > 1e-9:
        found.curve = [
            (round(x, 1), round(y, 4)) for x, y in zip(_KNOTS.tolist(), _fit(raw, people).tolist(), strict=True)
        ]
    else:
        found.reason = "On held-out items, a correction is no closer to people than the raw score."
    return found


def _fit(raw: Array, people: Array) -> Array:
    """The mean of an isotonic fit, which follows bends, and a line, which keeps the order and steadies the ends."""
    levels, level_of, counts = np.unique(raw, return_inverse=True, return_counts=True)
    steps = isotonic_regression(np.bincount(level_of, people) / counts, weights=counts).x
    slope = max(0.0, float(np.cov(raw, people)[0, 1] / raw.var(ddof=1))) if len(levels) > 1 else 0.0
    line = people.mean() + slope * (_KNOTS - raw.mean())
    fitted: Array = np.clip((np.interp(_KNOTS, levels, steps) + line) / 2, 1, BEST_BAND)
    return fitted


def _held_out(raw: Array, people: Array, folds: Array) -> Array:
    """Each score, corrected by a fit to the other folds."""
    corrected = np.empty_like(raw)
    for is_out in (folds == fold for fold in range(_FOLDS)):
        corrected[is_out] = np.interp(raw[is_out], _KNOTS, _fit(raw[~is_out], people[~is_out]))
    return corrected


def _folds(pairs: list[Pair], seed: int) -> Array:
    """A drama's items resemble each other, so they are held out together where there are enough dramas."""
    groups = [pair.verdict.labels.get("drama") or pair.verdict.item_id for pair in pairs]
    if len(set(groups)) < _FOLDS:
        groups = [str(n) for n in range(len(pairs))]
    names, group_of = np.unique(groups, return_inverse=True)
    return (np.random.default_rng(seed).permutation(len(names))[group_of] % _FOLDS).astype(float)
