from collections import Counter
from itertools import combinations

import pytest
import yaml
from rapidfuzz.fuzz import ratio

from judge.errors import BadInput
from judge.rubric.catalogue import Catalogue
from judge.rubric.dimension import Dimension
from judge.rubric.tool_references import check_tool_references
from tests.conftest import ROOT

OURS = list(Catalogue())


def test_each_stage_has_its_dimensions():
    stages = Counter(dimension.stage for dimension in OURS if dimension.default)
    assert stages == {"storyboard": 8, "keyframe": 15, "episode_keyframes": 4, "shot": 21, "episode": 10, "drama": 5}


@pytest.mark.parametrize("dimension", OURS, ids=lambda dimension: dimension.id)
def test_a_rubric_names_tools_and_findings_that_exist(dimension):
    check_tool_references(Dimension.model_validate(dimension.model_dump(exclude_unset=True)), dimension.id)
    assert {check.tag for check in dimension.checks} <= set(dimension.tags)


def test_no_two_rubrics_share_their_wording():
    pairs = combinations(((d.id, " ".join(d.bands.values())) for d in OURS), 2)
    assert [(a, b) for (a, one), (b, other) in pairs if ratio(one, other) > 70] == []


def test_names_codes_and_globs_find_dimensions():
    catalogue = Catalogue()
    assert catalogue["v-a1"].id == "shot.image_quality"
    assert [d.id for d in catalogue.select(["shot.motion_*"])] == ["shot.motion_smoothness", "shot.motion_texture"]
    with pytest.raises(BadInput, match=r"shot\.av_sync"):
        catalogue["shot.avsync"]


@pytest.fixture
def rubric():
    return yaml.safe_load((ROOT / "rubrics/shot/motion_smoothness.yaml").read_text(encoding="utf-8"))


def catalogue_with(folder, rubric):
    (folder / "mine.yaml").write_text(yaml.safe_dump(rubric))
    return Catalogue(folder)


def test_a_folder_overrides_and_adds(tmp_path, rubric):
    assert catalogue_with(tmp_path, rubric | {"title": "Mine"})["shot.motion_smoothness"].title == "Mine"
    assert len(list(catalogue_with(tmp_path, rubric | {"id": "shot.mine", "aliases": []}))) == len(OURS) + 1


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda rubric: rubric["bands"].pop(3), "bands"),
        (lambda rubric: rubric["checks"][0].update(tag="freez"), "checks.0.tag"),
        (lambda rubric: rubric["checks"][0]["measure"].update(finding="frozen"), "checks.0.measure.finding"),
        (lambda rubric: rubric["routed"].append("optical"), "routed"),
        (lambda rubric: rubric.update(needs=["sound"]), "needs"),
        (lambda rubric: rubric.update(titel="x"), "titel"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_field(tmp_path, rubric, spoil, field):
    spoil(rubric)
    with pytest.raises(BadInput, match=rf"mine\.yaml.*{field}"):
        catalogue_with(tmp_path, rubric)
