"""Nine rules that flag doubtful rating work. A flag asks a reviewer to look; it removes nothing.

The thresholds are ours. benchmarks/rating_rules.py counts how often they flag the raters of public studies.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean, median, pstdev

from judge.analysis.grouping import grouped
from judge.records.place import Record, Rounded, area
from judge.records.rating import Rating
from judge.records.verdict import BEST_BAND

_ENOUGH = 10  # Ratings before a habit is called one.
_NEARLY_ALL = 0.9
_LEAST_SECONDS = 2.0
_OF_OTHERS_TIME = 0.2
_FAR_BANDS = 1.5  # On average.
_COPIES = 4
_OWN_WORDS = 20  # Bytes: three English words or seven Chinese characters. Anything shorter recurs by chance.
_THIN_BYTES = 6


class Flag(Record):
    rule: str
    rater: str
    finding: str
    ratings: list[str]
    """Ids of the ratings to look at."""


class RaterRow(Record):
    rater: str
    ratings: int
    sent_back: int
    bands: dict[int, int]
    """How often each band was given."""
    median_seconds: Rounded | None
    offset: Rounded | None
    """Their mean band less the other raters', on the same items."""
    flags: list[Flag]


class Dashboard(Record):
    raters: list[RaterRow]
    """The most flagged first."""
    rules: dict[str, str]
    """Each rule's name and meaning."""


@dataclass(frozen=True)
class _Sheet:
    """One rater's work."""

    ratings: list[Rating]
    others: dict[str, list[Rating]]
    """By rating id: the others' ratings of the same thing."""

    @property
    def faulted(self) -> list[Rating]:
        return [rating for rating in self.ratings if rating.band is not None and rating.band < BEST_BAND]

    @property
    def compared(self) -> list[tuple[Rating, float, float]]:
        """Each rating that others gave too, with its score and their mean."""
        theirs = ((r, [other.score for other in self.others[r.id] if other.score]) for r in self.ratings)
        return [(rating, rating.score, fmean(scores)) for rating, scores in theirs if scores and rating.score]


_Found = tuple[str, list[Rating]] | None


def too_fast(sheet: _Sheet) -> _Found:
    """Quicker than the video plays, than 2 s, or than a fifth of the others' time."""
    hasty, watched = [], defaultdict[str, float](float)
    for rating in sheet.ratings:  # One viewing may serve several dimensions.
        watched[rating.item or rating.item_id] += rating.seconds or 0
    for rating in sheet.ratings:
        times = [other.seconds for other in sheet.others[rating.id] if other.seconds is not None]
        least = max(_LEAST_SECONDS, _OF_OTHERS_TIME * min(times) if len(times) > 1 else 0)
        is_unwatched = watched[rating.item or rating.item_id] < (rating.duration or 0)
        if rating.seconds is not None and (rating.seconds < least or is_unwatched):
            hasty.append(rating)
    return (f"{len(hasty)} of {len(sheet.ratings)} ratings took too little time.", hasty) if hasty else None


def one_band(sheet: _Sheet) -> _Found:
    """Nearly always the same band, unless the others' bands on those items are as alike."""
    same = _commonest(sheet.ratings, lambda rating: rating.score)
    theirs = [mean for _, _, mean in sheet.compared]
    if not _is_habit(same, sheet.ratings) or (len(theirs) >= _ENOUGH and pstdev(theirs) < 0.5):
        return None
    return f"{len(same)} of {len(sheet.ratings)} ratings give band {same[0].score:g}.", same


def copied_reasons(sheet: _Sheet) -> _Found:
    """One sentence on four items or more, or word for word another rater's earlier one."""
    worded = [rating for rating in sheet.ratings if len(_words(rating).encode()) >= _OWN_WORDS]
    pasted = {text for text, same in grouped(worded, _words).items() if len({r.item_id for r in same}) >= _COPIES}
    copies = [
        rating
        for rating in worded
        if _words(rating) in pasted
        or any(_words(o) == _words(rating) and o.created_at <= rating.created_at for o in sheet.others[rating.id])
    ]
    return (f"{len(copies)} reasons are copies.", copies) if copies else None


def far_from_others(sheet: _Sheet) -> _Found:
    """On average 1.5 bands or more from the other raters."""
    gaps = [(rating, abs(own - mean)) for rating, own, mean in sheet.compared]
    if len(gaps) < _ENOUGH or (gap := fmean(gap for _, gap in gaps)) < _FAR_BANDS:
        return None
    return f"{gap:.1f} bands from the others on average.", [rating for rating, gap in gaps if gap >= _FAR_BANDS]


def unrelated_order(sheet: _Sheet) -> _Found:
    """Bands that do not rise with the others': guessing, or the scale upside down."""
    rows = sheet.compared
    if len(rows) < 2 * _ENOUGH or pstdev(mean for _, _, mean in rows) < 0.5:
        return None
    try:
        found = correlation([own for _, own, _ in rows], [mean for _, _, mean in rows])
    except StatisticsError:
        return None
    return (f"Correlation with the others is {found:.2f}.", [rating for rating, _, _ in rows]) if found < 0.1 else None


