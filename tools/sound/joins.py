"""The sound on the two sides of each cut."""

from itertools import pairwise

import numpy as np

from judge.items.story import Storyboard
from judge.records.place import Place
from judge.records.result import Finding

from .loudness import Stretch, stretch
from .track import INAUDIBLE_DB, SURELY_SPEAKING, Signal, Track, seconds_of, step

_SIDE = 2.0
_WHOLE_SIDE = 12.0  # The last line before a cut may be some way back, and a chime is no new ambience.
_SHORTEST_SIDE = 0.3
_CLEAR_OF_THE_CUT = 0.08  # Encoders fade in and out.
# In dB. Takes of one unbroken recording differed by less on the tuning clips.
_LEAST_LEVEL_STEP, _LEAST_COLOUR_STEP = 8.0, 6.0
_LEAST_BREAK, _LEAST_ADDED_NOISE, _STEADY = 4.0, 7.0, 3.5
_BY_THE_CUT = 0.7
_WHOLE_PHRASE, _LEAST_STEP_OF_A_WORD = 1.0, 14.0  # Seconds, and dB: the halves of one short sentence differed by 10.
_MASKED = 38.0  # Ambience this far below the speech is not heard to change.
_AUDIBLE_BANDS = 45.0
_CUT_PLACED_WITHIN = 0.15
_FULL_STRENGTH, _LEAST_FALL = 12.0, 12.0  # dB under the loud syllables; a word that ends by itself fades further first.


def joins(shots: list[Place], storyboard: Storyboard | None) -> list[tuple[Place, Place, bool]]:
    """The shots before and after each cut, and whether the story moves to another place there."""
    rows = storyboard.rows if storyboard and len(storyboard.rows) == len(shots) else None
    scenes = [row.scene for row in rows] if rows else [None] * len(shots)
    return [
        (before, after, bool(here and there and here != there))
        for (before, after), (here, there) in zip(pairwise(shots), pairwise(scenes), strict=True)
    ]


def find_steps(tracks: list[Track], before: Place, after: Place, new_scene: bool) -> list[Finding]:
    """A new scene may bring new ambience, but not a new dialogue level."""
    sides = _sides(tracks, before, after, _SIDE)
    if sides is None or tracks[before.file].is_silent or tracks[after.file].is_silent:
        return []
    earlier, later = sides
    breaks = _breaks(tracks, before, after, later.floor - earlier.floor)
    whole = _sides(tracks, before, after, _WHOLE_SIDE) or sides
    voices = [side.speech for side in whole]
    audible = max([INAUDIBLE_DB + 8] + [voice - _MASKED for voice in voices if voice is not None])
    changes = {}
    spoken = min(seconds_of(tracks[s.file].phrases_within(s.start or 0, s.end or 0)) for s in (before, after))
    is_one_mix = before.file == after.file and not breaks
    if voices[0] is not None and voices[1] is not None and not is_one_mix:
        least = _LEAST_LEVEL_STEP if spoken >= _WHOLE_PHRASE else _LEAST_STEP_OF_A_WORD
        changes["dialogue"] = apart if abs(apart := voices[1] - voices[0]) >= least else 0.0
    same_room = breaks and not new_scene
    if same_room:
        known = earlier.background is not None and later.background is not None
        beds = [side.background or 0.0 if known else _bed(side) for side in sides]
        changes["background"] = max(beds[1], audible - 6) - max(beds[0], audible - 6)
        if not known and min(side.speech or 0 for side in sides) < 0:
            changes["background"] *= 0.7  # What is left between words is a rough guide.
    what, change = max(changes.items(), key=lambda entry: abs(entry[1]), default=("", 0.0))
    where = {"file": after.file, "start": after.start, "end": after.start, "shot": after.shot, "against": before}
    cut = f"at the cut from shot {before.shot} to shot {after.shot}"
    comes, goes = (min(_added_noise(pair[n], pair[1 - n], audible) for pair in (sides, whole)) for n in (0, 1))
    is_noise = not new_scene and max(comes, goes) >= _LEAST_ADDED_NOISE and _at_once(tracks, before, after)
    keeps_its_voice = voices[0] is not None and voices[1] is not None and abs(voices[1] - voices[0]) < _LEAST_BREAK
    if abs(change) >= _LEAST_LEVEL_STEP and not (is_noise and keeps_its_voice):
        note = f"The {what} {'jumps up' if change > 0 else 'drops'} by {abs(change):.0f} dB {cut}."
        return [Finding(**where, kind="level_step", size=abs(change), note=note)]
    heard = all(side.background is not None and side.background > audible for side in sides)
    if same_room and heard and (colour := _colour_change(earlier, later)) >= _LEAST_COLOUR_STEP:
        note = f"The ambience changes its character {cut}: its spectrum moves by {colour:.0f} dB."
        return [Finding(**where, kind="ambience_step", size=colour, note=note)]
    if is_noise:
        noise = max(comes, goes)
        note = f"A steady noise {'comes in' if comes > goes else 'stops'} {cut}: it moves the floor by {noise:.0f} dB."
        return [Finding(**where, kind="ambience_step", size=noise, note=note)]
    return []


