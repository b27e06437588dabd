import numpy as np
from numpy.typing import ArrayLike


def runs(flags: ArrayLike) -> list[tuple[int, int]]:
    """The first index and the stop of each stretch of true values."""
    edges = np.flatnonzero(np.diff(np.asarray(flags, bool), prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def bursts(spans: list[tuple[float, float]], gap: float) -> list[list[tuple[float, float]]]:
    """Sorted spans, in groups whose neighbours are at most `gap` apart."""
    groups: list[list[tuple[float, float]]] = []
    for span in spans:
        if groups and span[0] - groups[-1][-1][1] <= gap:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups
