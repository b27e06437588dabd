"""Changes of medium and of grade, along a take and between shots."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import FeedData
from judge.phrasing import capital
from judge.records.place import Place
from judge.records.result import Finding

from ..motion.runs import runs
from .plan import Plan
from .takes import moment_of_change
from .views import ANOTHER_PLACE, SAME_VIEW, View, regrading

_ANOTHER_WORLD = re.compile(
    r"flashback|memory|dream|imagin|fantasy|cctv|surveillance|old (?:photo|film)|black[- ]and[- ]white|monochrome|sepia"
    r"|sketch|chibi|title card|回忆|闪回|梦境|想象|幻想|监控|老照片|黑白|泛黄|素描|Q版|字幕卡",
    re.IGNORECASE,
)
_HOURS = re.compile(r"dawn|sunrise|morning|noon|daylight|dusk|sunset|night|neon|清晨|黎明|白天|黄昏|傍晚|夜|霓虹")

# In CIELAB; set just over what the clean tuning takes, and their shots of one set, reached.
_REGRADED_TAKE, _REGRADED_SHOT = 7.0, 11.0
_MATES = 4
_PLAINLY, _HALF_DRAWN, _CLEAR_GAP = 2.5, -1.0, 2.5  # Log odds.
_REDRAWN, _SAME_THINGS = 5.0, 0.5  # Log odds, and likeness: a painting or 3D can turn to cartoon too.
_LEANING, _TINT_STEP = 1.5, 5.0  # Log odds; levels between two frames.
_DRAINED = 5  # Times less colourful. Compression leaves a toned picture a trace of colour.
_DARKEST = 12  # Mean level. The end of a fade has no colour to compare.


@dataclass(frozen=True)
class Trait:
    """A measure with two ends, and a middle in which nothing is claimed."""

    array: str
    low: float
    high: float
    is_apart: Callable[[float, float], bool]
    words: tuple[str, str]

    def side(self, value: float) -> int:
        return int(value >= self.high) - int(value <= self.low)

    def said(self, value: float) -> str:
        return self.words[int(value >= self.high or (self is MEDIUM and value > _HALF_DRAWN))]


MEDIUM = Trait("drawn", -0.5, 0.5, lambda low, high: high - low >= 4, ("filmed", "drawn"))
_COLOUR = Trait("colourfulness", 1.0, 2.0, lambda low, high: high >= 3 * low, ("monochrome", "coloured"))
_TRAITS = (MEDIUM, _COLOUR)


def usual(view: View, trait: Trait) -> float:
    return float(np.median(view[trait.array]))


def _differ(trait: Trait, one: float, other: float, alike: float) -> bool:
    low, high = sorted((one, other))
    # Where the view is the same, what it shows cannot explain the difference, so half-drawn is enough.
    is_stylised = trait is MEDIUM and alike >= SAME_VIEW and high > _HALF_DRAWN and low < -_PLAINLY
    is_drained = trait is _COLOUR and alike >= SAME_VIEW and low < trait.high and high >= _DRAINED * max(low, 1)
    return (is_stylised or is_drained or trait.side(low) * trait.side(high) < 0) and trait.is_apart(low, high)


def shifts_in_take(view: View, thumbnails: FeedData, cuts: list[float]) -> Iterator[Finding]:
    lit = View(view.place, view.name, view.feed, view.rows[view["colours"].mean(axis=(1, 2)) >= _DARKEST])
    if len(lit.rows) < 2:
        return
    times, of = lit["time"].tolist(), f" of {view.name}" if view.place.shot else ""

    def finding(kind: str, first: int, stop: int, before: int, size: float, what: str) -> Finding:
        start = moment_of_change(thumbnails, times[first - 1], times[first])[0]
        end = moment_of_change(thumbnails, times[stop - 1], times[stop])[0] if stop < len(times) else view.place.end
        place = view.place.model_copy(update={"start": start, "end": end})
        against = Place(file=place.file, shot=place.shot, start=times[before], end=times[before])
        return Finding(**dict(place), kind=kind, size=size, note=f"At {start:.1f} s{of} {what}.", against=against)

    explained = np.zeros(len(times), bool)
    for trait in _TRAITS:
        values = lit[trait.array].tolist()
        opening = next((n for n, value in enumerate(values) if trait.side(value)), 0)
        alike = lit["background"] @ lit["background"][opening]
        is_odd = np.array([n > opening and _differ(trait, values[opening], v, alike[n]) for n, v in enumerate(values)])
        if trait is MEDIUM:
            # Another set can move the reading by itself, as a patterned backdrop does.
            is_odd = _with_leaning(is_odd & ((alike > ANOTHER_PLACE) | (np.abs(values) > _PLAINLY)), values, opening)
        for first, stop in runs(is_odd & ~explained):
            # One odd sample with no step before it is a dissolve, a flare or a puff of steam.
            if stop - first == 1 and not moment_of_change(thumbnails, times[first - 1], times[first])[1]:
                continue
            # Where the view has changed too, the camera may have found a poster or a grey wall.
            is_sure = lit["background"][first - 1] @ lit["background"][first] > ANOTHER_PLACE or (
                trait is MEDIUM and min(abs(values[opening]), abs(values[first])) > _PLAINLY
            )
            what = f"the picture turns from {trait.said(values[opening])} to {trait.said(values[first])}"
            yield finding("style_shift", first, stop, opening, 1.0 if is_sure else 0.5, what)
        explained |= is_odd
    drawn, alike = lit[MEDIUM.array], lit["background"] @ lit["background"][0]
    for first, stop in runs((np.abs(drawn - drawn[0]) >= _REDRAWN) & (alike > _SAME_THINGS) & ~explained):
        if moment_of_change(thumbnails, times[first - 1], times[first])[1]:
            what = f"the same view turns far {'more' if drawn[first] > drawn[0] else 'less'} like a drawing"
            yield finding("style_shift", first, stop, 0, 0.5, what)
            explained[first:stop] = True
    apart, anchors = _regrading_along(lit, cuts)
    for first, stop in runs((apart >= _REGRADED_TAKE) & ~explained):
        size = float(np.median(apart[first:stop]))
        # People who move through a lamp-lit room change its colours by degrees.
        if size < _REGRADED_SHOT and not _is_regraded_at_once(thumbnails, times[first - 1], times[first]):
            continue
        what = f"the colours of the same things shift by {size:.0f} (2 is just seen, and 10 is another colour)"
        yield finding("grade_shift", first, stop, anchors[first], size, what)


def _with_leaning(is_odd: NDArray[np.bool_], drawn: list[float], opening: int) -> NDArray[np.bool_]:
    """Odd samples, and those beside them that lean their way. None, if the opening was only one faint reading."""
    side, widened = MEDIUM.side(drawn[opening]), np.zeros_like(is_odd)
    leans = (drawn[opening] - np.array(drawn)) * side >= _LEANING
    leans[: opening + 1] = False
    for first, stop in runs(is_odd | leans):
        is_established = first - opening > 1 or abs(drawn[opening]) > _PLAINLY
        widened[first:stop] = is_established and is_odd[first:stop].any()
    return widened


def _is_regraded_at_once(thumbnails: FeedData, after: float, until: float) -> bool:
    """Movement can hide the step in the pixels, but not in the picture's mean tint."""
    first, stop = np.searchsorted(thumbnails["time"], (after - 1e-3, until + 1e-3))
    tints = np.diff(thumbnails["colour"][first:stop].mean(axis=(1, 2)), axis=1)
    step = np.abs(np.diff(tints, axis=0)).max(initial=0)
    return bool(step >= _TINT_STEP or moment_of_change(thumbnails, after, until)[1])


