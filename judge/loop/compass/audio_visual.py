"""Audio-visual similarity and JavisScore, equations 9 and 10, over any pair of encoders that share a space."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import islice
from pkgutil import resolve_name
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from judge.errors import Unavailable
from judge.media.media import Media
from judge.media.pictures import Pixels
from judge.media.sound import Samples, read_sound
from judge.records.keyframes import QualityScore

Floats = NDArray[np.float64]

NO_SOUND = QualityScore(status="not_applicable", reason="The video has no sound.")
_METRICS = ("audio_visual_similarity", "javis_score")
_LEAST_ALIGNED = 0.4  # The paper's.
# The paper gives none of these three. ImageBind hears two seconds at a time.
_WINDOW_SECONDS, _STEP_SECONDS, _FRAMES_A_SECOND = 2.0, 0.5, 5
_SIDE, _BATCH = 640, 16


class Encoders(Protocol):
    """What the setting `av_encoders` makes. Both methods give one vector for each input, in one space."""

    sample_rate: int

    def pictures(self, frames: Sequence[Pixels]) -> ArrayLike:
        """Of RGB arrays."""

    def sounds(self, clips: Sequence[Samples]) -> ArrayLike:
        """Of mono clips at `sample_rate`: each window of two seconds and, by itself, the whole track."""


def unit_rows(vectors: ArrayLike) -> Floats:
    rows = np.asarray(vectors, np.float64)
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        raise ValueError("an encoder gave a vector without a direction")
    return np.asarray(rows / lengths)


def normalised_cosine(one: ArrayLike, other: ArrayLike) -> Floats:
    return np.asarray(np.clip((unit_rows(one) @ unit_rows(other) + 1) / 2, 0, 1))


def global_similarity(frames: ArrayLike, sound: ArrayLike) -> float:
    return float(normalised_cosine(unit_rows(frames).mean(axis=0), sound))


def javis_score(windows: Sequence[tuple[ArrayLike, ArrayLike]]) -> float:
    """Each window is its frames' vectors and its sound's."""
    ranked = [np.sort(normalised_cosine(frames, sound)) for frames, sound in windows]
    return float(np.mean([scores[: max(1, round(_LEAST_ALIGNED * len(scores)))].mean() for scores in ranked]))


def audio_visual(media: Media, named: str | None) -> dict[str, QualityScore]:
    try:
        scores = _measure(media, _encoders(named)) if media.has_audio else None
    except Unavailable as error:
        return dict.fromkeys(_METRICS, QualityScore(status="unavailable", reason=str(error)))
    except Exception as error:  # noqa: BLE001 - a plug-in's failure must not lose the rest of the report
        reason = f"The encoders failed: {type(error).__name__}: {error}"
        return dict.fromkeys(_METRICS, QualityScore(status="error", reason=reason))
    if scores is None:
        return dict.fromkeys(_METRICS, NO_SOUND)
    return {name: QualityScore(score=score) for name, score in zip(_METRICS, scores, strict=True)}


@cache
def _encoders(named: str | None) -> Encoders:
    if not named:
        raise Unavailable("No audio-visual encoders are set. Name a pair, such as ImageBind's, in JUDGE_AV_ENCODERS.")
    try:
        make = resolve_name(named)
    except (ImportError, AttributeError, ValueError) as error:
        raise Unavailable(f"The audio-visual encoders {named} cannot be imported: {error}") from None
    encoders: Encoders = make()
    return encoders


def _measure(media: Media, encoders: Encoders) -> tuple[float, float] | None:
    rate = encoders.sample_rate
    sound = read_sound(media, rate)
    if not sound.any():
        return None
    length = round(media.duration * rate)
    sound = np.pad(sound[:length], (0, max(0, length - len(sound))))
    times = np.arange(0, media.duration, 1 / _FRAMES_A_SECOND)
    pictures = (frame.content(_SIDE) for frame in media.frames_at(times.tolist()))
    seen = np.concatenate(
        [unit_rows(encoders.pictures(some)) for some in iter(lambda: [*islice(pictures, _BATCH)], [])]
    )
    last = max(0.0, media.duration - _WINDOW_SECONDS)
    windows = []
    for start in np.linspace(0, last, math.ceil(last / _STEP_SECONDS) + 1):
        heard = encoders.sounds([sound[round(start * rate) : round((start + _WINDOW_SECONDS) * rate)]])
        first, stop = np.searchsorted(times, (start - 1e-6, start + _WINDOW_SECONDS - 1e-6))
        windows.append((seen[first:stop], unit_rows(heard)[0]))
    return global_similarity(seen, unit_rows(encoders.sounds([sound]))[0]), javis_score(windows)
