"""Video and sound sent as they are, for models that take them. They are re-encoded, so no metadata goes along."""

import io
import logging
import threading
import wave
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from judge.media.media import Media
from judge.media.sound import SPEECH_RATE, read_sound
from judge.media.writing import write_video
from judge.models.hosted.messages import Part, text
from judge.models.hosted.route import Route
from judge.models.prompts import render
from judge.store.files import Files

log = logging.getLogger(__name__)

# A request must stay under 20 MB; base64 adds a third, and the frames need room too.
_MOST_BYTES = 10_000_000
_MOST_SECONDS = {"video": 120, "audio": _MOST_BYTES / (2 * SPEECH_RATE)}
_VIDEO_EDGE = 640

_encoding = threading.Lock()


def native_parts(media: list[Media], wanted: list[str], route: Route, files: Files) -> tuple[list[Part], bool]:
    """The parts to send, and whether the model hears the artefact through them."""
    kinds = [kind for kind in wanted if kind in route.takes]
    if not kinds or not media or media[0].kind != "video":
        return [], False
    video = _parts("video", media, files) if "video" in kinds else []
    if video and route.is_gemini:
        return video, True
    room = _MOST_BYTES - _bytes(video, files)
    sound = _parts("audio", media, files, room) if "audio" in kinds else []
    return video + sound, bool(sound)


def _parts(kind: str, media: list[Media], files: Files, room: int = _MOST_BYTES) -> list[Part]:
    """All of the artefact or none of it: a part would pass for the whole."""
    parts: list[Part] = []
    fits = sum(one.duration for one in media) <= _MOST_SECONDS[kind]
    for file, one in enumerate(media if fits else ()):
        if kind == "video" or one.has_audio:
            with _encoding:
                encoded = {"type": kind, "sha256": _stored(kind, one, files), "seconds": one.duration}
            parts += [text(render("hosted/native", kind=kind, file=file)), encoded]
    if not fits or _bytes(parts, files) > room:
        log.warning("The %s is too long to send; the model gets frames and measurements only.", kind)
        return []
    return parts


def _bytes(parts: list[Part], files: Files) -> int:
    return sum(files.path(part["sha256"]).stat().st_size for part in parts if "sha256" in part)


@lru_cache(maxsize=512)
def _stored(kind: str, media: Media, files: Files) -> str:
    sound = read_sound(media)
    if kind == "audio":
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, SPEECH_RATE, 0, "NONE", ""))
            file.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())
        return files.add_bytes(buffer.getvalue())
    frames = ((frame.time, frame.rgb(min(_VIDEO_EDGE, max(frame.size)))) for frame in media.frames())
    with TemporaryDirectory(prefix="judge-") as folder:
        path = write_video(Path(folder, "clip.mp4"), frames, (sound, SPEECH_RATE), fps=media.fps, crf=26)
        return files.add_bytes(path.read_bytes())
