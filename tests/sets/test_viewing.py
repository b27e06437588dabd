import numpy as np
import pytest
from judge_tools.grids import panel_boxes

from judge.analysis.probe import filters, staging
from judge.errors import BadInput
from judge.media.pictures import from_jpeg


def shown(judge, result):
    return from_jpeg(judge.files.path(result.images[0].sha256).read_bytes())


def test_enhance_lifts_shadows(judge, picture, garage):
    dark = filters.exposed(garage[0], 0.15)
    assert shown(judge, judge.tool("enhance", picture(dark))).mean() > 3 * dark.mean()


def test_compare_shows_two_moments_in_order(judge, video):
    red, blue = (np.full((90, 160, 3), colour, np.uint8) for colour in ((220, 0, 0), (0, 0, 220)))
    result = judge.tool("compare", video((red, 1), (blue, 1)), at=0.5, other_at=1.5)
    left, right = np.array_split(shown(judge, result), 2, axis=1)
    assert (left.mean(axis=(0, 1)).argmax(), right.mean(axis=(0, 1)).argmax()) == (0, 2)
    assert [place.start for place in result.images[0].shows] == [0.5, 1.5]


def test_compare_finds_a_reference_by_name(judge, picture, garage, portrait):
    item = {"artefact": picture(garage[0]), "context": {"characters": [{"name": "Mei", "images": picture(portrait)}]}}
    assert "the reference Mei" in judge.tool("compare", item, reference=" mei").summary
    with pytest.raises(BadInput, match="Mei"):
        judge.tool("compare", item, reference="Mai")
    with pytest.raises(BadInput, match="other_at"):
        judge.tool("compare", item)


@pytest.mark.parametrize("gutter", [0, 3, 10])
def test_panels_come_in_reading_order(judge, tmp_path, garage, launch_pad, gutter):
    grid = staging.grid([garage[0], launch_pad[0], launch_pad[2], garage[2]], tmp_path / "grid.png", gutter)
    corners = [box[:2] for box in judge.tool("panels", grid).values["boxes"]]
    assert np.array(corners) == pytest.approx(np.array([(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)]), abs=0.04)


def test_an_ordinary_picture_is_one_panel(garage, launch_pad, portrait):
    assert {len(panel_boxes(pixels)) for pixels in (*garage, *launch_pad, portrait)} == {1}
