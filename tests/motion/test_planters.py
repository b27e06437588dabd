import pytest

from judge import Item
from judge.analysis.probe.trials import Probe, find_planters
from tests.motion.footage import film, walk


@pytest.fixture(scope="module")
def probe(judge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    probe = Probe([judge], folder)
    probe.add(Item(artefact=[film(folder, walk)]))
    return probe


@pytest.mark.parametrize("planter", find_planters(["motion"]), ids=lambda planter: planter.name)
def test_each_planted_defect_is_caught_and_costs_score(probe, planter):
    (trial,) = probe.defects([planter])
    assert (trial.outcome, trial.accusations) == ("caught", [])
    assert [pair.scores[0] > pair.scores[1] for pair in trial.pairs] == [True]
