import math
from statistics import fmean
from typing import Any

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.sound import SPEECH_RATE
from judge.records.place import Place
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .feeds.sound import STEP
from .networks.speech import RATED_SAMPLES, speech_rater
from .segments import segments
from .sound.clipping import find_clipping
from .sound.dropouts import find_dropouts
from .sound.joins import find_steps, joins
from .sound.loudness import find_jumps, integrated_loudness
from .sound.track import NO_AUDIO, SOUND_FEEDS, Span, Track, seconds_of, track_of

_AT_CUTS = ("level_step", "ambience_step")
_LEAST_RATED_SPEECH = 0.8  # Seconds.
_SAME_EVENT = 0.5  # Seconds. A jump this near a cut, a hole or an overload is charged as that.
_CLEAR_SPEECH = 3.0  # DNSMOS's signal score; the tuning clips' plain speech had 3.3 to 3.7.


@tool(
    stages=VIDEO_STAGES,
    findings=("clipping", "dropout", "loudness_jump", "silence", "unclear_speech", *_AT_CUTS),
    feeds=SOUND_FEEDS,
    networks=(speech_rater,),
    reads=("audio", "dialogue", "storyboard"),
    uses=("shots",),
)
def audio_quality(bench: Bench) -> Result:
    """Measures loudness and the clarity of speech, and finds clipping, dropouts, jumps in volume, missing sound, and
    steps in level or ambience at an episode's cuts. It cannot tell what a sound is."""
    tracks = [track_of(bench, media) for media in bench.files]
    findings = _silences(bench, tracks)
    if all(track.is_silent for track in tracks):
        cause = "The audio track is silent." if any(media.has_audio for media in bench.files) else NO_AUDIO
        result = Result.nothing_there(cause)
        result.findings = findings
        return result
    files, ratings = [], []
    for file, track in enumerate(tracks):
        rated = _rated(bench, track)
        damage = [*find_dropouts(track), *find_clipping(track)]
        jumps = [jump for jump in find_jumps(track) if not any(jump.touches(other, _SAME_EVENT) for other in damage)]
        found = [*damage, *jumps, *_unclear(rated)]
        findings += [finding.model_copy(update={"file": file}) for finding in found]
        ratings += [scores for _, scores in rated]
        files.append(_described(track, [scores for _, scores in rated]))
    cuts = joins(segments(bench), bench.storyboard) if bench.stage == "episode" else []
    findings += [finding for cut in cuts for finding in find_steps(tracks, *cut)]
    starts = [after for _, after, _ in cuts]
    findings = [f for f in findings if f.kind != "loudness_jump" or not _at_a_cut(f, starts)]
    gaps = [] if cuts else [Gap(cause="There is no cut.", absent=True, kind=kind) for kind in _AT_CUTS]
    if not ratings:
        gaps.append(Gap(cause="There is too little speech to rate.", absent=True, kind="unclear_speech"))
    heard = [file["loudness_lufs"] for file in files if file["loudness_lufs"] is not None]
    values = {"loudness_lufs": round(fmean(heard), 1) if heard else None, "dnsmos": _mean(ratings), "files": files}
    return Result(summary=_summary(values, findings), values=values, findings=findings, gaps=gaps)


def _silences(bench: Bench, tracks: list[Track]) -> list[Finding]:
    """The size is 3 if sound was asked for, 2 if the other files have some, and else 1."""
    asked = bool(bench.context.audio or bench.context.dialogue)
    others = not all(track.is_silent for track in tracks)
    why = ", though sound was asked for" if asked else ", though the others have sound" if others else ""
    return [
        Finding(
            kind="silence",
            file=file,
            start=0,
            end=track.duration,
            size=2 if others else 3 if asked else 1,
            note=f"{f'File {file}' if len(tracks) > 1 else 'The video'} is silent throughout{why}.",
        )
        for file, (track, media) in enumerate(zip(tracks, bench.files, strict=True))
        if track.is_silent and (media.has_audio or others or bench.context.audio)
    ]


def _rated(bench: Bench, track: Track) -> list[tuple[Span, dict[str, float]]]:
    """DNSMOS of the phrases alone, nine seconds at a time: on music or ambience it gives the lowest score."""
    spoken = np.flatnonzero(~track.background)
    if seconds_of(track.phrases) < _LEAST_RATED_SPEECH:
        return []
    rated = []
    for part in np.array_split(spoken, math.ceil(len(spoken) * STEP * SPEECH_RATE / RATED_SAMPLES)):
        unbroken = np.split(part, np.flatnonzero(np.diff(part) > 1) + 1)
        spans = [(float(steps[0] * STEP), float((steps[-1] + 1) * STEP)) for steps in unbroken]
        rated.append(((spans[0][0], spans[-1][1]), bench.load(speech_rater).rate(track.samples(*spans))))
    return rated


def _unclear(rated: list[tuple[Span, dict[str, float]]]) -> list[Finding]:
    return [
        Finding(
            kind="unclear_speech",
            start=start,
            end=end,
            size=_CLEAR_SPEECH - scores["signal"],
            note=f"The voice is distorted or covered by other sound from {start:.1f} to {end:.1f} s "
            f"(DNSMOS {scores['signal']:.1f}; clear speech has about 3.5).",
        )
        for (start, end), scores in rated
        if scores["signal"] < _CLEAR_SPEECH
    ]


def _at_a_cut(finding: Finding, shots: list[Place]) -> bool:
    return any(finding.touches(Place(file=shot.file, start=shot.start), _SAME_EVENT) for shot in shots)


def _mean(ratings: list[dict[str, float]]) -> dict[str, float] | None:
    return {name: round(fmean(scores[name] for scores in ratings), 2) for name in ratings[0]} if ratings else None


def _described(track: Track, ratings: list[dict[str, float]]) -> dict[str, Any]:
    loudness = integrated_loudness(track)
    return {
        "loudness_lufs": None if loudness is None else round(loudness, 1),
        "speech_seconds": round(seconds_of(track.phrases), 2),
        "dnsmos": _mean(ratings),
    }


def _summary(values: dict[str, Any], findings: list[Finding]) -> str:
    parts = []
    if values["loudness_lufs"] is not None:
        parts.append(f"Loudness {values['loudness_lufs']:.0f} LUFS (web video is mostly -14 to -30).")
    if scores := values["dnsmos"]:
        parts.append(
            f"Speech: DNSMOS {scores['signal']:.1f} for the voice and {scores['background']:.1f} for quiet behind it "
            "(1 to 5, higher is cleaner; a clear voice has about 3.5, and music lowers both)."
        )
    kinds = ", ".join(dict.fromkeys(finding.kind.replace("_", " ") for finding in findings))
    return " ".join([*parts, f"Found: {kinds}." if kinds else "No clipping, dropout or jump in volume."])
