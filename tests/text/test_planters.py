from pathlib import Path

import pytest

from judge.analysis.probe.trials import Probe, find_planters
from judge.items.item import Item

EXAMPLE = Path(__file__).parents[2] / "examples" / "clean.yaml"


@pytest.mark.parametrize("planter", find_planters(["text"]), ids=lambda planter: planter.name)
def test_each_planted_defect_is_caught_and_its_twin_is_not_accused(judge, tmp_path, planter):
    probe = Probe([judge], tmp_path, with_verdicts=False)
    probe.add(Item.load(EXAMPLE))
    (trial,) = probe.defects([planter])
    assert (trial.outcome, trial.accusations) == ("caught", [])
