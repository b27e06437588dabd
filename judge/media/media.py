"""One picture, video or sound file: what it is, and its frames by time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

import av
import numpy as np
from av.container import InputContainer
from av.video.stream import VideoStream
from numpy.typing import NDArray

from judge.errors import BadInput
from judge.media.bars import without_bars
from judge.media.container import open_container, origin
from judge.media.frames import Converter, Frame, StillFrame, VideoFrame
from judge.media.pictures import Pixels, displayed, open_picture
from judge.records.place import WHOLE, Box
from judge.threads import thread_count

_SAME_INSTANT = 1e-3
# Decoding this far forward is quicker than seeking to a keyframe and decoding from there.
_WORTH_A_SEEK = 4.0
_BAR_SAMPLES = 5


@dataclass(frozen=True, eq=False)
class Media:
    path: Path
    sha256: str
    kind: Literal["picture", "video", "sound"]
    width: int = 0
    height: int = 0
    duration: float = 0.0
    times: NDArray[np.float64] = field(default_factory=lambda: np.zeros(1), repr=False)
    """When each frame appears. A picture is one frame at 0."""
    has_audio: bool = False
    hdr: bool = False
    stream: int = 0
    may_have_bars: bool = True
    """False if the frame that opening decoded has none, which spares decoding it again."""
    is_counted: bool = False
    """AVI, and a file copied out of one, stores no presentation times: the nth frame out takes the nth time in."""

    @property
    def fps(self) -> float:
        """The mean rate, for describing the file. Times come from `times` and `Frame.time`."""
        span = float(self.times[-1] - self.times[0])
        return (len(self.times) - 1) / span if span else 0.0

    @cached_property
    def area(self) -> Box:
        """The part of the picture that is not black bars."""
        if not self.may_have_bars:
            return WHOLE
        samples = self._frames_at(np.linspace(0, self.times[-1], _BAR_SAMPLES).tolist(), WHOLE)
        return without_bars(frame.content(grey=True) for frame in samples)

    def frames(self, start: float = 0.0) -> Iterator[Frame]:
        """Every frame, from the one shown at `start`."""
        return self._frames(start, self.area)

    def frames_at(self, seconds: Iterable[float]) -> Iterator[Frame]:
        """The frame shown at each of those seconds. In rising order they cost one pass at most."""
        return self._frames_at(seconds, self.area)

    def frame_at(self, second: float = 0.0) -> Frame:
        return next(self.frames_at([second]))

    def shown_at(self, second: float) -> float:
        """When the frame that is on screen at that second appeared."""
        return float(self.times[max(0, int(np.searchsorted(self.times, second + _SAME_INSTANT)) - 1)])

    def _frames_at(self, seconds: Iterable[float], area: Box) -> Iterator[Frame]:
        current: Frame | None = None
        following: Iterator[Frame] = iter(())
        for wanted in map(self.shown_at, seconds):
            if current is None or not -_SAME_INSTANT <= wanted - current.time <= _WORTH_A_SEEK:
                following = self._frames(wanted, area)
                current = next(following)
            while current.time < wanted - _SAME_INSTANT and (later := next(following, None)):
                current = later
            yield current

    def _frames(self, start: float, area: Box) -> Iterator[Frame]:
        if self.kind == "picture":
            yield StillFrame(0.0, (self.width, self.height), area, _still(self))
            return
        wanted = self.shown_at(start)
        # A transport stream can seek past the target; then go back further, at worst to the beginning.
        for seek_to in (wanted, wanted - 10, 0.0):
            from_beginning = seek_to <= self.times[0]
            with open_container(self.path) as container:
                frames = self._decode(container, None if from_beginning else seek_to, wanted, area)
                current = next(frames, None)
                if current and (from_beginning or current.time <= wanted + _SAME_INSTANT):
                    while current.time < wanted - _SAME_INSTANT and (later := next(frames, None)):
                        current = later
                    yield current
                    yield from frames
                    return
        raise BadInput(f"{self.path.name} is damaged: no frame of it can be decoded.")

    def _decode(self, container: InputContainer, seek_to: float | None, wanted: float, area: Box) -> Iterator[Frame]:
        stream = next(stream for stream in container.streams.video if stream.index == self.stream)
        stream.codec_context.thread_type, stream.codec_context.thread_count = "AUTO", thread_count()
        zero, converter = origin(container), Converter()
        if seek_to is not None and stream.time_base:
            if "4:4:4" in (stream.codec_context.profile or ""):
                # Old x264 wrote these wrongly. The decoder allows for it once the first packet has named the version.
                stream.decode(next(container.demux(stream)))
            container.seek(round((seek_to + zero) / stream.time_base), stream=stream)
        counted = iter(self.times.tolist()) if self.is_counted else None
        if counted and seek_to is not None:
            container.seek(0)
        time = 0.0
        for decoded in _decoded(container, stream, -np.inf if counted else wanted + zero):
            if counted:
                time = next(counted, time)
            elif decoded.time is not None:
                time = decoded.time - zero
            else:
                time += 1 / (self.fps or 1)
            yield VideoFrame(max(0.0, time), (self.width, self.height), area, decoded, converter)


def _decoded(container: InputContainer, stream: VideoStream, wanted: float) -> Iterator[av.VideoFrame]:
    """Before the timestamp `wanted`, it leaves out the frames that no other is predicted from."""
    codec = stream.codec_context
    may_skip = codec.name == "h264" and "mov" in container.format.name  # Where every packet has its true time.
    for packet in container.demux(stream):
        if may_skip and packet.pts is not None and packet.time_base:
            codec.skip_frame = "NONREF" if packet.pts * packet.time_base < wanted - _SAME_INSTANT else "DEFAULT"
        yield from stream.decode(packet)


@lru_cache(maxsize=8)
def _still(media: Media) -> Pixels:
    image = open_picture(media.path)
    if image is None:
        raise BadInput(f"{media.path.name} changed while it was being judged.")
    with image:
        return displayed(image, media.path.name)
