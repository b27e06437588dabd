"""Fits tools/sets/probes.csv: linear read-outs of DINOv2-small for "this patch is a person" and "this is drawn".

    python benchmarks/fit_probes.py FOLDER

FOLDER holds filmed/ and drawn/. Pictures named SOURCE@1, SOURCE@2 count as one source. People are labelled by DETR's
boxes; filtered copies of the filmed pictures add to the drawn ones.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np
from judge_tools.networks.detector import detector
from judge_tools.networks.picture_embedder import unit
from judge_tools.sets.probes import GRID, PROBES_FILE, scenery_embedder
from scipy.optimize import minimize
from scipy.special import expit

from judge.analysis.probe import filters
from judge.evidence.networks import Networks
from judge.media.opening import open_media
from judge.media.pictures import crop
from judge.settings import Settings

FOLDS = 8
DRAWING = (filters.cartoon, filters.pencil_sketch, lambda p: cv2.stylization(p, sigma_s=60, sigma_r=0.45))
HARMLESS = (
    filters.monochrome,
    filters.sepia,
    lambda p: filters.hue_turned(p, 120),
    lambda p: filters.blurred(p, 3),
    lambda p: filters.exposed(p, 0.35),
    lambda p: filters.starved(p, 10),
    lambda p: crop(p, (0.25, 0.1, 0.75, 0.6)),
)


def logistic(features, labels, weights, penalty):
    """The weights, then the bias."""
    features, weights = np.c_[features, np.ones(len(features))].astype(np.float32), weights / weights.sum()

    def loss(fit):
        logits, slopes = features @ fit.astype(np.float32), np.r_[fit[:-1], 0]
        value = weights @ (np.logaddexp(0, logits) - labels * logits) + penalty * slopes @ slopes
        return value, (weights * (expit(logits) - labels)).astype(np.float32) @ features + 2 * penalty * slopes

    return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 60}).x


def patches_in(boxes):
    centres, inside = (np.arange(GRID) + 0.5) / GRID, np.zeros((GRID, GRID), bool)
    for x0, y0, x1, y1 in boxes:
        inside[np.ix_((centres > y0) & (centres < y1), (centres > x0) & (centres < x1))] = True
    return inside.ravel()


def fit_person(patches, boxes):
    """A box holds background too, so start from its spine and let the fit relabel the rest."""
    spines = [[(0.7 * a + 0.3 * c, 0.9 * b + 0.1 * d, 0.3 * a + 0.7 * c, d) for a, b, c, d in found] for found in boxes]
    inside, labels = (np.concatenate([patches_in(found) for found in each]) for each in (boxes, spines))
    features = np.concatenate(patches)
    first = logistic(features, labels, np.where(labels, 2, np.where(inside, 0.25, 1)), 2e-5)
    chance = expit(features @ first[:-1] + first[-1])
    return logistic(features, inside & (chance > 0.6), 1.0 - (inside & (abs(chance - 0.5) < 0.1)), 2e-5)


def fit_drawn(features, kinds, sources):
    counts = Counter(zip(sources, kinds, strict=True))
    weights = np.array([counts[key] ** -0.7 for key in zip(sources, kinds, strict=True)])
    weights *= np.where(kinds == "drawn", 4, 1)
    labels, folds = kinds != "filmed", np.unique(sources, return_inverse=True)[1] % FOLDS
    unseen = np.zeros(len(labels))
    for fold in range(FOLDS):
        fit = logistic(features[folds != fold], labels[folds != fold], weights[folds != fold], 1e-4)
        unseen[folds == fold] = features[folds == fold] @ fit[:-1] + fit[-1]
    for kind in np.unique(kinds):
        logits = unseen[kinds == kind]
        print(f"{kind}: of {len(logits)} unseen, {sum(logits > 1)} read as drawn, {sum(logits < -1)} filmed")
    return logistic(features, labels, weights, 1e-4)


def main(folder):
    networks, random = Networks(Settings()), Random(0)
    embedder, finder = networks.load(scenery_embedder), networks.load(detector)
    patches, boxes, features, kinds, sources = [], [], [], [], []
    for path in sorted(folder.glob("*/*")):
        pixels, kind = open_media(path).frame_at().content(448), path.parent.name
        copies = [(pixels, kind), (random.choice(HARMLESS)(pixels), kind)]
        copies += [(random.choice(DRAWING)(pixels), "filtered")] if kind == "filmed" else []
        classes, tokens = embedder.tokens([copy for copy, _ in copies], (GRID, GRID))
        tokens = unit(tokens).reshape(len(copies), GRID * GRID, -1)
        features += list(np.c_[unit(classes), 2 * tokens.mean(axis=1)])
        kinds += [label for _, label in copies]
        sources += [path.stem.partition("@")[0]] * len(copies)
        people = [thing for thing in finder.find(pixels) if thing.label == "person"]
        sure = [person.box for person in people if person.confidence > 0.8]
        # The detector misses drawn people, so its silence on a drawing says nothing.
        if sure or (kind == "filmed" and not people):
            patches += list(tokens[::2])
            boxes += [sure] * len(tokens[::2])
    person = fit_person(patches, boxes)
    drawn = fit_drawn(np.array(features), np.array(kinds), np.array(sources))
    sets = [tokens[tokens @ person[:-1] + person[-1] < 0] for tokens in patches]
    centre = np.mean([tokens.mean(axis=0) for tokens in sets if len(tokens)], axis=0)
    size = len(centre)
    table = np.c_[person, np.r_[drawn[:size], drawn[-1]], np.r_[2 * drawn[size:-1], 0], np.r_[centre, 0]]
    header = "person,drawn_by_class_token,drawn_by_patches,mean_background (the last row is the bias)"
    np.savetxt(PROBES_FILE, table, "%.4f", ",", header=header)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
