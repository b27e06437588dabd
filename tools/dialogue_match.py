import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.items.item import Line
from judge.items.story import Row
from judge.records.result import Finding, Gap, Result

from .story.line_pairs import Pairing, cannot_compare, pair_lines
from .story.order import in_order
from .story.wording import excerpt, shot_name
from .text_match import error_rate, has_chinese, normalise, same_text, units

_NO_ONE_ON_SCREEN = re.compile(r"v\.?o\.?|o\.?s\.?|narrat\w+|voice[ -]?over|旁白|画外音|众人|all|both", re.IGNORECASE)
_SHORT_LINE = 3  # Units. Losing a "yes" costs less than losing a sentence.
_SHARE_WEIGHT = 6  # So that a fifth of the lines weighs as much as one more whole fault, and half as three.


@tool(
    stages=("storyboard",),
    findings=("missing_line", "reworded_line", "wrong_speaker", "line_out_of_order", "invented_line"),
    reads=("script", "storyboard", "dialogue"),
)
def dialogue_match(bench: Bench) -> Result:
    """Pairs the script's lines with the storyboard's: which are lost, reworded, moved, added or given to another."""
    script, board = bench.script, bench.storyboard
    if not board or not (script or bench.context.dialogue):
        return Result.nothing_there("There is no script to hold the lines against.")
    if script and (cause := cannot_compare(script, board)):
        return Result.not_sure(cause)
    lines, rows = bench.context.dialogue or (script.lines if script else []), board.rows
    pairing = pair_lines(lines, rows)
    if not lines and not pairing.said:
        return Result.nothing_there("Neither the script nor the storyboard has a spoken line.")
    if not lines:
        return Result.not_sure("The storyboard has lines, but the script is an outline without any.")
    if not pairing.said and board.ignored and "dialogue" not in board.columns.values():
        unread = ", ".join(board.ignored[:8])[:200]
        return Result.not_sure(f"No line was found, but some columns were not understood ({unread}). See `columns`.")
    if pairing.said and _is_chinese(lines) != _is_chinese([one.line for one in pairing.said]):
        return Result.not_sure("The storyboard's lines are in another language than the script's.")
    speakers, gaps = _speakers(lines, pairing, rows)
    findings = [
        *_lost(lines, pairing, rows),
        *_reworded(lines, pairing, rows),
        *speakers,
        *_moved(lines, pairing, rows),
        *_added(lines, pairing, rows),
    ]
    counts = Counter(finding.kind for finding in findings)
    faults = ", ".join(f"{kind.replace('_', ' ')}: {n}" for kind, n in counts.items()) or "all word for word, in order"
    placed = {index: pairing.rows_of(pair) for pair in pairing.pairs for index in pair.scripted}
    return Result(
        summary=f"{len(placed)} of the script's {len(lines)} lines are in the storyboard; {faults}.",
        values={
            "lines": [
                {"line": n + 1, "shots": sorted({row + 1 for row in placed.get(n, ())})} for n in range(len(lines))
            ]
        },
        findings=findings,
        gaps=gaps,
    )


def _is_chinese(lines: list[Line]) -> bool:
    return sum(has_chinese(line.line) for line in lines) * 2 > len(lines)


def _size(line: Line, count: int, total: int) -> float:
    return (0.5 if len(units(line.line)) <= _SHORT_LINE else 1.0) + _SHARE_WEIGHT * (count - 1) / max(total, count)


def _lost(lines: list[Line], pairing: Pairing, rows: list[Row]) -> Iterator[Finding]:
    placed = {index: pairing.rows_of(pair)[-1] for pair in pairing.pairs for index in pair.scripted}
    row = 0
    for index, line in enumerate(lines):
        row = placed.get(index, row)
        if index not in placed:
            note = f"No shot has the line {excerpt(line.line)}; it belongs near {shot_name(rows, row)}."
            size = _size(line, len(lines) - len(placed), len(lines))
            yield Finding(kind="missing_line", subject=str(index + 1), shot=row + 1, size=size, note=note)


