"""Writes clips: planted defects, harmless twins and the examples."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from judge.media.pictures import Pixels
from judge.media.sound import Samples

_TICK = Fraction(1, 90_000)


def write_video(
    path: Path,
    frames: Iterable[tuple[float, Pixels]],
    sound: tuple[Samples, int] | None = None,
    *,
    fps: float = 25,
    crf: int = 20,
    preset: str = "veryfast",
    rotation: int = 0,
) -> Path:
    """H.264 from (second, RGB) pairs, and AAC from (samples, rate).

    `fps` gives the last frame its length. `rotation` is written as metadata: degrees anticlockwise on display.
    """
    timed = iter(frames)
    first = next(timed)
    height, width = (edge - edge % 2 for edge in first[1].shape[:2])
    with av.open(str(path), "w") as container:
        rate = Fraction(fps or 25).limit_denominator(1001)
        video = container.add_stream("libx264", rate, {"crf": str(crf), "preset": preset, "threads": "2"})
        assert isinstance(video, av.VideoStream)
        codec = video.codec_context
        codec.width, codec.height, codec.pix_fmt, codec.time_base = width, height, "yuv420p", _TICK
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        if rotation:
            video.set_display_rotation(rotation)
        if sound and sound[0].size:
            _write_sound(container, *sound)
        scaler = VideoReformatter()
        for second, pixels in chain([first], timed):
            rgb = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels[:height, :width]), "rgb24")
            frame = scaler.reformat(rgb, format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
            frame.pts, frame.time_base, frame.duration = round(second / _TICK), _TICK, round(1 / rate / _TICK)
            container.mux(video.encode(frame))
        container.mux(video.encode(None))
    return path


def _write_sound(container: av.container.OutputContainer, samples: Samples, rate: int) -> None:
    channels = np.ascontiguousarray(np.atleast_2d(samples)[:2], np.float32)
    layout = "mono" if len(channels) == 1 else "stereo"
    # The default coder can spin for ever on a pure tone after silence.
    audio = container.add_stream("aac", rate, {"aac_coder": "fast"}, layout=layout)
    frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
    frame.sample_rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
    container.mux([*audio.encode(frame), *audio.encode(None)])
