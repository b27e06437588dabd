"""Whether two sets of views show one person. There are three answers, for a profile says less than a full face."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..networks.picture_embedder import unit

Vectors = NDArray[np.float32]
Kind = Literal["face", "head", "figure"]

SAME = 0.36
"""OpenCV's line for SFace. One pair of strangers in a thousand reached it in the tuning clips."""
# Under these it is someone else: both seen clearly from the front; from one side; and otherwise. One person's profile
# against their full face fell to 0.2 in the tuning clips, where half of all pairs of strangers are under 0.08.
_OTHER_IN_LIKE_VIEWS, _OTHER_IN_PROFILES, _OTHER_IN_ANY_VIEW = 0.25, 0.2, 0.14
_LIKELY_IF_TURNED = 0.3
SIDE_ON = 0.27
# DINO's cosine between different drawn characters. Subtracting it puts DINO on SFace's scale.
_DRAWN_FLOOR = 0.55


def on_one_scale(cosines: Vectors | float, *, drawn: bool) -> Vectors:
    return np.asarray((cosines - _DRAWN_FLOOR) / (1 - _DRAWN_FLOOR) if drawn else cosines, np.float32)


@dataclass(frozen=True)
class Match:
    similarity: float
    verdict: Literal["same", "other", "unsure"]
    like_views: bool = False
    """Both were seen clearly, from the same side."""

    @property
    def is_likely(self) -> bool:
        """The same, or as alike as one person is when turned another way or blurred."""
        return self.verdict == "same" or (not self.like_views and self.similarity >= _LIKELY_IF_TURNED)


@dataclass(frozen=True)
class Likeness:
    """Sums of embeddings, so that a person's sightings add up."""

    kind: Kind
    total: Vectors | None
    views: dict[int, Vectors]
    """The clear ones, by the way that the head is turned: -1, 0 or 1."""

    @classmethod
    def of(cls, prints: Vectors, turns: NDArray[np.float64], clear: NDArray[np.bool_], *, drawn: bool) -> Likeness:
        sides = (np.sign(turns) * (np.abs(turns) >= SIDE_ON)).astype(int)
        views = {side: prints[clear & (sides == side)].sum(axis=0) for side in set(sides[clear].tolist())}
        return cls("head" if drawn else "face", prints.sum(axis=0) if len(prints) else None, views)

    @classmethod
    def of_figure(cls, vector: Vectors) -> Likeness:
        return cls("figure", vector, {0: vector})

    def __add__(self, other: Likeness) -> Likeness:
        if self.total is None or other.total is None or self.kind != other.kind:
            return other if self.total is None else self
        views = self.views | other.views
        views |= {side: self.views[side] + other.views[side] for side in self.views.keys() & other.views.keys()}
        return Likeness(self.kind, self.total + other.total, views)

    def against(self, other: Likeness) -> Match:
        if self.total is None or other.total is None or self.kind != other.kind:
            return Match(0.0, "unsure")
        shared = self.views.keys() & other.views.keys()
        pairs = [(self.total, other.total), *((self.views[side], other.views[side]) for side in shared)]
        similarity = float(on_one_scale(max(float(unit(a) @ unit(b)) for a, b in pairs), drawn=self.kind != "face"))
        if similarity >= SAME:
            return Match(similarity, "same", bool(shared))
        bar = _OTHER_IN_ANY_VIEW
        if shared and self.kind == "face":
            bar = _OTHER_IN_LIKE_VIEWS if 0 in shared else _OTHER_IN_PROFILES
        is_other = similarity < bar and bool(self.views and other.views)
        return Match(similarity, "other" if is_other else "unsure", bool(shared))
