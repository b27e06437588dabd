import av
import numpy as np
import pytest

from judge.media.frames import Converter, Frame, VideoFrame
from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.motion.footage import view


def assert_as_the_scaler_gives(frame):
    for size, grey in (((64, 64), False), ((96, 48), True)):
        quick, slow = frame.squeezed(size, grey=grey), Frame.squeezed(frame, size, grey=grey)
        assert quick.shape == slow.shape
        assert np.corrcoef(quick.ravel(), slow.ravel())[0, 1] > 0.95


@pytest.mark.parametrize("rotation", [0, 90, 180, -90])
def test_a_squeezed_frame_is_upright_and_cropped(tmp_path, rotation):
    frame = open_media(write_video(tmp_path / "clip.mp4", [(0, view()), (1, view())], rotation=rotation)).frame_at()
    frame.area = (0.1, 0.3, 0.7, 1.0)
    assert_as_the_scaler_gives(frame)


@pytest.mark.parametrize("layout", ["yuv420p", "yuvj420p", "yuv422p", "yuv444p"])
@pytest.mark.parametrize("space", ["ITU601", "ITU709"])
def test_a_squeezed_frame_keeps_its_colours(layout, space):
    pixels = np.full((90, 160, 3), (220, 90, 30), np.uint8)
    decoded = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(format=layout, dst_colorspace=space)
    frame = VideoFrame(0.0, (160, 90), (0, 0, 1, 1), decoded, Converter())
    assert frame.squeezed((8, 8))[4, 4].tolist() == pytest.approx((220, 90, 30), abs=3)
