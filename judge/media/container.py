"""Opens containers safely, on one clock for picture and sound."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from judge.errors import BadInput

# Without these, a playlist named .mp4 makes FFmpeg open the files that it lists.
_ONLY_SELF_CONTAINED = {
    "format_whitelist": "mov,matroska,avi,mpeg,mpegts,gif,apng,wav,mp3,flac,ogg,aac",
    "protocol_whitelist": "file",
}


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    try:
        container = av.open(str(path.absolute()), container_options=_ONLY_SELF_CONTAINED)
    except av.FFmpegError:
        with path.open("rb") as file:
            begins_as_mp4 = file.read(8).endswith(b"ftyp")
        cause = "is cut short or damaged: its index is missing" if begins_as_mp4 else "is not a picture, video or sound"
        raise BadInput(f"{path.name} {cause}.") from None
    try:
        with container:
            yield container
    except av.FFmpegError as error:
        raise BadInput(f"{path.name} is cut short or damaged: {error.strerror}.") from None


def picture_stream(container: InputContainer) -> VideoStream | None:
    """The first video stream that is not cover art."""
    return next((s for s in container.streams.video if not s.disposition & Disposition.attached_pic), None)


def origin(container: InputContainer) -> float:
    """The timestamp that is second 0. Sound and picture share it, or a sync error would be invented."""
    return (container.start_time or 0) / av.time_base
