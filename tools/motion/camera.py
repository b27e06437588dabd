"""Parts the camera's movement from the subjects', and names it. Distances are in picture sizes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from ..feeds.flow import SPAN
from .runs import bursts, runs
from .takes import Array, Take

# Thresholds come from the tuning clips.
_WINDOW = 0.25  # Seconds; over less, a slow move is lost in the encoder's rounding.
_LEAST_CELLS = 8
_TRACKING_ERROR = 0.12 / SPAN
_SLOWEST = 0.004  # Per second.
_LEAST_TRAVEL = 0.03  # Fixed cameras in generated clips drifted by less.
_SHORTEST_HOLD = 1.0  # Seconds.
_SIDE_EFFECT = 0.25  # Of the main move: less than this is part of it.
_AIMED_ZOOM = 0.5  # A zoom towards any point in the picture shifts its middle by up to this share of the scaling.
_WIDE = 0.7  # Of the width.
_LEAST_TRAVEL_OF_ONE_FIGURE = 0.08  # A talking head sways by up to 0.04.
_FEWEST_ARC_WINDOWS, _SLIDING = 10, 0.75  # A real arc slid 0.84 of the cells, and a passing bus 0.25.
_LEAST_SHAKE, _SHORTEST_SHAKE = 0.0012, 0.4
_JOLT_ERROR = 0.6  # Of the jolt.
_NAMES = (("pan_left", "pan_right"), ("tilt_up", "tilt_down"), ("zoom_out", "zoom_in"), ("roll", "roll"))
OPPOSITE = {a: b for pair in _NAMES[:3] for a, b in (pair, pair[::-1])}


@dataclass(frozen=True)
class Move:
    move: str
    start: float
    end: float
    amount: float = 0.0
    """Percent of the picture's size or scale; degrees for a roll."""

    @property
    def reach(self) -> float:
        """In percent, whatever the move."""
        return 100 * float(np.radians(self.amount)) if self.move == "roll" else self.amount


@dataclass(frozen=True)
class Path:
    """A take in short windows."""

    edges: Array
    travel: Array
    """The camera's, in each window: right, down, inwards (log scale) and round (radians)."""
    subject: Array
    """How far the busiest parts went beyond that."""
    known: Array
    sees_the_set: bool


@cache
def _pairs(count: int) -> Array:
    return np.random.default_rng(0).integers(count, size=(2, 40))


def fit(take: Take, first: int, last: int) -> tuple[Array, float] | None:
    """The camera's travel between two frames and the subjects' beyond it, unless there is too little to follow."""
    shifts, known = take.shifts(first, last)
    if known.sum() < _LEAST_CELLS:
        return None
    where, shift = take.centres[known], shifts[known]
    # People stand in the middle and reach the bottom edge; the set is at the sides and the top.
    aside = np.maximum(np.abs(where.real) / take.centres.real.max(), -where.imag / take.centres.imag.max())
    weight = 0.15 + aside**2
    one, other = _pairs(len(where))
    scalings = np.r_[0, (shift[one] - shift[other]) / (where[one] - where[other] + 1e-9)]
    offsets = np.r_[0, shift[one] - scalings[1:] * where[one]]
    errors = np.abs(shift - scalings[:, None] * where - offsets[:, None])
    tolerance = _TRACKING_ERROR + 0.25 * float(np.median(np.abs(shift)))
    agree = errors[np.argmin(np.minimum(errors, tolerance) @ weight)] <= tolerance
    share = weight * agree / (weight @ agree)
    middle, mean = share @ where, share @ shift
    scaling = share @ ((shift - mean) * (where - middle).conj()) / (share @ np.abs(where - middle) ** 2 + 1e-3)
    offset = mean - scaling * middle
    # Where the set enters and leaves the frame it cannot be followed.
    inner = (np.abs(where.real) < take.centres.real.max()) & (np.abs(where.imag) < take.centres.imag.max())
    beyond = np.sort(np.abs(shift - scaling * where - offset) * inner)[-3:].mean()
    return np.array([-offset.real, -offset.imag, scaling.real, scaling.imag]), float(beyond)


def trace(take: Take) -> Path:
    count = max(1, round((take.time[-1] - take.start) / _WINDOW))
    frames = sorted({take.frame(second) for second in np.linspace(take.start, take.time[-1], count + 1)})
    fits = [fit(take, first, last) for first, last in pairwise(frames)]
    travel, subject = zip(*(found or (np.zeros(4), 0.0) for found in fits), strict=True)
    edges = np.r_[take.time[frames[:-1]], take.end]
    known = np.array([found is not None for found in fits])
    textured = take.is_tracked[frames[1:]].mean(axis=0) > 0.5
    return Path(edges, np.array(travel), np.array(subject), known, _spans_the_set(take, take.centres[textured]))


def name_moves(take: Take, path: Path, shakes: list[Move]) -> list[Move]:
    travels, whole = list(_travels(path)), _arc_or_hold(take, path.edges)
    # An arc leaves scraps of zoom and roll in whichever layer was followed.
    is_arc = whole.amount > 2 * max((move.amount for move in travels), default=0)
    moves = [*([whole] if is_arc else travels), *shakes]
    idle = np.array([not any(m.start < b and a < m.end for m in moves) for a, b in pairwise(path.edges)]) & path.known
    holds = [_arc_or_hold(take, path.edges[first : stop + 1]) for first, stop in runs(idle)]
    moves += [hold for hold in holds if not moves or hold.end - hold.start >= _SHORTEST_HOLD]
    return sorted(moves, key=lambda move: (move.start, -move.amount))


