"""Linear read-outs of DINO's tokens, fitted by benchmarks/fit_probes.py."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..networks.picture_embedder import picture_embedder

Vectors = NDArray[np.float32]

GRID = 14
"""Patches each way."""
PROBES_FILE = Path(__file__).with_name("probes.csv")

scenery_embedder = replace(picture_embedder, name="scenery_embedder")
"""The read-outs hold for these weights alone, so choosing another `picture_embedder` must not change them."""


@cache
def _columns() -> Vectors:
    return np.loadtxt(PROBES_FILE, np.float32, delimiter=",").T


def is_person(patches: Vectors) -> NDArray[np.bool_]:
    """It leans to yes: a patch that is half a shoulder says little of the set."""
    return np.asarray(patches @ _columns()[0, :-1] + _columns()[0, -1] > -0.4)


def drawn_score(class_token: Vectors, patches: Vectors) -> float:
    """The log odds that the picture is drawn, painted or stylised, and not filmed."""
    return float(class_token @ _columns()[1, :-1] + patches.mean(axis=0) @ _columns()[2, :-1] + _columns()[1, -1])


def mean_background() -> Vectors:
    """What all sets have in common."""
    return np.asarray(_columns()[3, :-1])
