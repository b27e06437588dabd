"""The quick ways to a frame give what the slow ones do."""

import av
import numpy as np
import pytest

from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.support.media import moving_clip, moving_frames


def test_a_frame_that_is_sought_equals_the_one_that_is_played(tmp_path):
    media = open_media(moving_clip(tmp_path / "clip.mp4", seconds=1.5))
    with av.open(str(media.path)) as container:
        assert any(frame.pict_type == av.video.frame.PictureType.B for frame in container.decode(video=0))
    played = [frame.rgb() for frame in media.frames()]
    assert len(played) == 36
    for index, time in enumerate(media.times):
        assert np.array_equal(media.frame_at(time).rgb(), played[index])
    assert [frame.time for frame in media.frames(media.times[17])] == pytest.approx(media.times[17:])


@pytest.mark.parametrize(("size", "rotation"), [((1080, 1920), 0), ((1280, 720), 90), ((1278, 718), 0)])
def test_halving_a_large_frame_first_gives_the_same_picture(tmp_path, monkeypatch, size, rotation):
    path = write_video(tmp_path / "large.mp4", moving_frames(2 / 24, size=size), rotation=rotation, preset="ultrafast")

    def shrunk():
        frames = list(open_media(path).frames())  # They share one converter, and take turns at it.
        return [frame.rgb(side).astype(int) for side in (160, 640, 320) for frame in frames]

    halved = shrunk()
    monkeypatch.setattr("judge.media.frames._HALVABLE", ())
    for one, other in zip(halved, shrunk(), strict=True):
        assert np.abs(one - other).mean() < 4  # Chroma, of a texture far busier than any real one.
        assert np.abs((one - other).mean(axis=(0, 1))).max() < 2  # Rounding.
