"""Finds out what a file is, and refuses one that is empty, cut short, too large or no media."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream

from judge import limits
from judge.errors import BadInput
from judge.hashing import file_digest
from judge.items.documents import check_file
from judge.media.bars import rules_out_bars
from judge.media.container import open_container, origin, picture_stream
from judge.media.frames import Converter
from judge.media.hdr import HDR_TRANSFERS
from judge.media.media import Media
from judge.media.pictures import displayed, open_picture

# Streams of a whole file end within a frame or an audio packet of the declared length.
_MISSING_SECONDS = 0.5
_GIF_TRAILER = b";"


def open_media(path: Path) -> Media:
    check_file(path, limits.MEDIA_BYTES)
    stat = path.stat()
    return _open(path.absolute(), (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


@lru_cache(maxsize=256)
def _open(path: Path, _version: tuple[int, ...]) -> Media:
    if image := open_picture(path):
        with image:
            if image.format == "GIF" and not path.read_bytes().rstrip(b"\0").endswith(_GIF_TRAILER):
                raise BadInput(f"{path.name} is cut short: the GIF has no end.")
            is_animated = image.format != "MPO" and image.format != "HEIF" and getattr(image, "is_animated", False)
            if is_animated and image.format not in ("GIF", "PNG"):
                raise BadInput(f"{path.name} is a {image.format} of several frames. Save it as MP4 or GIF.")
            if not is_animated:
                height, width = displayed(image, path.name).shape[:2]
                return Media(path, file_digest(path), "picture", width, height)
    with open_container(path) as container:
        declared = (container.duration or 0) / 1e6
        limits.refuse_over(limits.VIDEO_SECONDS, declared, "seconds", path.name)
        if stream := picture_stream(container):
            return _video(path, container, stream, declared)
        if container.streams.audio:
            return Media(path, file_digest(path), "sound", duration=declared, has_audio=True)
    raise BadInput(f"{path.name} holds neither picture nor sound.")


def _video(path: Path, container: InputContainer, stream: VideoStream, declared: float) -> Media:
    if stream.codec_context is None:
        raise BadInput(f"{path.name} uses a video codec that cannot be decoded. Save it as H.264.")
    codec = stream.codec_context
    limits.refuse_over(limits.VIDEO_PIXELS, codec.width * codec.height, "pixels a frame", path.name)
    times, duration = _timeline(path, container, stream, declared)
    with open_container(path) as again:
        same = again.streams.video[container.streams.video.index(stream)]
        same.codec_context.thread_count = 1
        first = next(again.decode(same), None)
    if first is None or not times:
        raise BadInput(f"{path.name} is cut short or damaged: it has no frame.")
    width, height = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
    limits.refuse_over(limits.VIDEO_PIXELS, width * height, "pixels a frame", path.name)
    if round(first.rotation / 90) % 2:
        width, height = height, width
    may_reorder = bool(codec.has_b_frames) and codec.name in ("h264", "hevc", "mpeg4")
    return Media(
        path,
        file_digest(path),
        "video",
        max(1, width),
        height,
        duration,
        np.sort(np.array(times)),
        has_audio=any(audio.codec_context for audio in container.streams.audio),
        hdr=first.color_trc in HDR_TRANSFERS,
        stream=stream.index,
        may_have_bars=not rules_out_bars(Converter().convert(first, (max(1, width), max(1, height)), grey=True)),
        is_counted=container.format.name == "avi" or (may_reorder and times == sorted(times)),
    )


def _timeline(path: Path, container: InputContainer, video: VideoStream, declared: float) -> tuple[list[float], float]:
    """Frame times and the picture's end, from the packets alone: headers lie, and decoding is dear."""
    zero, times = origin(container), list[float]()
    picture_end = any_end = time = 0.0
    step = 1 / float(video.guessed_rate or 25)
    is_indexed = "mov" in container.format.name
    packets = 0
    for packet in container.demux():
        if not packet.size or packet.time_base is None:
            continue
        if packet.is_corrupt and is_indexed:
            raise BadInput(f"{path.name} is cut short: it breaks off at {any_end:.1f} s of {declared:.1f} s.")
        is_picture = packet.stream_index == video.index
        packets += is_picture
        stamp = packet.dts if packet.pts is None else packet.pts
        start = time + step if stamp is None else float(stamp * packet.time_base) - zero
        end = start + (float((packet.duration or 0) * packet.time_base) or step * is_picture)
        any_end = max(any_end, end)
        if is_picture and not packet.is_discard:
            time = max(0.0, start)
            times.append(time)
            picture_end = max(picture_end, end)
            limits.refuse_over(limits.VIDEO_FRAMES, len(times), "frames", path.name)
    # Matroska counts its length from timestamp 0, other containers from their first packet.
    expected = declared - (zero if "matroska" in container.format.name else 0)
    if any_end < expected - _MISSING_SECONDS or (is_indexed and packets < len(video.index_entries)):
        raise BadInput(f"{path.name} is cut short: it ends at {any_end:.1f} s of {declared:.1f} s.")
    limits.refuse_over(limits.VIDEO_SECONDS, picture_end, "seconds", path.name)
    return times, picture_end
