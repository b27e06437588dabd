"""Where each keyframe is looked for, from what the item says and the shots that the video really has."""

from collections import Counter
from dataclasses import dataclass

from .footage import Footage, Segment
from .inputs import Position

Mapping = dict[int, int | None]
"""The index of the segment that each planned shot became; None when the video has none for it."""

_IN_A_SHOT = {"first": 0, "last": 2}


@dataclass(frozen=True)
class Window:
    start: float
    end: float
    target: float | None = None
    segment: int | None = None
    """From 0."""

    def frames(self, footage: Footage) -> tuple[int, int]:
        """The first, and the stop. A window may be shorter than a frame, and then has the one on screen."""
        inside = footage.frames(self.start, self.end)
        if inside.start < inside.stop or self.start >= footage.duration:
            return inside.start, inside.stop
        shown = footage.shown_at(self.start if self.target is None else self.target)
        return shown, shown + 1


@dataclass(frozen=True)
class Plan:
    positions: list[Position]
    shots: list[int | None]
    """Each keyframe's planned shot, from 1. None for a timestamp, which needs no shot."""
    by_shot: bool
    """Else `first` and `last` speak of the whole video, whatever cuts it has."""

    @classmethod
    def of(cls, positions: list[Position], structure: str | None) -> Plan:
        untimed = [position for position in positions if position.at is None]
        roles = Counter(position.role for position in untimed)
        implied = any(p.shot for p in untimed) or roles["representative"] or max(roles["first"], roles["last"]) > 1
        by_shot = bool(untimed) and (structure == "multi_shot" or (structure is None and bool(implied)))
        shots: list[int | None] = []
        shot = 0
        for position in positions:
            shot = (position.shot or shot + 1) if by_shot else 1
            shots.append(shot if position.at is None else None)
        return cls(positions, shots, by_shot)

    @property
    def shot_count(self) -> int:
        return max((shot for shot in self.shots if shot), default=0)

    @property
    def order(self) -> list[int]:
        """The keyframes' indexes as they should appear: as listed, unless their times or shots say otherwise."""
        indexes = range(len(self.positions))
        if self.by_shot:
            if None in self.shots:
                return list(indexes)
            return sorted(indexes, key=lambda n: (self.shots[n], _IN_A_SHOT.get(self.positions[n].role or "", 1)))
        ends = {"first": -1.0, "last": float("inf")}
        times = {n: p.at if p.at is not None else ends.get(p.role or "") for n, p in enumerate(self.positions)}
        # Those without a time keep their places in the list.
        timed = iter(sorted((time, n) for n, time in times.items() if time is not None))
        return [n if times[n] is None else next(timed)[1] for n in indexes]


def windows(plan: Plan, mapping: Mapping, segments: list[Segment]) -> list[Window | None]:
    homes = [None if shot is None else mapping[shot] for shot in plan.shots]
    targets = [_target(plan, n, homes, segments) for n in range(len(homes))]
    order = plan.order
    found: list[Window | None] = []
    for n, (position, home, target) in enumerate(zip(plan.positions, homes, targets, strict=True)):
        if position.at is not None:
            assert target is not None
            found.append(_halfway(target, targets, Window(0.0, max(target, segments[-1].end))))
        elif home is None:
            found.append(None)
        elif target is not None:
            found.append(_halfway(target, targets, Window(segments[home].start, segments[home].end, segment=home)))
        else:
            start, end, place = segments[home].start, segments[home].end, order.index(n)
            before, after = ([targets[m] for m in some] for some in (order[:place], order[place + 1 :]))
            start = max([start, *(time for time in before if time is not None and time < end)])
            end = min([end, *(time for time in after if time is not None and time > start)])
            found.append(Window(start, end, segment=home))
    return found


def _target(plan: Plan, n: int, homes: list[int | None], segments: list[Segment]) -> float | None:
    position, home = plan.positions[n], homes[n]
    if position.at is not None:
        # The video's end is no frame's time: the last frame is what was meant.
        return min(position.at, segments[-1].closes) if position.at <= segments[-1].end else position.at
    if home is None or position.role not in _IN_A_SHOT:
        return None
    # Where the video runs two planned shots together, it has no edge between them to aim at; nor has one take
    # several first frames.
    rivals = [m for m in plan.order if homes[m] == home]
    if n != rivals[0 if position.role == "first" else -1]:
        return None
    return segments[home].opens if position.role == "first" else segments[home].closes


def _halfway(target: float, targets: list[float | None], within: Window) -> Window:
    others = [time for time in targets if time is not None and within.start <= time < within.end]
    start = max([within.start, *((time + target) / 2 for time in others if time < target)])
    end = min([within.end, *((time + target) / 2 for time in others if time > target)])
    return Window(start, end, target, within.segment)
