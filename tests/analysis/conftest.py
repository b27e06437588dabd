import pytest

from judge.rubric.catalogue import Catalogue


@pytest.fixture(scope="session")
def catalogue():
    return Catalogue()