def _sides(tracks: list[Track], before: Place, after: Place, seconds: float) -> tuple[Stretch, Stretch] | None:
    end, start = (before.end or 0) - _CLEAR_OF_THE_CUT, (after.start or 0) + _CLEAR_OF_THE_CUT
    first, last = max(before.start or 0, end - seconds), min(after.end or 0, start + seconds)
    if min(end - first, last - start) < _SHORTEST_SIDE:
        return None
    return stretch(tracks[before.file], step(first), step(end)), stretch(tracks[after.file], step(start), step(last))


def _breaks(tracks: list[Track], before: Place, after: Place, floor_change: Signal) -> bool:
    """Whether the sound changes at a cut at all: a track that was mixed over the cuts runs straight through."""
    near, far, end, start = step(0.04), step(0.2), step(before.end or 0), step(after.start or 0)
    if before.file == after.file and tracks[before.file].speaking[end - near : start + near].any():
        return bool(abs(np.median(floor_change)) >= _LEAST_COLOUR_STEP)  # One syllable always differs from the next.
    earlier, later = (
        tracks[before.file].bands[end - far : end - near],
        tracks[after.file].bands[start + near : start + far],
    )
    return bool(np.abs(np.median(later, axis=0) - np.median(earlier, axis=0)).mean() >= _LEAST_BREAK)


def _added_noise(without: Stretch, noisy: Stretch, audible: float) -> float:
    """In dB, over the three bands that gain most. It needs no pause, as noise fills the dips between syllables too."""
    gain = (noisy.floor - np.maximum(without.floor, audible - 6)) * (noisy.unrest <= _STEADY)
    return float(np.sort(gain)[-3:].mean())


def _at_once(tracks: list[Track], before: Place, after: Place) -> bool:
    """Whether a floor differs right by the cut, and has not just swelled over the seconds around it."""
    sides = _sides(tracks, before, after, _BY_THE_CUT)
    return bool(sides and np.sort(np.abs(sides[0].floor - sides[1].floor))[-3:].mean() >= _LEAST_BREAK)


def _bed(side: Stretch) -> float:
    return float(10 * np.log10((10 ** (side.floor / 10)).sum()))


def _colour_change(earlier: Stretch, later: Stretch) -> float:
    lowest = max(earlier.floor.max(), later.floor.max()) - _AUDIBLE_BANDS
    return float(np.std(np.maximum(later.floor, lowest) - np.maximum(earlier.floor, lowest)))


def find_cut_off(tracks: list[Track], before: Place, after: Place) -> list[Finding]:
    """A voice at full strength that a cut silences. The size is the fall in dB."""
    earlier, later = tracks[before.file], tracks[after.file]
    cut, start = step(before.end or 0), step(after.start or 0)
    first = max(0, cut - step(_CUT_PLACED_WITHIN))
    voice = stretch(earlier, max(step(before.start or 0), cut - step(_WHOLE_SIDE)), cut).speech
    # A word that has only just begun is too short to be a phrase.
    is_spoken = earlier.speaking[first:cut] | (earlier.likely_speech[first:cut] >= SURELY_SPEAKING)
    if voice is None or not is_spoken.any():
        return []
    level = np.concatenate([earlier.level[first:cut], later.level[start : start + step(2 * _CUT_PLACED_WITHIN)]])
    fades = np.flatnonzero(level[: cut - first + step(_CLEAR_OF_THE_CUT)] > voice - _FULL_STRENGTH)
    if not len(fades) or later.speaking[start + step(0.2) : start + step(0.4)].any():
        return []
    last = int(fades[-1])
    if last < cut - first - step(_CLEAR_OF_THE_CUT) or not len(rest := level[last + step(0.03) :]):
        return []
    fall = float(level[last] - np.percentile(rest, 80))
    note = f"The cut from shot {before.shot} to shot {after.shot} breaks off a voice in mid-word."
    where = {"file": before.file, "shot": before.shot, "start": before.end, "end": before.end}
    return [Finding(**where, kind="speech_cut_off", size=fall, note=note)] if fall >= _LEAST_FALL else []