def _arc_or_hold(take: Take, edges: Array) -> Move:
    """A camera that travels while it keeps its aim shifts no one layer, but slides the near set past the far."""
    start, end = float(edges[0]), float(edges[-1])
    hold = Move("static", start, end)
    if len(edges) <= _FEWEST_ARC_WINDOWS:
        return hold
    windows = [(take.frame(a), take.frame(b)) for a, b in pairwise(edges)]
    shifts, known = map(np.array, zip(*(take.shifts(*w) for w in windows[:: 1 + len(windows) // 240]), strict=True))
    seen = known.mean(axis=0) > 0.6
    # The median over time drops people who pass.
    slide, where = np.median(shifts.real, axis=0)[seen] * len(windows), take.centres[seen]
    steady = np.abs(np.sign(shifts.real).mean(axis=0))[seen] > 0.3
    low = where.imag > take.centres.imag.max() / 3
    if min(low.sum(), (~low).sum()) < _LEAST_CELLS or not _spans_the_set(take, where):
        return hold
    near, far = float(slide[low].mean()), float(slide[~low].mean())
    slides = np.abs(slide) > _LEAST_TRAVEL / 2
    if slides.mean() < _SLIDING or steady[slides].mean() < 2 / 3 or min(abs(near), abs(near - far)) < _LEAST_TRAVEL:
        return hold
    return Move("pan_left" if near > far else "pan_right", start, end, 100 * abs(near - far))


def _spans_the_set(take: Take, where: Array) -> bool:
    """Before a plain wall only the person can be followed, and their sway looks like the camera's."""
    upper = where[where.imag < take.centres.imag.max() / 2]
    return bool(upper.size and np.ptp(upper.real) > _WIDE * np.ptp(take.centres.real))


def _travels(path: Path) -> Iterator[Move]:
    seconds, least = np.diff(path.edges), _LEAST_TRAVEL if path.sees_the_set else _LEAST_TRAVEL_OF_ONE_FIGURE
    for axis, names in enumerate(_NAMES):
        speed = np.convolve(np.pad(path.travel[:, axis] / seconds, 1, "edge"), (0.25, 0.5, 0.25), "valid")
        for way, name in zip((-1, 1), names, strict=True):
            for burst in bursts([*runs(way * speed > _SLOWEST)], 1):
                first, stop = int(burst[0][0]), int(burst[-1][1])
                net = np.abs(path.travel[first:stop].sum(axis=0))
                lean = _AIMED_ZOOM * net[2] if axis < 2 else 0
                if net[axis] >= max(least, _SIDE_EFFECT * net.max(), lean):
                    amount = np.degrees(net[axis]) if name == "roll" else 100 * net[axis]
                    yield Move(name, float(path.edges[first]), float(path.edges[stop]), float(amount))


def _is_shared(take: Take, two: Array, jolt: complex) -> bool:
    """Most cells feel a jolt. They feel none where the fit only passes from a figure to the set and back."""
    pushes = np.diff(take.velocities(two), axis=0)[0, take.is_tracked[two].all(axis=0)] / SPAN
    return len(pushes) >= _LEAST_CELLS and bool(np.mean(np.abs(pushes + jolt) < _JOLT_ERROR * abs(jolt)) > 0.5)


def find_shakes(take: Take, fresh: Array) -> list[Move]:
    """The whole picture goes to and fro several times a second."""
    fits = [fit(take, frame - 1, frame) for frame in fresh[1:].tolist()]
    if len(fits) < 6:
        return []
    time = take.time[fresh[1:]]
    aim = np.cumsum([complex(*found[0][:2]) if found else 0j for found in fits])
    # What a parabola through half a second leaves over: pans, and their easing in and out, leave nothing.
    width = min(max(5, round(0.5 / float(np.median(np.diff(time)))) | 1), (len(aim) - 1) | 1)
    parabola = np.linalg.pinv(np.vander(np.arange(width) - width // 2, 3))[-1]
    wobble = np.abs(aim - np.convolve(np.pad(aim, width // 2, "reflect", reflect_type="odd"), parabola, "valid"))
    steps = np.diff(aim, prepend=0)
    aim_change = np.diff(steps)
    is_step = np.abs(aim_change) > _LEAST_SHAKE  # The parabola's error spreads beyond the shake itself.
    backs = np.flatnonzero(((steps[1:] * steps[:-1].conj()).real < 0) & (wobble[:-1] > _LEAST_SHAKE) & is_step)
    turns = [turn for turn in backs.tolist() if _is_shared(take, fresh[turn + 1 : turn + 3], aim_change[turn])]
    shakes = []
    for burst in bursts([(time[turn], time[turn]) for turn in turns], 0.3):
        start, end = float(burst[0][0]), float(burst[-1][1])
        if len(burst) >= 4 and end - start >= _SHORTEST_SHAKE:
            shakes.append(Move("shake", start, end, 100 * float(np.median(wobble[(start <= time) & (time <= end)]))))
    return shakes
