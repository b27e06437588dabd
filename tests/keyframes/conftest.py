import pytest

from tests.keyframes.films import Studio, shot


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    return Studio(tmp_path_factory.mktemp("keyframes"))


@pytest.fixture(scope="session")
def faithful(studio):
    """Three shots of a second, each opening on its keyframe."""
    return studio.item(shot(0), shot(1), shot(2))
