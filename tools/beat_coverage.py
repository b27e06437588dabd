from collections.abc import Iterator

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.result import Finding, Gap, Result

from .networks.entailer import entailer
from .networks.sentence_embedder import sentence_embedder
from .story.additions import Addition, additions
from .story.line_pairs import cannot_compare
from .story.played import played
from .story.staging import Staging
from .story.wording import actions, excerpt, shot_name

_SHARE_WEIGHT = 6  # So that a fifth of the story weighs as much as one more whole fault, and half as three.


@tool(
    stages=("storyboard", "drama"),
    findings=("missing_beat", "invented_event", "out_of_order", "missing_event"),
    networks=(sentence_embedder, entailer),
    reads=("script", "storyboard"),
    uses=("transcribe",),
)
def beat_coverage(bench: Bench) -> Result:
    """Finds the shot that stages each of the script's beats, and the shots that are added or out of order.
    For a drama, finds the stretches of the script whose lines are never heard."""
    script, board = bench.script, bench.storyboard
    if not script:
        return Result.not_sure("There is no script to hold it against.")
    if bench.stage == "drama":
        return played(script, bench.run("transcribe").values.get("segments", []))
    assert board
    if cause := cannot_compare(script, board):
        return Result.not_sure(cause)
    embed = bench.load(sentence_embedder).embed
    staging = Staging(script, board.rows, embed, lambda shot, claims: bench.load(entailer).follows(shot, claims))
    added = additions(staging, embed)
    states = [beat.state for beat in staging.beats]
    misplaced = list(_misplaced(staging))
    return Result(
        summary=(
            f"Of {len(states)} beats, {states.count('staged')} are staged, {states.count('missing')} are in "
            f"no shot and {states.count('unsure')} could not be told. "
            f"{sum(one.is_sure for one in added)} shot(s) add an event, and "
            f"{len(misplaced)} are out of the script's order. Likeness runs from about 0.3 (unrelated) to "
            "over 1 (the same words)."
        ),
        values={
            "beats": [
                {"beat": n, "state": beat.state, "shot": beat.row + 1, "likeness": round(beat.score, 2)}
                for n, beat in enumerate(staging.beats, 1)
            ]
        },
        findings=[*_missing(staging), *_invented(staging, [one for one in added if one.is_sure]), *misplaced],
        gaps=list(_gaps(staging, added)),
    )


def _missing(staging: Staging) -> Iterator[Finding]:
    missing = [n for n, beat in enumerate(staging.beats) if beat.state == "missing"]
    for n in missing:
        text, row = staging.script.beats[n], staging.beats[n].row
        size = (1.0 if actions(text) else 0.5) + _SHARE_WEIGHT * (len(missing) - 1) / len(staging.beats)
        note = f"No shot stages {excerpt(text)}; it belongs near {shot_name(staging.rows, row)}."
        yield Finding(kind="missing_beat", subject=str(n + 1), shot=row + 1, size=size, note=note)


def _invented(staging: Staging, added: list[Addition]) -> Iterator[Finding]:
    for one in added:
        note = f"Nothing in the script accounts for {excerpt(one.text)} in {shot_name(staging.rows, one.row)}."
        size = 1 + _SHARE_WEIGHT * (len(added) - 1) / len(staging.rows)
        yield Finding(kind="invented_event", shot=one.row + 1, size=size, note=note)


def _misplaced(staging: Staging) -> Iterator[Finding]:
    misplaced = staging.misplaced()
    for row, other in misplaced:
        here, there = ("before", "after") if row < other else ("after", "before")
        note = (
            f"S{shot_name(staging.rows, row)[1:]} stands {here} {shot_name(staging.rows, other)}, but in "
            f"the script it comes {there}."
        )
        size = 1 + _SHARE_WEIGHT * (len(misplaced) - 1) / len(staging.positions())
        yield Finding(kind="out_of_order", shot=row + 1, size=size, note=note)


def _gaps(staging: Staging, added: list[Addition]) -> Iterator[Gap]:
    if not staging.beats:
        yield Gap(kind="missing_beat", absent=True, cause="The script has lines but no action.")
    for n, beat in enumerate(staging.beats, 1):
        if beat.state == "unsure":
            cause = f"S{shot_name(staging.rows, beat.row)[1:]} is only somewhat like beat {n}."
            yield Gap(kind="missing_beat", subject=str(n), cause=cause)
            if beat.is_moved:
                yield Gap(kind="out_of_order", cause=f"{cause} If it stages it, it is out of place.")
    for one in added:
        if not one.is_sure:
            cause = f"{excerpt(one.text)} in {shot_name(staging.rows, one.row)} may be a new event or only business."
            yield Gap(kind="invented_event", cause=cause)
    if len(staging.positions()) * 2 < len(staging.rows):
        yield Gap(kind="out_of_order", cause="Fewer than half of the shots could be tied to a place in the script.")
