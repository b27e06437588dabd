"""Copies of stored media that any browser shows as the judge saw them: upright, in standard range, on its clock.

A copy has none of the file's metadata, in which generators sign their work.
"""

import os
from collections.abc import Callable
from pathlib import Path

import av
from PIL import Image

from judge.errors import BadInput
from judge.evidence.cache import Cache
from judge.hashing import digest
from judge.media.container import open_container, origin
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.sound import read_sound
from judge.media.writing import write_video
from judge.store.atomic import atomically
from judge.store.files import Files

THUMBNAIL, POSTER, FULL = 320, 960, 4096
"""Longest edges of stills."""

_VERSION = 1
_SOUND_RATE = 32_000
_LONG_SECONDS = 60  # Someone waits for the encoder, so anything longer gets a smaller copy.
_EDGE, _LONG_EDGE, _SMALL_EDGE = 1920, 1280, 640
_HDR_EDGE = 854  # Tone mapping costs 0.03 CPU-seconds a frame at this size, and 0.11 at 1280.
_PLAYS_ANYWHERE = {"h264", "aac", "mp3", "mp3float"}


class Copies:
    def __init__(self, files: Files, cache: Cache) -> None:
        self.files, self._cache = files, cache

    def media(self, sha256: str) -> Media:
        return open_media(self.files.path(sha256))

    def still(self, sha256: str, second: float = 0.0, edge: int = FULL) -> Path:
        """A JPEG of a picture, or of the frame shown at that second."""

        def write(path: Path) -> None:
            media = self.media(sha256)
            if media.kind == "sound":
                raise BadInput("That file is sound, without a picture.")
            pixels = media.frame_at(second).rgb(min(edge, max(media.width, media.height)))
            is_full = edge == FULL  # People rate this one, so it must add no blemish of its own.
            Image.fromarray(pixels).save(path, "JPEG", quality=96 if is_full else 82, subsampling=0 if is_full else 2)

        return self._kept(digest("still", _VERSION, sha256, round(second, 3), edge), write)

    def video(self, sha256: str, is_small: bool = False) -> Path:
        """H.264 in MP4. If the file holds that already, its frames are copied untouched."""

        def write(path: Path) -> None:
            media = self.media(sha256)
            if media.kind != "video":
                raise BadInput("That file is no video.")
            if is_small or not _rewrapped(media, path):
                _encode(media, path, is_small)

        return self._kept(digest("video", _VERSION, sha256, is_small), write)

    def _kept(self, key: str, write: Callable[[Path], None]) -> Path:
        place = self._cache.place(key)
        if not place.is_file():
            with self._cache.lock(key):
                if not place.is_file():
                    with atomically(place) as partial:
                        write(partial)
        os.utime(place)  # Pruning drops what was used longest ago.
        return place


def _rewrapped(media: Media, path: Path) -> bool:
    with open_container(media.path) as source:
        video = next(stream for stream in source.streams.video if stream.index == media.stream)
        streams = [video, *[audio for audio in source.streams.audio if audio.codec_context][:1]]
        is_plain = video.codec_context.pix_fmt in ("yuv420p", "yuvj420p") and not media.hdr
        is_common = {stream.codec_context.name for stream in streams if stream.codec_context} <= _PLAYS_ANYWHERE
        # Only MP4 and QuickTime give every packet the decoding time that an MP4 needs.
        if not (is_plain and is_common and "mov" in source.format.name):
            return False
        zero = origin(source)
        try:
            with av.open(str(path), "w", "mp4", container_options={"movflags": "+faststart"}) as copy:
                targets = {stream.index: copy.add_stream_from_template(stream) for stream in streams}
                for packet in source.demux(*streams):
                    if packet.dts is not None and packet.pts is not None and packet.time_base:
                        shift = round(zero / packet.time_base)
                        packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
                        packet.stream = targets[packet.stream_index]
                        copy.mux(packet)
        except av.FFmpegError:  # Such as timestamps that run backwards, which a decoder forgives.
            return False
    return True


def _encode(media: Media, path: Path, is_small: bool) -> None:
    edge = _SMALL_EDGE if is_small else _LONG_EDGE if media.duration > _LONG_SECONDS else _EDGE
    edge = min(edge, _HDR_EDGE) if media.hdr else edge
    # An even edge, since H.264 would drop an odd last row; and room for the two rows that it needs at least.
    edge = max(64, min(edge, max(media.width, media.height))) // 2 * 2
    frames = ((frame.time, frame.rgb(edge)) for frame in media.frames())
    sound = read_sound(media, _SOUND_RATE), _SOUND_RATE
    named = path.with_name(f"{path.name}.mp4")  # The writer takes the format from the name.
    try:
        write_video(named, frames, sound, fps=media.fps, crf=28 if is_small else 17).replace(path)
    finally:
        named.unlink(missing_ok=True)