def _regrading_along(view: View, cuts: list[float]) -> tuple[NDArray[np.float64], list[int]]:
    """Each sample against the first that shows the same things, so that a slow drift adds up."""
    times, backgrounds = view["time"], view["background"]
    apart, anchors = np.zeros(len(times)), [0]
    for index in range(1, len(times)):
        anchor, rows = anchors[-1], view.rows[index - 1 : index + 1]
        # A new grade can pass for a cut, but leaves everything in its place.
        in_place = np.prod(view.feed["patches"][rows].astype(np.float32), axis=0).sum(axis=1).mean() > 0.7
        is_cut = not in_place and any(times[index - 1] < cut <= times[index] + 1e-3 for cut in cuts)
        same_view = not is_cut and backgrounds[anchor] @ backgrounds[index] > 0.65
        measured = regrading(view.feed, view.rows[anchor], view.feed, view.rows[index]) if same_view else None
        apart[index] = measured or 0.0
        anchors.append(index if measured is None else anchor)
    return apart, anchors


def odd_styles(views: list[View], plans: list[Plan], commissioned: str | None) -> Iterator[Finding]:
    held = [view for view, plan in zip(views, plans, strict=True) if not plan.asks_for(_ANOTHER_WORLD)]
    # What every shot was asked for is the look of the whole, and excuses none.
    held = held if len(held) * 2 >= len(views) else views
    explained: set[View] = set()
    for trait in _TRAITS:
        values = {view: usual(view, trait) for view in held if view not in explained}
        sides = [trait.side(value) for value in values.values()]
        asked = {"live_action": -1, "animation": 1}.get(commissioned or "", 0) if trait is MEDIUM else 1
        main = int(np.sign(sum(sides))) or asked or next((side for side in sides if side), 0)
        fellows = sorted((view for view in values if trait.side(values[view]) == main), key=values.__getitem__)
        for view, value in values.items() if main and fellows else ():
            against = fellows[len(fellows) // 2]
            # Lifelike 3D spreads from one reading to the other, and leaves no gap.
            gap = min(abs(value - values[fellows[0]]), abs(value - values[fellows[-1]]))
            is_apart = trait is not MEDIUM or gap >= _CLEAR_GAP or view is fellows[-1 if main < 0 else 0]
            if is_apart and _differ(trait, value, values[against], float(view.background @ against.background)):
                explained.add(view)
                rest = f"{against.name} and {len(fellows) - 1} more are" if len(fellows) > 1 else f"{against.name} is"
                note = f"{capital(view.name)} is {trait.said(value)}, while {rest} {trait.words[main > 0]}."
                yield Finding(**dict(view.place), kind="odd_style", note=note, against=against.place)
    hours = {view: set(_HOURS.findall(plan.words.lower())) for view, plan in zip(views, plans, strict=True)}
    yield from _odd_grades([view for view in held if view not in explained], hours)


def _odd_grades(views: list[View], hours: dict[View, set[str]]) -> Iterator[Finding]:
    """Only shots of one place at one hour can be expected to match."""
    if len(views) < 2:
        return
    backgrounds = np.array([view.background for view in views])
    mates: dict[View, dict[View, float]] = {view: {} for view in views}
    for view, alike in zip(views, backgrounds @ backgrounds.T, strict=True):
        for index in np.argsort(-alike)[: _MATES + 1]:
            other = views[index]
            same_hour = not (hours[view] and hours[other]) or hours[view] == hours[other]
            if other is not view and other not in mates[view] and alike[index] >= ANOTHER_PLACE and same_hour:
                apart = regrading(view.feed, view.middle, other.feed, other.middle)
                if apart is not None:
                    mates[view][other] = mates[other][view] = apart
    for position, view in enumerate(views):
        if not mates[view]:
            continue
        against, apart = min(mates[view].items(), key=lambda mate: mate[1])
        among_others = [a for mate in mates[view] for other, a in mates[mate].items() if other is not view]
        # Of two alone, the later one has left the look that was set.
        stands_out = apart >= 1.5 * min(among_others) if among_others else views.index(against) < position
        if apart >= _REGRADED_SHOT and stands_out:
            note = (
                f"{capital(view.name)} is graded unlike the other shots of its set: the same things differ in colour "
                f"by {apart:.0f} from {against.name} (10 is another colour)."
            )
            yield Finding(**dict(view.place), kind="odd_grade", size=apart, note=note, against=against.place)
