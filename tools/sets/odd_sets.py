"""Which shots are not where the others of their set are."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from judge.phrasing import capital
from judge.records.result import Finding, Gap

from .colour import palette_distance
from .plan import Plan
from .views import ANOTHER_PLACE, SAME_VIEW, View, likeness

_LITTLE_SET = 0.25  # Share of the picture. With less, there is only the colour of the wall to go by.
_WIDE = 0.4
_RECURS = 0.75  # Some pair of overlapping views always gave more; sets made anew from one description, up to 0.71.
_HARDLY_ALIKE, _STANDS_OFF = 0.45, 0.15  # True reverse angles in the tuning clips gave 0.45 and over.
_FOREIGN_PALETTE = 7.0  # Close-ups of the tuning pictures were within 4.7 of their wide shots in 49 cases of 50.
_NEAREST_CHECKED = 4
_WALLS_IN_SIGHT = 3  # A scene is shot from one side of its axis, so a fourth wide view must repeat one of them.
_FEW_SHOTS = 8  # A longer episode has cutaways as a matter of course.

# Where a size begins: the rubrics read 0.25 as moderate and 0.5 as major.
_MINOR, _MODERATE, _MAJOR = 0.1, 0.25, 0.5


def size_of(alike: float, floor: float) -> float:
    return floor + 0.14 * float(np.clip(1 - alike / ANOTHER_PLACE, 0, 1))


def could_be_inside(view: View, plan: Plan, others: list[View]) -> bool:
    """A close-up or an insert shows too little to be placed, unless even its colours are foreign."""
    if view.set_share >= _LITTLE_SET and not plan.is_close:
        return False
    return any(palette_distance(view.palette, other.palette) < _FOREIGN_PALETTE for other in others[:_FEW_SHOTS])


class Sets:
    def __init__(self, views: list[View], plans: list[Plan]) -> None:
        self.views, self.plans = views, plans
        backgrounds = np.array([view.background for view in views])
        self.alike = backgrounds @ backgrounds.T
        np.fill_diagonal(self.alike, -1)
        for one, row in enumerate(self.alike.copy()):
            for other in np.argsort(-row)[: min(_NEAREST_CHECKED, len(views) - 1)]:
                self.alike[one, other] = self.alike[other, one] = likeness(views[one], views[other])
        self.planned: dict[str, list[int]] = defaultdict(list)
        for index, plan in enumerate(plans):
            if plan.set:
                self.planned[plan.set].append(index)

    def places(self, members: list[int]) -> list[list[int]]:
        """The members in groups that look like one place; the largest first, and of equals the earliest."""
        from scipy.sparse.csgraph import connected_components

        count, labels = connected_components(self.alike[np.ix_(members, members)] >= ANOTHER_PLACE)
        groups = [[members[n] for n in np.flatnonzero(labels == label)] for label in range(count)]
        return sorted(groups, key=lambda group: (-len(group), -self.alike[np.ix_(group, group)].max(), group[0]))

    def nearest(self, index: int, among: list[int]) -> tuple[View, float]:
        best = max(among, key=lambda other: self.alike[index, other])
        return self.views[best], float(self.alike[index, best])

    def odd_in_planned_sets(self) -> Iterator[Finding]:
        for members in self.planned.values():
            main, *strays = self.places(members)
            for stray in strays:
                # Several shots that agree with each other may be the reverse angle.
                yield from self._odd("odd_set", stray, main, _MAJOR if len(stray) == 1 else _MODERATE)
            yield from self._drift(main, has_strays=bool(strays))

    def odd_episodes(self) -> Iterator[Finding]:
        for members in self.planned.values():
            main = self.places(members)[0]
            for file in {self.views[n].place.file for n in members} - {self.views[n].place.file for n in main}:
                stray = [n for n in members if self.views[n].place.file == file]
                yield from list(self._odd("episode_set_change", stray, main, _MAJOR))[:1]
            for odd in self._drift(main, has_strays=True):
                if odd.against and odd.against.file != odd.file:
                    yield odd.model_copy(update={"kind": "episode_set_change"})

    def odd_without_a_plan(self) -> Iterator[Finding]:
        """One shot like no other, where all the rest hang together. It may be meant, so it is never major."""
        count = len(self.views)
        groups = self.places(list(range(count)))
        lone = [group[0] for group in groups if len(group) == 1]
        for index in lone if len(lone) <= max(1, count // _FEW_SHOTS) else ():
            around = next((group for group in groups if {index - 1, index + 1} <= set(group)), None)
            main = around or (groups[0] if len(groups) == 2 else None)
            view, plan = self.views[index], self.plans[index]
            if main and len(self.planned.get(plan.set or "", ())) == 0 and not self._excused(index, main):
                against, alike = self.nearest(index, main)
                note = (
                    f"{capital(view.name)} is in a place like no other (likeness {alike:.2f} to {against.name}), "
                    f"while the shots {'on both sides' if around else 'beside it'} share one, and nothing in the "
                    "context says that the story goes there."
                )
                size = size_of(alike, _MODERATE if around and count <= _FEW_SHOTS else _MINOR)
                yield Finding(**dict(view.place), kind="odd_set", size=size, note=note, against=against.place)
        if not self.planned and len(groups) <= 2:
            yield from self._drift(groups[0], has_strays=len(groups) > 1)

    def doubt(self) -> Gap | None:
        """Why no finding would not mean that the sets hold."""
        count = len(self.views)
        if count < 2:
            return Gap(cause="There is only one shot with a picture in it, so no set is seen twice.", absent=True)
        unplanned = [n for n, plan in enumerate(self.plans) if not plan.set]
        if not unplanned and len(self.planned) == count:
            return Gap(cause="Each shot is meant to be in another place, so no set is seen twice.", absent=True)
        lone = [n for n in unplanned if self.alike[n].max() < ANOTHER_PLACE]
        if len(lone) > max(1, count / 3):
            cause = f"{len(lone)} of {count} shots are in places seen only once, and nothing says which should be one."
            return Gap(cause=f"{cause} Give a storyboard with a scene for each shot.")
        return None

    def _excused(self, index: int, main: list[int]) -> bool:
        return could_be_inside(self.views[index], self.plans[index], [self.views[n] for n in main])

    def _odd(self, kind: str, stray: list[int], main: list[int], floor: float) -> Iterator[Finding]:
        # With only close-ups to hold it against, a wide shot cannot be shown to be elsewhere.
        if all(self._excused(n, stray) for n in main):
            return
        for index in (n for n in stray if not self._excused(n, main)):
            view, plan = self.views[index], self.plans[index]
            against, alike = self.nearest(index, main)
            is_sure = len(main) > 1 or alike < ANOTHER_PLACE / 2
            note = (
                f"{capital(view.name)} should be in {plan.name}, as {against.name} is, but shows another place "
                f"(likeness {alike:.2f}, where another angle of one room gives over {ANOTHER_PLACE})."
            )
            size = size_of(alike, floor if is_sure else _MODERATE)
            yield Finding(**dict(view.place), kind=kind, size=size, note=note, against=against.place)

    def _drift(self, members: list[int], *, has_strays: bool) -> Iterator[Finding]:
        """One view that shares few landmarks is a reverse angle. When none recurs, each has its own room."""
        wide = [n for n in members if self.views[n].set_share >= _WIDE and not self.plans[n].is_close]
        if len(wide) < 3:
            return
        best = {n: self.nearest(n, members)[1] for n in wide}
        index, runner_up, *_ = sorted(wide, key=best.__getitem__)
        view, (against, alike) = self.views[index], self.nearest(index, members)
        if alike < _HARDLY_ALIKE and best[runner_up] >= alike + _STANDS_OFF:
            size, what = SAME_VIEW - alike, f"The other wide views show one set, but {view.name} shares no landmark"
        elif max(best.values()) < _RECURS and not has_strays:
            size = max(SAME_VIEW - alike, (_RECURS - alike) / 4, _MODERATE * (len(wide) > _WALLS_IN_SIGHT))
            what = f"The set seems to drift: no two of {len(wide)} wide views match, and {view.name} fits least"
        else:
            return
        note = f"{what} (likeness {alike:.2f} to {against.name}; a view that recurs gives over {_RECURS})."
        yield Finding(**dict(view.place), kind="set_drift", size=size, note=note, against=against.place)
