from pathlib import Path

import numpy as np
import pytest

from judge.media.opening import open_media
from judge.media.sound import read_sound
from tests.support.media import moving_clip

RATE = 16_000


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def _narration(examples):
    return read_sound(open_media(examples / "clean.mp4"), RATE)[: 5 * RATE]


@pytest.fixture
def speech(_narration):
    """Five seconds at 16 kHz over traffic: "The last bus is gone, [1.7 to 2.2 s] but the noodle shop stays open…"."""
    return _narration.copy()


@pytest.fixture
def music():
    """Plucked notes with overtones."""
    time = np.arange(RATE // 2) / RATE
    notes = [sum(np.sin(2 * np.pi * k * hertz * time) / k for k in range(1, 6)) for hertz in (262, 330, 392, 523) * 2]
    return np.concatenate([0.2 * note * np.exp(-4 * time) for note in notes]).astype(np.float32)


@pytest.fixture
def with_sound(tmp_path_factory):
    def write(samples):
        path = tmp_path_factory.mktemp("sound") / "clip.mp4"
        return moving_clip(path, np.shape(samples)[-1] / RATE, 5, (96, 64), sound=(samples, RATE))

    return write
