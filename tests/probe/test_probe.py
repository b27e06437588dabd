import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

from judge import Item
from judge.analysis.probe.card import grade
from judge.analysis.probe.rates import rate
from judge.analysis.probe.report import report
from judge.analysis.probe.trials import Probe, find_planters
from judge.analysis.probe.twins import TWIN_NAMES
from judge.rubric.catalogue import Catalogue
from tests.support.cli import json_lines, run_judge

SMOOTH = "shot.motion_smoothness"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.booleans(), min_size=1, max_size=200))
def test_intervals_equal_scipys(outcomes):
    expected = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    assert rate(outcomes).interval == pytest.approx(tuple(expected), abs=1e-3)


def test_every_planter_names_dimensions_that_exist():
    named = {name for planter in find_planters() for name in planter.dimensions}
    assert named - {dimension.id for dimension in Catalogue()} == set()


def test_the_clean_clip_outscores_its_planted_twin_and_harmless_twins_keep_the_band(judge, clip, tmp_path):
    probe = Probe([judge], tmp_path, [SMOOTH])
    probe.add(Item(artefact=[clip]))
    found = report(0, [*probe.defects(find_planters(["freeze"]), 2)], [*probe.twins(TWIN_NAMES)])
    ((tool,), (row,)) = found.tools, found.dimensions
    assert (tool.caught.count, tool.falsely_accused.count) == (2, 0)
    assert (row.clean_outscores.count, row.twins_keep_band.count) == (2, len(TWIN_NAMES))


def test_a_cap_on_pairs_takes_the_planters_in_turn_and_gives_each_pair_one_twin(judge, clip, tmp_path):
    probe = Probe([judge], tmp_path, [SMOOTH], pairs=2)
    probe.add(Item(artefact=[clip]))
    defects = [trial.defect for trial in probe.defects(find_planters(["motion"]), 3)]
    assert len(defects) == len(set(defects)) == 2
    assert [trial.twin for trial in probe.twins(TWIN_NAMES)] == TWIN_NAMES[:2]


def test_a_seed_repeats_the_probe(clip):
    def planted(seed):
        options = ("--only", "freeze", "--no-verdicts", "--seed", seed, "--json")
        return json_lines(run_judge("probe", clip, *options))[0]["defect_trials"][0]["where"]

    assert planted(1) == planted(1) != planted(2)


@pytest.mark.parametrize(("gap", "pairs", "trusted"), [(5, 30, True), (0, 30, False), (0.7, 200, False), (5, 3, False)])
def test_a_card_trusts_only_what_is_shown_to_work(gap, pairs, trusted):
    random = np.random.default_rng(0)
    answers = list(zip(random.normal(gap, 1, pairs), random.normal(0, 1, pairs), strict=True))
    assert grade("subject", "en", answers).beats_chance is trusted
