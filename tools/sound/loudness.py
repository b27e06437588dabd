"""How loud a track is, and where its volume steps as if a fader had been knocked."""

from dataclasses import dataclass

import numpy as np

from judge.records.result import Finding

from ..feeds.sound import STEP, decibels
from .track import INAUDIBLE_DB, Signal, Track, step

_BLOCK, _BLOCK_HOP, _ABSOLUTE_GATE, _RELATIVE_GATE, _K_OFFSET = 0.4, 0.1, -70, -10, -0.691  # ITU-R BS.1770.

# Set on the tuning clips, where notes, doors and new phrases moved all of the measures by under 6 dB.
_LEAST_JUMP = 7.0
_LEAST_JUMP_IN_SPEECH = 12.0  # With no pause to hear the room in: a voice that trailed off fell by 10 dB.
_SIDE, _SHORTEST_SIDE = 2.0, 0.8
_EDGE = 0.04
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


def stretch(track: Track, first: int, stop: int) -> Stretch:
    level = track.level[first:stop]
    speech, background = level[track.speaking[first:stop]], level[track.background[first:stop]]
    return Stretch(
        float(np.percentile(speech, 90)) if len(speech) >= step(_LEAST_SPEECH) else None,
        float(np.median(background)) if len(background) >= step(_LEAST_BACKGROUND) else None,
        np.percentile(track.bands[first:stop], 8, axis=0),
    )


def find_jumps(track: Track) -> list[Finding]:
    """A shout raises the voice alone, and music or a door only some bands; a jump moves everything, and it stays."""
    from scipy.ndimage import uniform_filter1d
    from scipy.signal import find_peaks

    smooth, reach = uniform_filter1d(track.bands, step(_EDGE), axis=0), step(_EDGE)
    change = smooth[2 * reach :] - smooth[: -2 * reach]
    if not len(change):
        return []
    # Where nearly every band moves the same way at once.
    shared = np.maximum(np.percentile(change, 20, axis=1), -np.percentile(change, 80, axis=1))
    jumps = []
    for peak in find_peaks(shared, height=_LEAST_JUMP / 2, distance=2 * reach)[0]:
        at = int(peak) + reach
        size, strength = _step_at(track, at)
        if abs(size) >= _LEAST_JUMP and size * np.median(change[peak]) > 0:
            jumps.append((strength - abs(float(np.median(change[peak])) - size) / 4, at, size))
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
            note=f"The whole sound {'jumps up' if size > 0 else 'drops'} by {abs(size):.0f} dB at {at * STEP:.2f} s.",
        )
        for at, size in sorted(kept.items())
    ]


def _step_at(track: Track, at: int) -> tuple[float, float]:
    """The change in dB on which every like-for-like measure agrees, or 0; and how cleanly the sides differ."""
    first, stop = max(step(0.1), at - step(_SIDE)), min(len(track.level) - step(0.1), at + step(_SIDE))
    if min(at - first, stop - at) < step(_SHORTEST_SIDE):
        return 0.0, 0.0
    before, after = stretch(track, first, at - step(_EDGE)), stretch(track, at + step(_EDGE), stop)
    if min(before.floor.max(), after.floor.max()) < INAUDIBLE_DB - 20:
        return 0.0, 0.0  # Digital silence is a dropout's business.
    floors = after.floor - before.floor
    pairs = [(before.speech, after.speech), (before.background, after.background)]
    alike = [later - earlier for earlier, later in pairs if earlier is not None and later is not None]
    changes = np.array([*alike, *np.percentile(floors, (15, 85))])
    if not alike or (np.sign(changes) != np.sign(changes[0])).any() or np.abs(changes).min() < _LEAST_JUMP - 1:
        return 0.0, 0.0
    size = float(np.median([*alike, np.median(floors)]))
    if None in pairs[1] and abs(size) < _LEAST_JUMP_IN_SPEECH:
        return 0.0, 0.0
    return size, float(np.abs(changes).min())