def one_tag(sheet: _Sheet) -> _Found:
    """Nearly always the same tags on a dimension, where the others mostly chose other ones."""
    for tagged in grouped((rating for rating in sheet.faulted if rating.tags), lambda r: r.dimension).values():
        same = _commonest(tagged, lambda rating: frozenset(rating.tags))
        shared = [bool(set(r.tags) & set(other.tags)) for r in same for other in sheet.others[r.id] if other.tags]
        if _is_habit(same, tagged) and (not shared or fmean(shared) < 0.5):
            return f"{len(same)} of {len(tagged)} on {same[0].dimension} are tagged {', '.join(same[0].tags)}.", same
    return None


def thin_reasons(sheet: _Sheet) -> _Found:
    """Most reasons say nothing: a few letters, one letter repeated, or only the tag."""
    given = [rating for rating in sheet.faulted if rating.reason]
    thin = [
        rating
        for rating in given
        if len((words := _words(rating)).encode()) <= _THIN_BYTES
        or len(set(words)) <= 2
        or words in [tag.replace("_", "") for tag in rating.tags]
    ]
    return (f"{len(thin)} of {len(given)} reasons say nothing.", thin) if _is_habit(thin, given, 0.5) else None


def no_places(sheet: _Sheet) -> _Found:
    """Hardly ever a mark, on defects that the others could place."""
    placeable = [rating for rating in sheet.faulted if any(other.marks for other in sheet.others[rating.id])]
    bare = [rating for rating in placeable if not rating.marks]
    return (f"{len(bare)} of {len(placeable)} defects have no mark.", bare) if _is_habit(bare, placeable) else None


def stock_marks(sheet: _Sheet) -> _Found:
    """Most marks are at one spot, or cover the whole picture for the whole time."""

    def spots(rating: Rating) -> Hashable:
        return frozenset(
            (
                "whole" if not mark.box or area(mark.box) > _NEARLY_ALL else tuple(round(edge, 1) for edge in mark.box),
                "whole"
                if mark.start is None or (mark.end or 0) - mark.start > _NEARLY_ALL * (rating.duration or 1e9)
                else (round(mark.start, 1), round(mark.end or mark.start, 1)),
                mark.shot,
            )
            for mark in rating.marks
        )

    marked = [rating for rating in sheet.ratings if rating.marks]
    same = _commonest(marked, spots)
    return (f"{len(same)} of {len(marked)} ratings mark the same spot.", same) if _is_habit(same, marked, 0.7) else None


RULES: tuple[Callable[[_Sheet], _Found], ...] = (
    *(too_fast, one_band, copied_reasons, far_from_others, unrelated_order),
    *(one_tag, thin_reasons, no_places, stock_marks),
)


def dashboard(ratings: Iterable[Rating]) -> Dashboard:
    by_rater = grouped(ratings, lambda rating: rating.rater)
    counting = [r for own in by_rater.values() for r in own if r.sent_back is None and r.score is not None]
    others: dict[str, list[Rating]] = defaultdict(list)
    for panel in grouped(counting, lambda rating: (rating.item or rating.item_id, rating.dimension)).values():
        others |= {rating.id: [other for other in panel if other.rater != rating.rater] for rating in panel}
    rows = [_row(rater, own, _Sheet([r for r in own if r.id in others], others)) for rater, own in by_rater.items()]
    return Dashboard(
        raters=sorted(rows, key=lambda row: (-len(row.flags), row.rater)),
        rules={rule.__name__: rule.__doc__ or "" for rule in RULES},
    )


def _row(rater: str, own: list[Rating], sheet: _Sheet) -> RaterRow:
    times = [rating.seconds for rating in sheet.ratings if rating.seconds is not None]
    gaps = [score - mean for _, score, mean in sheet.compared]
    bands = Counter(round(rating.score or 0) for rating in sheet.ratings)
    return RaterRow(
        rater=rater,
        ratings=len(own),
        sent_back=sum(rating.sent_back is not None for rating in own),
        bands={band: bands[band] for band in range(1, BEST_BAND + 1)},
        median_seconds=median(times) if times else None,
        offset=fmean(gaps) if gaps else None,
        flags=[
            Flag(rule=rule.__name__, rater=rater, finding=found[0], ratings=[rating.id for rating in found[1]])
            for rule in RULES
            if (found := rule(sheet))
        ],
    )


def _commonest(ratings: list[Rating], key: Callable[[Rating], Hashable]) -> list[Rating]:
    return max(grouped(ratings, key).values(), key=len, default=[])


def _is_habit(some: list[Rating], among: list[Rating], share: float = _NEARLY_ALL) -> bool:
    return len(among) >= _ENOUGH and len(some) >= share * len(among)


def _words(rating: Rating) -> str:
    return "".join(filter(str.isalnum, rating.reason.casefold()))
