"""Clipping, also after a codec has rippled the flat tops or the volume has been turned down.

Samples that would have passed the ceiling pile up just under it, far more thickly than on the shoulder below.
"""

import numpy as np

from judge.records.result import Finding

from ..feeds.sound import CREST_STEP
from ..motion.runs import runs
from .track import Track

_FULL_SCALE = 0.85
_FAINTEST_CEILING = 0.03
_LEAST_PILE = 0.055  # Gaussian sound has 0.036 of its samples within a tenth of the ceiling.
# The pile, over the shoulder. For clipped Gaussian sound it is about 0.55 + 5.5 x pile; a pure tone, with a pile of
# 0.29, has 1.3. Below full scale more is asked, as a low, steady voice can be flat-topped by nature.
_STEEPNESS, _STEEPNESS_BELOW_FULL_SCALE, _STEEPNESS_BY_PILE = 0.55, 1.1, 4.5
_SAME_CEILING = 0.08
_NEAR_THE_LOUDEST, _AROUND = 0.85, 0.5
_SAME_PASSAGE = 0.5  # Seconds between clipped syllables.
_LEAST_BLOCKS, _LEAST_BLOCKS_BELOW_FULL_SCALE = 2, 3


def find_clipping(track: Track) -> list[Finding]:
    """The size is the seconds of sound that are flattened."""
    from scipy.ndimage import maximum_filter1d

    crest = track.levels["crest"][: round(track.duration / CREST_STEP)]
    if not len(crest):
        return []
    ceiling, pile, shoulder = crest.T
    steepness = np.where(ceiling >= _FULL_SCALE, _STEEPNESS, _STEEPNESS_BELOW_FULL_SCALE) + _STEEPNESS_BY_PILE * pile
    highest = maximum_filter1d(ceiling, 2 * round(_AROUND / CREST_STEP) + 1)
    piled = (pile >= _LEAST_PILE) & (pile > steepness * shoulder)
    blocks = np.flatnonzero(piled & (ceiling >= np.maximum(_FAINTEST_CEILING, _NEAR_THE_LOUDEST * highest)))
    findings = []
    for passage in np.split(blocks, np.flatnonzero(np.diff(blocks) * CREST_STEP > _SAME_PASSAGE) + 1):
        height = float(np.median(ceiling[passage])) if len(passage) else 0.0
        flat = passage[np.abs(ceiling[passage] - height) <= _SAME_CEILING * height]
        if len(flat) < (_LEAST_BLOCKS if height >= _FULL_SCALE else _LEAST_BLOCKS_BELOW_FULL_SCALE):
            continue
        first, stop = int(flat[0]), int(flat[-1]) + 1
        # The syllables around it that only just reach the ceiling belong to it.
        touching = runs(ceiling >= (1 - _SAME_CEILING) * height) if height >= _FULL_SCALE else []
        first = min([first] + [a for a, b in touching if a < first <= b])
        start, end = first * CREST_STEP, stop * CREST_STEP
        note = f"The sound is overloaded from {start:.2f} to {end:.2f} s: its peaks are cut flat, so it crackles."
        findings.append(Finding(kind="clipping", start=start, end=end, size=len(flat) * CREST_STEP, note=note))
    return findings
