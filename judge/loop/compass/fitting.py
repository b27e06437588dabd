"""Fits the three matching thresholds to pairs that a user has labelled."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from judge.errors import BadInput
from judge.items.item import Item
from judge.items.tables import read_table
from judge.loop.compass.report import measured
from judge.records.keyframes import Fit, Thresholds

if TYPE_CHECKING:
    from judge.loop.engine import Judge

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_NAMES = ("cosine", "psnr", "ssim")
_RANGES = np.array([(-1, 1), (0, 100), (-1, 1)])
_SCALES = np.array([0.1, 4.0, 0.15])  # A step of like weight in each, for telling the least change.
_CUTS = 100
_LEAST_OF_EACH, _FOLDS = 5, 5
_YES = frozenset({"1", "1.0", "yes", "y", "true", "match", "是", "匹配"})
_NO = frozenset({"0", "0.0", "no", "n", "false", "no match", "否", "不匹配"})


def fit_to_pairs(judge: Judge, path: Path) -> Fit:
    """`path` is a sheet with the columns keyframe, frame (a picture or a video), match and, if wanted, at."""
    pairs = _read_pairs(path)
    labels = np.array([label for *_, label in pairs], bool)
    if min(labels.sum(), (~labels).sum()) < _LEAST_OF_EACH:
        raise BadInput(
            f"{path.name} has {labels.sum()} pair(s) that match and {(~labels).sum()} that do not. "
            f"Fitting needs {_LEAST_OF_EACH} of each."
        )
    scores = []
    for where, item, at, _ in pairs:
        try:
            values = measured(judge.tool("keyframe_match", item, at=at)).values
        except BadInput as error:
            raise BadInput(f"{where}: {error}") from None
        closest = values["pairs"][0] if "pairs" in values else values["keyframes"][0]["closest"]
        scores.append([closest[name] for name in _NAMES])
    return fit_thresholds(np.array(scores), labels, judge.settings.keyframe_thresholds)


def _read_pairs(path: Path) -> list[tuple[str, Item, str | None, bool]]:
    table = read_table(path, ("keyframe", "frame", "video", "at", "match"))
    shown = "frame" if "frame" in table.columns else "video"
    if missing := [name for name in ("keyframe", shown, "match") if name not in table.columns]:
        raise BadInput(f"{path.name} has no column {missing[0]!r}. It needs keyframe, frame (or video) and match.")
    pairs = []
    for row in table.rows:
        where, label = f"{path.name}, line {row.line}", row.cells["match"].casefold()
        artefact = row.cells[shown] or row.cells.get("video")
        if label not in _YES | _NO:
            raise BadInput(f"{where}: match must be yes or no, not {label[:40]!r}.")
        if not (artefact and row.cells["keyframe"]):
            raise BadInput(f"{where}: a pair needs both a keyframe and a {shown}.")
        # With that paradigm, no keyframe is taken for a grid.
        context = {"keyframes": [row.cells["keyframe"]], "paradigm": "multi_reference"}
        item = Item.parse({"artefact": artefact, "context": context}, where, path.parent)
        pairs.append((where, item, row.cells.get("at") or None, label in _YES))
    return pairs


def fit_thresholds(scores: Floats, labels: Flags, current: Thresholds) -> Fit:
    """`scores` has a row of cosine, PSNR and SSIM for each pair."""
    start = np.array([getattr(current, name) for name in _NAMES])
    folds = np.where(labels, labels.cumsum(), (~labels).cumsum()) % _FOLDS
    unseen = np.zeros_like(labels)
    for fold in range(_FOLDS):
        unseen[folds == fold] = _passes(
            scores[folds == fold], _best(scores[folds != fold], labels[folds != fold], start)
        )
    best = _best(scores, labels, start)
    return Fit(
        thresholds=current.model_copy(update=dict(zip(_NAMES, best.tolist(), strict=True))),
        matching_pairs=int(labels.sum()),
        other_pairs=int((~labels).sum()),
        accuracy_before=_accuracy(_passes(scores, start), labels),
        accuracy=_accuracy(_passes(scores, best), labels),
        cross_validated=_accuracy(unseen, labels),
    )


def _passes(scores: Floats, limits: Floats) -> Flags:
    cosine, psnr, ssim = (scores >= limits).T
    return np.asarray(cosine & (psnr | ssim))


def _accuracy(passes: Flags, labels: Flags) -> float:
    return float(passes[labels].mean() + (~passes[~labels]).mean()) / 2


def _best(scores: Floats, labels: Flags, start: Floats) -> Floats:
    """Of the most accurate, the nearest to the present thresholds: the pairs move only what they have cause to."""
    cuts = [_cuts(scores[:, n], start[n], *_RANGES[n]) for n in range(3)]
    cosine, psnr, ssim = (scores[:, n] >= cuts[n][:, None] for n in range(3))
    weights = np.where(labels, (~labels).sum(), -labels.sum()).astype(np.float64)
    gains = np.stack([(row | ssim) @ (cosine * weights).T for row in psnr]).transpose(2, 0, 1)
    options = np.stack([cut[indexes] for cut, indexes in zip(cuts, np.nonzero(gains == gains.max()), strict=True)], 1)
    return np.asarray(options[np.square((options - start) / _SCALES).sum(axis=1).argmin()])


def _cuts(values: Floats, present: float, least: float, most: float) -> Floats:
    """Halfway between neighbouring values, which leaves the widest margin; and past both ends."""
    distinct = np.unique(values)
    between = (distinct[1:] + distinct[:-1]) / 2
    if len(between) > _CUTS:
        between = between[np.linspace(0, len(between) - 1, _CUTS).round().astype(int)]
    return np.array([present, distinct[0] - 0.01, *between, distinct[-1] + 0.01], float).clip(least, most).round(5)
