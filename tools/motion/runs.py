import numpy as np
from numpy.typing import ArrayLike


def runs(flags: ArrayLike) -> list[tuple[int, int]]:
    """The first index and the stop of each stretch of true values."""
    edges = np.flatnonzero(np.diff(np.asarray(flags, bool), prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
