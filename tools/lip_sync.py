import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.media import Media
from judge.records.place import Place, within
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VIDEO_STAGES

from .feeds.faces import SECONDS_APART, Faces
from .feeds.mouths import Mouths
from .networks.speech_encoder import speech_encoder
from .segments import segments
from .sound.synchrony import LEAST_SPEECH, Delay, Mouth, Voice
from .sound.track import NO_AUDIO, SOUND_FEEDS, Track, seconds_of, track_of

METHOD = "mouth_motion"
_OFF_SCREEN = re.compile(
    r"narrat|voice[- ]?over|off[- ]?screen|\b(v\.?o|o\.?s)\b|thinking|旁白|画外|内心|独白|心声|解说", re.IGNORECASE
)
# ITU-R BT.1359: viewers notice sound 45 ms early or 125 ms late. Early sound is not charged the whole difference, as
# the measurement itself can be 40 ms out.
_EARLY_WEIGHS_MORE = 45
_NOTICED_MS = 125
_LEAST_MUTE_SPEECH = 1.0  # Seconds.
_MOST_OF_THE_SPEECH = 0.8
_NEAR_ENOUGH = 0.05  # Of the picture's longer edge: on a phone, the mouth of a narrower face is under 3 mm across.
_PLAIN_FACE = 0.75  # The detector gives less to an ear, or to the back of a head.


@dataclass(frozen=True)
class _Measured:
    place: Place
    delay: Delay

    @property
    def offset_ms(self) -> int:
        return round(self.delay.seconds * 1000)


@tool(
    stages=VIDEO_STAGES,
    findings=("av_offset", "speech_without_lips"),
    feeds=(*SOUND_FEEDS, Faces, Mouths),
    networks=(speech_encoder,),
    reads=("dialogue", "characters"),
    uses=("shots",),
)
def lip_sync(bench: Bench) -> Result:
    """Measures how far the voice runs behind (positive) or ahead of the speaker's lips, for each shot and face.
    It abstains when no mouth clearly follows the voice."""
    nothing: dict[str, Any] = {"offset_ms": None, "confidence": 0.0, "method": METHOD, "faces": []}
    if not any(media.has_audio for media in bench.files):
        return Result.nothing_there(NO_AUDIO, **nothing)
    tracks = [track_of(bench, media) for media in bench.files]
    if not any(track.phrases for track in tracks):
        return Result.nothing_there("Nobody speaks.", **nothing)
    if not any(len(bench.feed(Faces, media)["time"]) for media in bench.files):
        return Result.nothing_there("No face is seen, so the voice is off screen.", **nothing)
    with_mouths = [file for file, media in enumerate(bench.files) if len(bench.feed(Mouths, media)["time"])]
    voices = {file: Voice(tracks[file], bench.load(speech_encoder)) for file in with_mouths if tracks[file].phrases}
    shots = [shot for shot in segments(bench) if shot.file in voices]
    measured = [face for shot in shots for face in _measure(bench, shot, voices[shot.file])]
    speakers = _speakers(measured)
    nothing["faces"] = [_described(face, face in speakers) for face in measured]
    if not speakers:
        return _without_a_speaker(bench, measured, tracks, nothing)
    main = max(speakers, key=lambda face: face.delay.strength)
    return Result(
        summary=f"The voice is {_in_words(main.offset_ms)} on the clearest of {len(speakers)} speaking face(s). "
        "Viewers notice from 45 ms early or 125 ms late; the measurement is good to about 40 ms.",
        values=nothing | {"offset_ms": main.offset_ms, "confidence": round(main.delay.confidence, 2)},
        findings=[finding for face in speakers if (finding := _offset(face)).size >= _NOTICED_MS],
    )


def _measure(bench: Bench, shot: Place, voice: Voice) -> list[_Measured]:
    media = bench.files[shot.file]
    mouths, faces = bench.feed(Mouths, media), bench.feed(Faces, media)
    in_shot = np.arange(*np.searchsorted(mouths["time"], (shot.start or 0, shot.end or media.duration)))
    measured = []
    for track in np.unique(mouths["track"][in_shot]):
        rows = in_shot[mouths["track"][in_shot] == track][1:]  # The first was compared with a frame before the cut.
        mouth = Mouth.of(mouths, rows)
        if len(rows) and (delay := voice.delay_after(mouth)):
            start, end = float(mouth.time[0]), float(mouth.time[-1])
            seen = np.flatnonzero(faces["track"] == track)
            x0, y0, x1, y1 = faces["box"][seen[np.abs(faces["time"][seen] - (start + end) / 2).argmin()]]
            box = within(media.area, (x0, y0, x1, y1))
            measured.append(_Measured(Place(file=shot.file, shot=shot.shot, start=start, end=end, box=box), delay))
    return measured


