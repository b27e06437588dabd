"""Clipping, also after a codec has rippled the flat tops or the volume has been turned down.

Samples that would have passed the ceiling pile up just under it, far more thickly than on the shoulder below.
"""

import numpy as np

from judge.records.result import Finding

from ..feeds.sound import CREST_STEP
from .track import Track

_FULL_SCALE = 0.82
_OVER_FULL_SCALE = 1.05  # A codec rounds off the flat tops of noise, but a player cuts them flat again.
_FAINTEST_CEILING = 0.03
# From the tuning clips. At full scale, this share of the samples at the ceiling is enough; below it they must also lie
# far thicker than on the shoulder, as a low, steady voice can be flat-topped by nature. So is a pure tone.
_LEAST_PILE, _LEAST_PILE_BELOW_FULL_SCALE = 0.04, 0.1
_STEEPNESS, _STEEPNESS_BELOW_FULL_SCALE = 0.85, 1.8
_PLAIN_PILE, _PLAIN_STEEPNESS = 0.25, 2.3  # Such a block counts twice, so that one clipped syllable is found.
_BROAD, _STEEPNESS_IF_BROAD = 0.6, 1.0  # A sound that no one tone leads has no flat tops by nature.
_PURE_TONE = 0.985
_SAME_CEILING = 0.1
_NEAR_THE_LOUDEST, _AROUND = 0.8, 0.5
_SAME_PASSAGE = 0.5  # Seconds between clipped syllables.
_LEAST_BLOCKS, _LEAST_BLOCKS_BELOW_FULL_SCALE = 2, 4


def find_clipping(track: Track) -> list[Finding]:
    """The size is the seconds of sound that are flattened."""
    from scipy.ndimage import percentile_filter

    crest = track.levels["crest"][: round(track.duration / CREST_STEP)]
    if not len(crest):
        return []
    reached, pile, shoulder, purity = crest.T
    ceiling = np.minimum(reached, 1)
    steepness = np.where(purity < _BROAD, _STEEPNESS_IF_BROAD, _STEEPNESS_BELOW_FULL_SCALE)
    piled = (purity < _PURE_TONE) & np.where(
        ceiling >= _FULL_SCALE,
        pile >= np.maximum(_LEAST_PILE, _STEEPNESS * shoulder),
        pile >= np.maximum(_LEAST_PILE_BELOW_FULL_SCALE, steepness * shoulder),
    )
    piled |= reached >= _OVER_FULL_SCALE
    # Not the very highest: a codec overshoots in a few blocks of what it was given clipped.
    highest = percentile_filter(ceiling, 75, 2 * round(_AROUND / CREST_STEP) + 1)
    blocks = np.flatnonzero(piled & (ceiling >= np.maximum(_FAINTEST_CEILING, _NEAR_THE_LOUDEST * highest)))
    is_plain = pile >= np.maximum(_PLAIN_PILE, _PLAIN_STEEPNESS * shoulder)
    findings = []
    for passage in np.split(blocks, np.flatnonzero(np.diff(blocks) * CREST_STEP > _SAME_PASSAGE) + 1):
        height = float(np.median(ceiling[passage])) if len(passage) else 0.0
        flat = passage[np.abs(ceiling[passage] - height) <= _SAME_CEILING * height]
        is_faint = height < _FULL_SCALE and len(flat) + is_plain[flat].sum() < _LEAST_BLOCKS_BELOW_FULL_SCALE
        if len(flat) < _LEAST_BLOCKS or is_faint:
            continue
        first, stop = int(flat[0]), int(flat[-1]) + 1
        # The blocks before it that only just reach the ceiling belong to it.
        reaching = np.flatnonzero(ceiling >= (1 - _SAME_CEILING) * height)
        for earlier in reaching[(reaching < first) & ((first - reaching) * CREST_STEP <= _SAME_PASSAGE)][::-1]:
            first = int(earlier) if first - earlier <= 2 else first
        start, end = first * CREST_STEP, stop * CREST_STEP
        note = f"The sound is overloaded from {start:.2f} to {end:.2f} s: its peaks are cut flat, so it crackles."
        findings.append(Finding(kind="clipping", start=start, end=end, size=len(flat) * CREST_STEP, note=note))
    return findings
