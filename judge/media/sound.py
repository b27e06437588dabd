"""Sound on the picture's clock."""

from collections.abc import Iterator

import av
import numpy as np
from av.audio.stream import AudioStream
from numpy.typing import NDArray

from judge.media.container import open_container, origin
from judge.media.media import Media

Samples = NDArray[np.float32]

SPEECH_RATE = 16_000
# Timestamps are rounded by up to a few milliseconds; a larger gap is really there.
_GAP_SECONDS = 0.03
_BROKEN_PACKETS = 2  # Cutting a file without encoding it again can leave half a packet at each end.


def sound_blocks(media: Media, rate: int | None = None, *, mono: bool = False) -> Iterator[tuple[Samples, int]]:
    """Blocks of channels x samples with their rate, without a gap from second 0: late sound is padded."""
    if not media.has_audio:
        return
    with open_container(media.path) as container:
        stream = next(audio for audio in container.streams.audio if audio.codec_context)
        rate, zero, written = rate or stream.codec_context.sample_rate, origin(container), 0
        resampler = av.AudioResampler("fltp", None, rate)
        for frame in _resampled(_decoded(container.demux(stream)), resampler):
            block = np.asarray(frame.to_ndarray(), np.float32)
            block = block.mean(axis=0, keepdims=True) if mono else block
            late = 0 if frame.time is None else round((frame.time - zero) * rate) - written
            if abs(late) > (_GAP_SECONDS * rate if written else 0):
                if (written + late) / rate > media.duration + 60:
                    return
                block = np.pad(block, ((0, 0), (late, 0))) if late > 0 else block[:, -late:]
            written += block.shape[1]
            if block.size:
                yield block, rate


def read_sound(media: Media, rate: int = SPEECH_RATE) -> Samples:
    """All of it in mono; empty if there is none."""
    return np.concatenate([np.zeros(0, np.float32), *(block[0] for block, _ in sound_blocks(media, rate, mono=True))])


def _decoded(packets: Iterator[av.Packet[AudioStream]]) -> Iterator[av.AudioFrame]:
    broken = 0
    for packet in packets:
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            if (broken := broken + 1) > _BROKEN_PACKETS:
                raise


def _resampled(frames: Iterator[av.AudioFrame], resampler: av.AudioResampler) -> Iterator[av.AudioFrame]:
    for frame in frames:
        yield from resampler.resample(frame)
    yield from resampler.resample(None)