def _reworded(lines: list[Line], pairing: Pairing, rows: list[Row]) -> Iterator[Finding]:
    texts = [
        (pair, " ".join(lines[i].line for i in pair.scripted), " ".join(pairing.said[j].line.line for j in pair.said))
        for pair in pairing.pairs
    ]
    changed = [
        (pair, ours, theirs, min(1.0, error_rate(ours, theirs)))
        for pair, ours, theirs in texts
        if not same_text(ours, theirs)
    ]
    for pair, ours, theirs, rate in changed:
        row = pairing.rows_of(pair)[0]
        others = sum(other for *_, other in changed) - rate
        yield Finding(
            kind="reworded_line",
            subject=str(pair.scripted[0] + 1),
            shot=row + 1,
            size=rate + 2 * others / len(lines),
            note=f"In {shot_name(rows, row)}, {excerpt(ours)} has become {excerpt(theirs)}.",
        )


def _same_person(a: str, b: str) -> bool:
    """Lin is Lin Xia, and 知微 is 沈知微."""
    short, long = sorted((units(a, numerals=False), units(b, numerals=False)), key=len)
    return bool(short) and any(long[at : at + len(short)] == short for at in range(len(long)))


def _speakers(lines: list[Line], pairing: Pairing, rows: list[Row]) -> tuple[list[Finding], list[Gap]]:
    """A name that the script does not know, such as "the old boatman", is whoever has most of its lines."""
    cast = {normalise(line.speaker): line.speaker for line in lines if line.speaker}
    claims = [
        (index, pairing.said[j], ours, theirs)
        for pair in pairing.pairs
        for index in pair.scripted
        for j in pair.said
        if (ours := lines[index].speaker) and (theirs := pairing.said[j].line.speaker)
        if not _NO_ONE_ON_SCREEN.fullmatch(ours) and not _NO_ONE_ON_SCREEN.fullmatch(theirs)
    ]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for _, _, ours, theirs in claims:
        votes[normalise(theirs)][normalise(ours)] += 1
    wrong, gaps, checked = {}, [], set()
    for index, said, ours, theirs in claims:
        own, most = votes[normalise(theirs)][normalise(ours)], max(votes[normalise(theirs)].values())
        is_known = any(_same_person(theirs, name) for name in cast.values())
        if normalise(theirs) in cast:
            is_wrong = normalise(theirs) != normalise(ours) and not (_same_person(ours, theirs) and own == most)
        else:
            is_wrong = not _same_person(ours, theirs) if is_known else own * 2 <= most
        if is_wrong:
            wrong[index] = (
                said.row,
                f"{shot_name(rows, said.row)} gives {ours}'s line {excerpt(lines[index].line)} to {theirs}",
            )
        elif not is_known and own * 3 < votes[normalise(theirs)].total() * 2:
            cause = f"“{theirs}” is no name in the script, and has the lines of several people."
            gaps.append(Gap(kind="wrong_speaker", subject=str(index + 1), cause=cause))
        if is_known or most > 1:
            checked.add(index)
    if not checked:
        gaps.append(Gap(kind="wrong_speaker", absent=True, cause="No line names a speaker that the script has too."))
    size = 1 + _SHARE_WEIGHT * (len(wrong) - 1) / len(lines)
    return [
        Finding(kind="wrong_speaker", subject=str(index + 1), shot=row + 1, size=size, note=f"S{text[1:]}.")
        for index, (row, text) in wrong.items()
    ], gaps


def _moved(lines: list[Line], pairing: Pairing, rows: list[Row]) -> Iterator[Finding]:
    kept = in_order([pair.said[0] for pair in pairing.pairs])
    for n, pair in enumerate(pairing.pairs):
        if n not in kept:
            row, line = pairing.rows_of(pair)[0], lines[pair.scripted[0]]
            note = (
                f"{excerpt(line.line)} is line {pair.scripted[0] + 1} of the script, but out of turn in "
                f"{shot_name(rows, row)}."
            )
            size = _size(line, len(pairing.pairs) - len(kept), len(lines))
            yield Finding(
                kind="line_out_of_order", subject=str(pair.scripted[0] + 1), shot=row + 1, size=size, note=note
            )


def _added(lines: list[Line], pairing: Pairing, rows: list[Row]) -> Iterator[Finding]:
    paired = {index for pair in pairing.pairs for index in pair.said}
    scripted = "\n".join(normalise(line.line) for line in lines)
    # A line that runs on over a cut is often written in both shots.
    added = [
        said for n, said in enumerate(pairing.said) if n not in paired and normalise(said.line.line) not in scripted
    ]
    for said in added:
        note = f"The script has no line {excerpt(said.line.line)}, which is spoken in {shot_name(rows, said.row)}."
        yield Finding(kind="invented_line", shot=said.row + 1, size=_size(said.line, len(added), len(lines)), note=note)
