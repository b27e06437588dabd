import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import groupby

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.items.reading.camera_words import shot_size_in
from judge.items.story import Row
from judge.records.result import Finding, Gap, Result

from .story.wording import actions, shot_name, speaking_seconds, turns, without_lines
from .text_match import normalise

# DramaChain Bench, F.3: ten turns in three shots got the lowest band from every annotator. A question and its
# answer in one shot is ordinary.
_MOST_TURNS = 2
_MOST_SPEAKERS = 2
# A chain such as "walks over, sits, and pours" is one piece of business. Longer shots hold a step every two seconds.
_ACTIONS_IN_ANY_SHOT, _SECONDS_PER_ACTION = 3, 2.0
_SECONDS_TO_TAKE_IN = 4.0  # How long a picture holds a viewer with nothing said or done.
_LONGEST_CLIP = 15.0  # Seconds that current video generators make at once.
_SAME_SCALE_RUN = 4


@dataclass(frozen=True)
class _Load:
    shot: int
    duration: float | None
    speaking_seconds: float
    turns: int
    speakers: int
    actions: int


@tool(
    stages=("storyboard",),
    findings=(
        "too_many_turns",
        "too_many_speakers",
        "too_many_actions",
        "no_picture",
        "too_long_to_render",
        "lines_overrun",
        "idle_shot",
        "no_reaction",
        "same_scale",
    ),
    reads=("storyboard",),
)
def shot_budget(bench: Bench) -> Result:
    """Counts each shot's turns, speakers and actions, and holds its speaking time against its duration."""
    if not bench.storyboard:
        return Result.nothing_there("There is no storyboard.")
    rows = bench.storyboard.rows
    loads = [_load(n, row) for n, row in enumerate(rows, 1)]
    all_turns = sum(load.turns for load in loads)
    # One crowded shot is a slip. When most of the talk is crowded, the cut itself is wrong.
    is_habit = sum(load.turns for load in loads if load.turns > _MOST_TURNS) * 3 > all_turns * 2 and all_turns > 6
    findings = [
        Finding(kind=kind, shot=load.shot, size=size, note=f"S{shot_name(rows, load.shot - 1)[1:]} {fault}.")
        for row, load in zip(rows, loads, strict=True)
        for kind, size, fault in (*_crowding(row, load, is_habit), *_timing(load))
    ]
    seconds = sum(load.duration or 0 for load in loads)
    length = f" in {seconds:g} s" if seconds else ", without durations"
    return Result(
        summary=f"{len(rows)} shots{length}, with {all_turns} turns of dialogue that take about "
        f"{sum(load.speaking_seconds for load in loads):.0f} s. The fullest shots have "
        f"{max(load.turns for load in loads)} turns (2 is ordinary) and {max(load.actions for load in loads)} actions.",
        values={"shots": [asdict(load) for load in loads], "seconds": seconds or None, "turns": all_turns},
        findings=[*findings, *_same_scales(rows)],
        gaps=list(_gaps(rows, bench.storyboard.ignored if "dialogue" not in bench.storyboard.columns.values() else [])),
    )


def _load(shot: int, row: Row) -> _Load:
    return _Load(
        shot=shot,
        duration=row.duration,
        speaking_seconds=round(speaking_seconds(row.dialogue), 1),
        turns=turns(row.dialogue),
        speakers=len({normalise(line.speaker) for line in row.dialogue if line.speaker}),
        actions=len(actions(without_lines(row.description or row.prompt, row))),
    )


def _crowding(row: Row, load: _Load, is_habit: bool) -> Iterator[tuple[str, float, str]]:
    if load.turns > _MOST_TURNS:
        yield (
            "too_many_turns",
            load.turns + is_habit,
            f"holds {load.turns} turns of dialogue, where a generator keeps two apart",
        )
        yield "no_reaction", load.turns + is_habit, f"plays {load.turns} turns without a cut to whoever is listening"
    if load.speakers > _MOST_SPEAKERS:
        yield "too_many_speakers", load.speakers, f"has {load.speakers} people speak"
    room = max(_ACTIONS_IN_ANY_SHOT, min(load.duration or _LONGEST_CLIP / 2, _LONGEST_CLIP) / _SECONDS_PER_ACTION)
    if load.actions > room:
        yield (
            "too_many_actions",
            load.actions / room,
            f"asks for {load.actions} actions, and has room for about {room:.0f}",
        )
    if not re.search(r"\w", row.prompt):
        yield "no_picture", 1, "does not say what is seen"


def _timing(load: _Load) -> Iterator[tuple[str, float, str]]:
    if not load.duration:
        return
    if load.duration > _LONGEST_CLIP:
        yield (
            "too_long_to_render",
            load.duration,
            f"lasts {load.duration:g} s, and generators make about {_LONGEST_CLIP:g}",
        )
    if load.speaking_seconds > load.duration:
        fault = f"lasts {load.duration:g} s, but its lines take about {load.speaking_seconds:g} s to say"
        yield "lines_overrun", load.speaking_seconds / load.duration, fault
    filled = _SECONDS_TO_TAKE_IN + 1.5 * load.speaking_seconds + _SECONDS_PER_ACTION * load.actions
    if load.duration > 1.5 * filled:
        yield "idle_shot", load.duration / filled, f"lasts {load.duration:g} s, with about {filled:.0f} s to play"


def _same_scales(rows: list[Row]) -> Iterator[Finding]:
    for scale, run in groupby(
        range(len(rows)), lambda n: normalise(shot_size_in(rows[n].framing or "") or rows[n].framing or "")
    ):
        first, *rest = run
        if scale and len(rest) >= _SAME_SCALE_RUN:
            note = f"Shots {first + 1} to {rest[-1] + 1} all have the same size ({(rows[first].framing or '')[:30]})."
            yield Finding(kind="same_scale", shot=first + 1, size=len(rest) + 1, note=note)


def _gaps(rows: list[Row], unread: list[str]) -> Iterator[Gap]:
    if not any(row.duration for row in rows):
        for kind in ("lines_overrun", "idle_shot", "too_long_to_render"):
            yield Gap(kind=kind, absent=True, cause="The storyboard gives no durations.")
    elif untimed := [n for n, row in enumerate(rows) if row.dialogue and not row.duration]:
        yield Gap(
            kind="lines_overrun", cause=f"There is no duration for {shot_name(rows, untimed[0])}, which has lines."
        )
    if not any(row.framing for row in rows):
        yield Gap(kind="same_scale", absent=True, cause="The storyboard gives no shot sizes.")
    if not any(row.dialogue for row in rows):
        cause = "No line was found" + (
            f"; these columns were not read: {', '.join(unread[:8])[:200]}." if unread else "."
        )
        for kind in ("too_many_turns", "too_many_speakers", "lines_overrun", "no_reaction"):
            yield Gap(kind=kind, absent=True, cause=cause)