def _speakers(measured: list[_Measured]) -> list[_Measured]:
    """A shot has one delay: a weaker face that disagrees with its strongest is a listener that matched by chance."""
    sure = sorted((face for face in measured if face.delay.is_sure), key=lambda face: face.delay.strength)
    strongest = {face.place.shot: face for face in sure}
    return [face for face in measured if face is strongest.get(face.place.shot)] + [
        face for face in sure if face is not (best := strongest[face.place.shot]) and _agree(face, best)
    ]


def _agree(face: _Measured, best: _Measured) -> bool:
    return abs(face.offset_ms - best.offset_ms) <= 80 or face.delay.confidence >= 0.75


def _without_a_speaker(bench: Bench, faces: list[_Measured], tracks: list[Track], values: dict[str, Any]) -> Result:
    lines, cast = bench.context.dialogue, {character.name for character in bench.context.characters}
    on_screen = [line for line in lines if not _OFF_SCREEN.search(f"{line.speaker} {_directions(line.line)}")]
    if lines and not on_screen:
        return Result.nothing_there("The lines are spoken off screen.", **values)
    if not any(_shows_lips(bench, media, track) for media, track in zip(bench.files, tracks, strict=True)):
        return Result.nothing_there("While somebody speaks, every face is far off, turned away or gone.", **values)
    if not faces:
        return Result.not_sure(
            "The faces have too few pixels, or too short a time on screen, to be measured.", **values
        )
    if not all(face.delay.is_still for face in faces):
        return Result.not_sure("No mouth follows the voice clearly enough to measure a delay.", **values)
    phrases = tracks[0].phrases
    watched = [
        face
        for face in faces
        if seconds_of(tracks[0].phrases_within(face.place.start or 0, face.place.end or 0))
        >= max(_LEAST_MUTE_SPEECH, _MOST_OF_THE_SPEECH * seconds_of(phrases))
    ]
    # Only with the whole cast in view is the speaker certainly among the faces.
    if bench.stage != "shot" or len(watched) < len(cast) or not any(line.speaker in cast for line in on_screen):
        return Result.not_sure("The faces keep their mouths still, but the speaker may be off screen.", **values)
    start, end = phrases[0][0], phrases[-1][1]
    note = f"A character's line is heard from {start:.2f} to {end:.2f} s, but nobody's lips move."
    box = watched[0].place.box if len(watched) == 1 else None
    finding = Finding(kind="speech_without_lips", start=start, end=end, box=box, size=seconds_of(phrases), note=note)
    gap = Gap(cause="No lips move.", absent=True, kind="av_offset")
    return Result(summary=note, values=values, findings=[finding], gaps=[gap])


def _shows_lips(bench: Bench, media: Media, track: Track) -> bool:
    """Whether a viewer could follow any mouth during the speech."""
    faces = bench.feed(Faces, media)
    if not len(faces["time"]):
        return False
    sides = np.subtract(media.area[2:], media.area[:2]) * (media.width, media.height)
    width = (faces["box"][:, 2] - faces["box"][:, 0]) * sides[0] / sides.max()
    times = np.unique(faces["time"][(width >= _NEAR_ENOUGH) & (faces["confidence"] >= _PLAIN_FACE)])
    return sum(bool(track.phrases_within(time, time + SECONDS_APART)) for time in times) * SECONDS_APART >= LEAST_SPEECH


def _directions(line: str) -> str:
    return " ".join(re.findall(r"[(（\[【]([^)）\]】]{1,40})", line))


def _offset(face: _Measured) -> Finding:
    size = face.offset_ms if face.offset_ms >= 0 else _EARLY_WEIGHS_MORE - face.offset_ms
    note = f"In {face.place.when()}, the voice is {_in_words(face.offset_ms)} against the lips."
    return Finding(**dict(face.place), kind="av_offset", size=size, note=note)


def _in_words(offset_ms: int) -> str:
    return f"{abs(offset_ms)} ms {'late' if offset_ms >= 0 else 'early'}"


def _described(face: _Measured, speaks: bool) -> dict[str, Any]:
    return face.place.model_dump() | {
        "offset_ms": face.offset_ms if speaks else None,
        "confidence": round(face.delay.confidence, 2),
        "correlation": round(face.delay.correlation, 2),
        "mouth": "speaking" if speaks else "still" if face.delay.is_still else "unclear",
    }
