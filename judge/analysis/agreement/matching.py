"""Puts each verdict beside people's ratings of the same item and dimension."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from judge.analysis.agreement.report import Point, Unmatched
from judge.analysis.grouping import grouped
from judge.records.rating import Rating
from judge.records.verdict import Verdict

_SUFFIX = re.compile(r"\.(png|jpe?g|webp|avif|hei[cf]|bmp|tiff?|gif|mp4|mov|m4v|mkv|webm|avi|csv|xlsx|md|txt|json)$")

_Parts = tuple[str, ...]


@dataclass(frozen=True)
class Pair:
    verdict: Verdict
    ratings: list[Rating]

    @cached_property
    def scores(self) -> dict[str, float]:
        """By rater. One who rated it twice counts once, by their mean."""
        by_rater = grouped(self.ratings, lambda rating: rating.rater)
        return {rater: fmean(rating.score or 0 for rating in own) for rater, own in by_rater.items()}

    @property
    def people(self) -> float:
        return fmean(self.scores.values())

    def point(self) -> Point:
        verdict = self.verdict
        assert verdict.score is not None
        return Point(
            name=verdict.item_id, judge=verdict.score, people=self.people, n=len(self.scores), verdict_id=verdict.id
        )


@dataclass(frozen=True)
class Matched:
    pairs: list[Pair]
    unmatched: Unmatched


def match(verdicts: Collection[Verdict], ratings: Iterable[Rating]) -> Matched:
    """Ratings that were sent back, or that give no band, are passed over."""
    counting = [rating for rating in ratings if rating.sent_back is None and rating.score is not None]
    judged = grouped(verdicts, lambda verdict: (verdict.item_id, verdict.dimension))
    ids = _same_ids({rating.item_id for rating in counting}, {verdict.item_id for verdict in verdicts})
    pairs: dict[int, Pair] = {}
    lost, ambiguous = [], []
    for rating in counting:
        candidates = [v for item_id in ids[rating.item_id] for v in judged.get((item_id, rating.dimension), ())]
        # The desk knows which files it showed: another upload of the same name is another item.
        candidates = [v for v in candidates if not (v.item and rating.item) or v.item == rating.item]
        if len(candidates) == 1:
            pairs.setdefault(id(candidates[0]), Pair(candidates[0], [])).ratings.append(rating)
        else:
            lost.append(rating)
            ambiguous += [rating.item_id] * bool(candidates)
    unmatched = Unmatched(
        ratings=len(lost),
        items=list(dict.fromkeys(rating.item_id for rating in lost)),
        lines=[rating.line for rating in lost if rating.line],
        ambiguous=list(dict.fromkeys(ambiguous)),
        verdicts=len(verdicts) - len(pairs),
    )
    return Matched([pairs[id(verdict)] for verdict in verdicts if id(verdict) in pairs], unmatched)


def _same_ids(rated: set[str], judged: set[str]) -> dict[str, list[str]]:
    """An id may differ by case, leading zeros, a file's suffix or leading folders, where that leaves no doubt."""
    by_name = grouped(((_parts(item_id), item_id) for item_id in judged), lambda entry: entry[0][-1])
    found = {item_id: [item_id] for item_id in rated & judged}
    claims: dict[str, set[_Parts]] = {item_id: {_parts(item_id)} for item_id in found}
    for item_id in rated - judged:
        own = _parts(item_id)
        near = [(parts, name) for parts, name in by_name.get(own[-1], ()) if parts[-len(own) :] == own[-len(parts) :]]
        found[item_id] = [name for parts, name in near if parts == own] or [name for _, name in near]
        for name in found[item_id]:
            claims.setdefault(name, set()).add(own)
    for item_id in rated - judged:  # a/shot1 and b/shot1 are not both shot1.
        found[item_id] = [name for name in found[item_id] if len(claims[name]) == 1 or _parts(name) == _parts(item_id)]
    return found


def _parts(item_id: str) -> _Parts:
    plain = _SUFFIX.sub("", unicodedata.normalize("NFKC", item_id).strip().casefold())
    return tuple(re.sub(r"^0+(?=\d+$)", "", part) for part in re.split(r"[/\\]", plain))
