from itertools import count

import pytest
from skimage import data

from judge.analysis.probe.filters import filling
from judge.media.pictures import crop, resize
from judge.media.writing import write_video
from tests.support.media import save_picture

SIZE = (480, 320)
ANGLES = [(0, 0, 1, 1), (0, 0.1, 0.65, 0.75), (0.35, 0.2, 1, 0.85), (0.2, 0.3, 0.8, 0.9)]


@pytest.fixture(scope="session")
def garage():
    """Four angles on one place."""
    whole = filling(data.stereo_motorcycle()[0], (741, 494))
    return [resize(crop(whole, angle), SIZE) for angle in ANGLES]


@pytest.fixture(scope="session")
def launch_pad():
    return [resize(crop(data.rocket(), angle), SIZE) for angle in ANGLES]


@pytest.fixture(scope="session")
def portrait():
    return data.astronaut()


@pytest.fixture
def picture(tmp_path):
    numbers = count()
    return lambda pixels: save_picture(tmp_path / f"{next(numbers)}.png", pixels)


@pytest.fixture
def video(tmp_path):
    """A clip that holds each picture for so many seconds."""
    numbers = count()

    def write(*parts, fps=8, **options):
        frames = [pixels for pixels, seconds in parts for _ in range(round(seconds * fps))]
        timed = ((n / fps, pixels) for n, pixels in enumerate(frames))
        return write_video(tmp_path / f"{next(numbers)}.mp4", timed, fps=fps, **options)

    return write
