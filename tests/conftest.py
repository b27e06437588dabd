import os
from pathlib import Path

import pytest

from judge import Judge
from tests.support.media import moving_clip
from tests.support.models import RulesOnly

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session", autouse=True)
def _own_settings(tmp_path_factory):
    """No test sees the developer's settings or data."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("JUDGE_")]:
            patch.delenv(name)
        patch.setenv("JUDGE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("JUDGE_MODELS_DIR", str(ROOT / ".models"))
        yield


@pytest.fixture(scope="session")
def judge(_own_settings):
    """The real tools and rubrics, without a model. Its cache is shared by the whole run."""
    return Judge(model=RulesOnly())


@pytest.fixture(scope="session")
def embedded_judge(_own_settings):
    return Judge()


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """Two seconds of even motion, without sound."""
    return moving_clip(tmp_path_factory.mktemp("clip") / "clip.mp4")
