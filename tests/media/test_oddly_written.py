"""Files that players show rightly, though other tools wrote them oddly."""

import re

import av
import numpy as np
import pytest

from judge.errors import BadInput
from judge.media.opening import open_media
from judge.media.sound import read_sound
from tests.support.media import moving_clip, moving_frames, tone


def remuxed(source, path, change):
    """`change` gets each packet and its number in its stream."""
    with av.open(str(source)) as old, av.open(str(path), "w") as new:
        streams = [(new.add_stream_from_template(stream), []) for stream in old.streams]
        for packet in (packet for packet in old.demux() if packet.size):
            stream, earlier = streams[packet.stream_index]
            change(packet, len(earlier))
            earlier.append(packet)
            packet.stream = stream
            new.mux(packet)
    return open_media(path)


def test_reordered_frames_without_presentation_times_come_in_order(tmp_path):
    def lose_times(packet, number):
        packet.pts = packet.dts = round(number / 24 / packet.time_base)

    source = open_media(moving_clip(tmp_path / "clip.mp4", seconds=1))
    media = remuxed(source.path, tmp_path / "copy.mp4", lose_times)
    assert [frame.time for frame in media.frames()] == pytest.approx(source.times, abs=1e-3)
    assert np.array_equal(media.frame_at(0.6).rgb(), source.frame_at(0.6).rgb())


def test_a_seek_keeps_what_the_first_packet_says_of_the_encoder(tmp_path, monkeypatch):
    """The stream only claims to be old x264's, so it decodes to rubbish: on one thread, always the same rubbish."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    with av.open(str(path := tmp_path / "full_chroma.mp4"), "w") as container:
        stream = container.add_stream("libx264", 24, {"g": "6"}, width=320, height=180, pix_fmt="yuv444p")
        for _, pixels in moving_frames(0.5):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        container.mux(stream.encode(None))
    path.write_bytes(re.sub(rb"x264 - core \d{3}", b"x264 - core 142", path.read_bytes()))
    media = open_media(path)
    played = [frame.rgb() for frame in media.frames()]
    assert np.array_equal(media.frame_at(media.times[6]).rgb(), played[6])


def test_a_broken_first_packet_of_sound_is_passed_over_but_not_many(tmp_path):
    def broken(count):
        def ruin(packet, number):
            if packet.stream.type == "audio" and number < count:
                packet.update(b"\x21" * packet.size)

        return remuxed(source, tmp_path / f"{count}.mp4", ruin)

    source = moving_clip(tmp_path / "clip.mp4", seconds=1, sound=tone(1))
    whole, heard = read_sound(open_media(source)), read_sound(broken(1))
    assert heard[4000:15000] == pytest.approx(whole[4000:15000], abs=0.02)
    with pytest.raises(BadInput, match="damaged"):
        read_sound(broken(8))
