"""Finds signs that change within a shot, and those that differ from one shot to another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from judge.records.result import Finding, Gap

from ..text_match import normalise
from .differences import Edit, align, is_broken_apart, miswritten, redrawn, same_colours
from .reading import Reading
from .spell import Spell
from .tracks import Track, is_among, replaced_often

KIND = "text_changed"
_SMALL = 0.05  # A line this thin, as a share of the shorter edge, is read only by a viewer who looks for it.
_SAME_SIGN = 0.5  # At most this share of a sign's characters differs, in one shot.
_SAME_SIGN_ELSEWHERE = 0.34
_MORPH_SECONDS = 1.0
_PASSING_SECONDS = 0.7
_CLOCK = re.compile(r"\d[:：]\d\d|\d\s*%")


def changes_within(track: Track, signs: Sequence[str]) -> list[Finding]:
    if track.is_caption:
        return []
    pairs = list(_changes(track, signs))
    numeric = [pair for pair in pairs if _only_digits(pair[0].reading, pair[1].reading)]
    if len(numeric) > 1 or _counts(track) or any(_CLOCK.search(before.reading.text) for before, _, _ in numeric):
        pairs = [pair for pair in pairs if pair not in numeric]
    findings = []
    for before, after, edits in pairs:
        at = _moment(track, before, after)
        until = max(spell.end for spell in track.spells if spell.reading.form == after.reading.form)
        findings.append(
            Finding(
                **dict(track.place(after, at, until)),
                kind=KIND,
                size=_size(before.reading, len(edits), signs, len(pairs)),
                note=_told(before.reading, after.reading, edits, at),
                against=track.place(before),
            )
        )
    return findings


def doubts_within(track: Track, tracks: Sequence[Track], spoken: Sequence[str]) -> list[Gap]:
    """A lone text where subtitles go, which changes by a character, may be a sign or two lines of dialogue."""
    if not track.is_caption or len(track.legible) < 2 or replaced_often(track):
        return []
    captions = {spell.reading.key for other in tracks if other.is_caption for spell in other.legible}
    if len(captions) > 2 or any(is_among(spell.reading.text, spoken) for spell in track.legible):
        return []
    return [
        Gap(
            kind=KIND,
            cause=f"{before.reading.text} becomes {after.reading.text} at {after.start:.1f} s, where subtitles go. "
            "Give `dialogue` or `on_screen_text` to say whether it is a subtitle or a sign.",
        )
        for before, after, _ in _changes(track, [])
    ]


def changes_across(tracks: Sequence[Track], signs: Sequence[str]) -> list[Finding]:
    """The odd one out is the version that was not asked for, else the one in fewer shots, else the later."""
    versions: dict[str, dict[int | None, tuple[Track, Spell]]] = defaultdict(dict)
    for track in tracks:
        for spell in sorted([] if track.is_caption else track.legible, key=lambda spell: spell.seconds):
            if len(spell.reading.key) > 2:
                versions[spell.reading.key][track.shot.shot] = track, spell
    asked = {key for key in versions if any(key in normalise(sign, numerals=False) for sign in signs)}
    ranked = sorted(versions, key=lambda key: (key not in asked, -len(versions[key])))
    found: dict[Spell, Finding] = {}
    for usual, odd in combinations(ranked, 2):
        if align(usual, odd).share > _SAME_SIGN_ELSEWHERE or versions[usual].keys() & versions[odd].keys():
            continue
        their_track, theirs = max(versions[usual].values(), key=lambda seen: seen[1].reading.confidence)
        for track, spell in versions[odd].values():
            edits = _differences(theirs.reading, spell.reading, usual in asked, odd in asked)
            if edits and spell not in found:
                place, against = track.place(spell), their_track.place(theirs)
                note = f"The sign reads {spell.reading.text} in {place.when()}, but {theirs.reading.text} in shot "
                size = _size(theirs.reading, edits, signs, 1)
                note += f"{against.shot}."
                found[spell] = Finding(**dict(place), kind=KIND, size=size, note=note, against=against)
    return list(found.values())


def _told(before: Reading, after: Reading, edits: list[Edit], at: float) -> str:
    if before.key == after.key:
        character = before.glyphs[before.letters[edits[0].first][1]].text
        return f"In the sign {before.text}, the strokes of {character} change at {at:.1f} s."
    later = after.text if after.legible else f"something like {after.text}"
    return f"The sign reads {before.text} until {at:.1f} s and {later} after."


def _differences(usual: Reading, odd: Reading, usual_is_asked: bool, odd_is_asked: bool) -> int:
    if len(usual.key) >= len(odd.key) and is_broken_apart(usual.text, odd) and odd.key in usual.key:
        return 1
    # Rooms 301 and 302 are two signs, as are two that are painted differently.
    if odd_is_asked or (not usual_is_asked and (_only_digits(usual, odd) or not same_colours(usual, odd))):
        return 0
    return min(len(miswritten(usual.key, odd)), len(odd.key) if usual_is_asked else len(miswritten(odd.key, usual)))


def _changes(track: Track, signs: Sequence[str]) -> Iterator[tuple[Spell, Spell, list[Edit]]]:
    """Each held reading against the fullest legible one before it, so that a spell half hidden breaks no chain."""
    known: Spell | None = None
    seen: set[frozenset[str]] = set()
    for spell in track.held:
        now = spell.reading
        if known and (pair := frozenset((known.reading.form, now.form))) not in seen and len(pair) == 2:
            named = [is_among(reading.text, signs, 1.0) for reading in (known.reading, now)]
            is_near = align(known.reading.key, now.key).share <= _SAME_SIGN
            is_replaced = any(named) and now.legible and same_colours(known.reading, now)
            is_meant = all(named) and known.reading.key != now.key
            if _is_passing(track, known, spell):
                continue
            if not is_meant and (is_near or is_replaced) and (edits := redrawn(known.reading, now)):
                seen.add(pair)
                yield known, spell, edits
                known = spell if now.legible else known
        if now.legible and len(now.key) > 1 and (known is None or _supersedes(now, known.reading)):
            known = spell


def _is_passing(track: Track, known: Spell, spell: Spell) -> bool:
    """A reading that soon gives way to the old one again was something going by in front."""
    returns = (s.start for s in track.spells if s.reading.form == known.reading.form and s.start > spell.start)
    return min(returns, default=float("inf")) - spell.start < _PASSING_SECONDS


def _supersedes(now: Reading, known: Reading) -> bool:
    if now.form == known.form or align(known.key, now.key).share > _SAME_SIGN:
        return True
    return (len(now.key), now.confidence) > (len(known.key), known.confidence)


def _moment(track: Track, before: Spell, after: Spell) -> float:
    """When the old reading was last seen, if the new one follows soon; else when the new one is first seen."""
    last = max(s.end for s in track.spells if s.reading.form == before.reading.form and s.start < after.start + 1e-6)
    first = min(s.start for s in track.spells if s.reading.form == after.reading.form and s.end > before.start)
    return min(last, first) if first - last <= _MORPH_SECONDS and first > before.start else max(first, last)


def _only_digits(one: Reading, other: Reading) -> bool:
    return one.key != other.key and re.sub(r"\d", "", one.key) == re.sub(r"\d", "", other.key)


def _counts(track: Track) -> bool:
    numbers = {re.sub(r"\D", "", spell.reading.key) for spell in track.spells if spell.reading.legible}
    return len(numbers - {""}) > 2


def _size(reading: Reading, edits: int, signs: Sequence[str], times: int) -> float:
    """1: small lettering that nobody asked for. 2: a sign in plain view. 3: half of it, or again and again."""
    if reading.height < _SMALL and not is_among(reading.text, signs):
        return 1.0
    return 3.0 if times > 2 or (edits > 1 and 2 * edits >= len(reading.key)) else 2.0
