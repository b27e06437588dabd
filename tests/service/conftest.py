import pytest

from judge import Judge
from tests.support.batches import RUBRICS, Scripted, write_board
from tests.support.service import serving


@pytest.fixture
def scripted(tmp_path):
    """A judge of its own, whose model the test can hold up."""
    return Judge(model=Scripted(tmp_path), home=tmp_path / "home", rubrics=RUBRICS)


@pytest.fixture(scope="module")
def http(judge):
    with serving(judge) as client:
        yield client


@pytest.fixture
def boards(tmp_path):
    return [write_board(tmp_path / f"i{number}.csv", f"Lin opens door {number}.") for number in range(12)]
