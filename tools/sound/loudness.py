"""How loud a track is, and where its volume steps as if a fader had been knocked."""

from dataclasses import dataclass

import numpy as np

from judge.records.result import Finding

from ..feeds.sound import FLOOR_DB, STEP, decibels
from .track import Signal, Track, step

_BLOCK, _BLOCK_HOP, _ABSOLUTE_GATE, _RELATIVE_GATE, _K_OFFSET = 0.4, 0.1, -70, -10, -0.691  # ITU-R BS.1770.

# Set on the tuning clips, where notes, doors and new phrases moved all of the measures by under 6 dB.
_LEAST_JUMP = 7.0
_LEAST_JUMP_IN_SPEECH = 12.0  # With no pause to hear the room in: a voice that trailed off fell by 10 dB.
# Between the bands that moved most and least. 183 of 185 steps in gain stayed under it; a guitar's entry gave 25.
_OTHER_TIMBRE = 20.0
_SIDE, _SHORTEST_SIDE = 2.0, 0.7
_EDGE, _MID_PHRASE = 0.03, 0.25
_LEAST_EDGE, _STRAY_WEIGHT = 4.0, 3.0
_LEAST_SPEECH, _LEAST_BACKGROUND = 0.4, 0.25


def integrated_loudness(track: Track) -> float | None:
    """In LUFS; None if it is too short or silent."""
    power = track.levels["weighted"]
    if len(power) < step(_BLOCK):
        return None
    blocks = np.lib.stride_tricks.sliding_window_view(power, step(_BLOCK))[:: step(_BLOCK_HOP)].mean(axis=1)
    blocks = blocks[decibels(blocks) + _K_OFFSET > _ABSOLUTE_GATE]
    if not len(blocks):
        return None
    return float(decibels(blocks[decibels(blocks) > decibels(blocks.mean()) + _RELATIVE_GATE].mean()) + _K_OFFSET)


@dataclass(frozen=True)
class Stretch:
    """Levels in dBFS, so that speech is compared with speech and background with background."""

    speech: float | None
    background: float | None
    floor: Signal
    """For each band, what is left between the sounds."""
    unrest: Signal
    """For each band, how far above the floor a third of the time lies. Hiss, rain and hum barely leave it."""


def stretch(track: Track, first: int, stop: int) -> Stretch:
    level = track.level[first:stop]
    speech, background = level[track.speaking[first:stop]], level[track.background[first:stop]]
    floor, low = np.percentile(track.bands[first:stop], (8, 35), axis=0)
    return Stretch(
        float(np.percentile(speech, 90)) if len(speech) >= step(_LEAST_SPEECH) else None,
        float(np.median(background)) if len(background) >= step(_LEAST_BACKGROUND) else None,
        floor,
        low - floor,
    )


def find_jumps(track: Track) -> list[Finding]:
    """A shout raises the voice alone, and music or a door only some bands; a jump moves everything, and it stays."""
    from scipy.ndimage import uniform_filter1d
    from scipy.signal import find_peaks

    smooth, reach = uniform_filter1d(track.bands, step(_EDGE), axis=0), step(_EDGE)
    change = smooth[2 * reach :] - smooth[: -2 * reach]
    if not len(change):
        return []
    shared = np.median(change, axis=1)
    jumps = []
    for peak in find_peaks(np.abs(shared), height=_LEAST_EDGE, distance=reach)[0]:
        at = int(peak) + reach
        size = _step_at(track, at)
        if size * shared[peak] > 0:
            # The likeliest place is where all the bands move together by that size, and no sound is on the wrong side.
            misfit = np.abs(change[peak] - size).mean() + _STRAY_WEIGHT * _strays(track, at, size)
            jumps.append((abs(size) / 2 - float(misfit), at, size))
    kept: dict[int, float] = {}
    for _, at, size in sorted(jumps, reverse=True):
        if all(abs(at - other) > step(_SIDE) or size * known < 0 for other, known in kept.items()):
            kept[at] = size
    return [
        Finding(
            kind="loudness_jump",
            start=at * STEP,
            end=at * STEP,
            size=abs(size),
            note=f"The whole sound {'jumps up' if size > 0 else 'drops'} by {abs(size):.0f} dB near {at * STEP:.1f} s.",
        )
        for at, size in sorted(kept.items())
    ]


def _sides(track: Track, at: int) -> tuple[slice, slice]:
    first, stop = max(step(0.1), at - step(_SIDE)), min(len(track.level) - step(0.1), at + step(_SIDE))
    return slice(first, at - step(_EDGE)), slice(at + step(_EDGE), stop)


def _step_at(track: Track, at: int) -> float:
    """The change in dB on which every like-for-like measure agrees, or 0."""
    sides = _sides(track, at)
    if min(side.stop - side.start for side in sides) < step(_SHORTEST_SIDE):
        return 0.0
    if track.level[at - 2 * step(_EDGE) : at + 2 * step(_EDGE)].min() <= FLOOR_DB:
        return 0.0  # Digital silence is a dropout's business.
    before, after = (stretch(track, side.start, side.stop) for side in sides)
    pairs, floors = [(before.speech, after.speech)], []
    if min(before.floor.max(), after.floor.max()) > FLOOR_DB + 1:
        if np.ptp(np.percentile(after.floor - before.floor, (10, 90))) > _OTHER_TIMBRE:
            return 0.0  # A fader keeps the sound's colour, so this is music or a machine that starts or stops.
        pairs.append((before.background, after.background))
        floors = np.percentile(after.floor - before.floor, (25, 50, 75)).tolist()
    elif not track.speaking[at - step(_MID_PHRASE) : at + step(_MID_PHRASE)].all():
        return 0.0  # With no room to go by, another phrase may be a quieter person's.
    alike = [later - earlier for earlier, later in pairs if earlier is not None and later is not None]
    changes = np.array([*alike, *floors])
    if not alike or (np.sign(changes) != np.sign(changes[0])).any() or np.abs(changes).min() < _LEAST_JUMP - 1:
        return 0.0
    size = float(np.median([*alike, *floors[1:2]]))
    hears_the_room = floors and None not in pairs[-1]
    return size if abs(size) >= (_LEAST_JUMP if hears_the_room else _LEAST_JUMP_IN_SPEECH) else 0.0


def _strays(track: Track, at: int, size: float) -> float:
    """How far, in dB, the sound next to the step lies outside the range of the rest, once the step is undone."""
    before, after = _sides(track, at)
    earlier, later = track.level[before], track.level[after] - size
    near = step(_SHORTEST_SIDE / 2)
    low, high = np.percentile(np.concatenate([earlier[:-near], later[near:]]), (2, 99))
    close = np.concatenate([earlier[-near:], later[:near]])
    return float(np.abs(close - np.clip(close, low, high)).mean())
