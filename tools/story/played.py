"""Which of a script's scenes a finished drama plays, going by what is said in it."""

from itertools import groupby, pairwise
from typing import Any

from rapidfuzz.distance import LCSseq

from judge.items.story import Passage, Script
from judge.records.result import Finding, Gap, Result

from ..text_match import containment, has_chinese, units
from .wording import excerpt

# Shares of a line. Recognition loses up to half of a line to homophones; lines never said keep under a quarter.
_HEARD, _NOT_HEARD, _HEARD_ELSEWHERE = 0.5, 0.3, 0.8
_TELLING_LINE = 3  # Units. "Yes" is found anywhere.
_SHARE_WEIGHT = 6
_MOST_UNITS = 60_000  # About four hours of talk.


def played(script: Script, segments: list[dict[str, Any]]) -> Result:
    lines = [p for p in script.passages if p.kind == "line" and len(units(p.text)) >= _TELLING_LINE]
    if not lines:
        return Result.not_sure("The script has no lines, so its events can only be checked by eye.")
    heard = [(unit, segment) for segment in segments for unit in units(segment["text"])]
    if max(len(heard), sum(len(units(line.text)) for line in lines)) > _MOST_UNITS:
        return Result.not_sure("There is too much dialogue to compare at once. Judge fewer episodes.")
    shares, places = _heard_shares(lines, heard)
    if not any(share >= _HEARD for share in shares):
        return Result.not_sure("None of the script's lines is heard: the drama may be silent, dubbed or another one.")
    runs = [
        list(run)
        for (is_lost, *_), run in groupby(
            range(len(lines)), lambda n: (shares[n] < _NOT_HEARD, lines[n].episode, lines[n].scene)
        )
        if is_lost
    ]
    lost = sum(map(len, runs)) / len(lines)
    findings = []
    for run in runs:
        before = next((places[n] for n in range(run[0], -1, -1) if shares[n] >= _HEARD and n in places), None)
        file, second = (before["file"], before["end"]) if before else (0, 0.0)
        note = (
            f"{len(run)} line(s) from {excerpt(lines[run[0]].text)} on are never heard; they belong after "
            f"{second:.1f} s of file {file}."
        )
        size = 0.5 if len(run) == 1 and lost < 0.2 else 1 + _SHARE_WEIGHT * lost
        findings.append(Finding(kind="missing_event", file=file, start=second, size=size, note=note))
    return Result(
        summary=f"{sum(share >= _HEARD for share in shares)} of the script's {len(lines)} longer lines are heard; "
        f"{len(runs)} stretch(es) are missing. Actions without words were not looked for.",
        values={"heard": [round(share, 2) for share in shares]},
        findings=findings,
        gaps=_doubts(script, lines, shares),
    )


def _heard_shares(
    lines: list[Passage], heard: list[tuple[str, dict[str, Any]]]
) -> tuple[list[float], dict[int, dict[str, Any]]]:
    """By pairs of neighbouring units, which unrelated speech seldom shares."""
    wanted = [(pair, n) for n, line in enumerate(lines) for pair in _pairs(units(line.text))]
    found = _pairs([unit for unit, _ in heard])
    hits: list[set[int]] = [set() for _ in lines]
    places = {}
    for block in LCSseq.editops([pair for pair, _ in wanted], found).as_matching_blocks():
        for step in range(block.size):
            line = wanted[block.a + step][1]
            hits[line] |= {block.a + step, block.a + step + 1}
            places[line] = heard[block.b + step][1]
    text = " ".join(unit for unit, _ in heard)
    shares = [len(hit) / len(units(line.text)) for hit, line in zip(hits, lines, strict=True)]
    return [
        1.0
        if share < _HEARD and containment(line.text, text) >= _HEARD_ELSEWHERE + 0.1 * (not has_chinese(line.text))
        else share
        for share, line in zip(shares, lines, strict=True)
    ], places


def _pairs(words: list[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(words)]


def _doubts(script: Script, lines: list[Passage], shares: list[float]) -> list[Gap]:
    settled = {
        (line.episode, line.scene)
        for line, share in zip(lines, shares, strict=True)
        if not _NOT_HEARD <= share < _HEARD
    }
    unheard = [passage for passage in script.passages if (passage.episode, passage.scene) not in settled]
    causes = [f"The scene with {excerpt(passage.text)} cannot be told by ear." for passage in unheard[:1]]
    return [Gap(kind="missing_event", cause=cause) for cause in causes]
