import cv2
import numpy as np
import pytest
from judge_tools.quality.measures import measure

from judge.analysis.probe import filters, staging
from judge.media.pictures import fit, resize

FAULTS = {
    "blur": lambda p: filters.blurred(p, 4),
    "noise": lambda p: filters.noisy(p, 18, np.random.default_rng(0)),
    "blocking": lambda p: filters.starved(p, 6),
    "banding": lambda p: filters.banded(p, 40),
    "overexposure": lambda p: filters.exposed(p, 3.5),
    "underexposure": lambda p: filters.exposed(p, 0.12),
    "blank": np.zeros_like,
}


def kinds(result):
    return {finding.kind for finding in result.findings}


@pytest.mark.parametrize("kind", FAULTS)
def test_each_fault_is_named(judge, picture, garage, kind):
    assert kind in kinds(judge.tool("image_quality", picture(FAULTS[kind](garage[0]))))


def test_a_mosaic_is_blocking(judge, picture, garage):
    mosaic = cv2.resize(resize(garage[0], (48, 32)), (480, 320), interpolation=cv2.INTER_NEAREST)
    assert "blocking" in kinds(judge.tool("image_quality", picture(mosaic)))


def test_shallow_focus_night_and_a_white_backdrop_are_clean(judge, picture, portrait, launch_pad):
    shallow, backdrop = filters.blurred(portrait, 7), np.full_like(portrait, 255)
    shallow[40:260, 140:320], backdrop[100:400, 120:380] = portrait[40:260, 140:320], portrait[100:400, 120:380]
    night = np.uint8(255 * (launch_pad[0] / 255) ** 2)
    for pixels in (shallow, night, backdrop):
        assert judge.tool("image_quality", picture(pixels)).findings == []


def test_ink_on_paper_is_not_banded(judge, picture):
    paper = np.random.default_rng(0).normal(160, 3, (400, 300, 1)).repeat(3, axis=2).astype(np.uint8)
    drawn = cv2.circle(paper, (150, 200), 90, (20, 20, 20), 4, cv2.LINE_AA)
    assert "banding" not in kinds(judge.tool("image_quality", picture(drawn)))


def test_a_sharp_subtitle_does_not_hide_blur(judge, picture, garage):
    pixels = cv2.putText(filters.blurred(garage[0], 4), "Where were you?", (120, 300), 0, 0.9, (255, 255, 255), 2)
    assert "blur" in kinds(judge.tool("image_quality", picture(pixels)))


def test_size_and_bars_do_not_move_the_measure(judge, picture, garage):
    soft = filters.blurred(garage[0], 3)
    twins = soft, fit(soft, 1400), np.pad(soft, ((60, 60), (0, 0), (0, 0)))
    widths = [judge.tool("image_quality", picture(twin)).values["blur"] for twin in twins]
    assert np.ptp(widths) < 0.15 * widths[0]


def test_a_soft_panel_is_named(judge, tmp_path, garage):
    grid = staging.grid([*garage[:2], filters.blurred(garage[2], 4), garage[3]], tmp_path / "grid.png", 4)
    assert [(f.kind, f.shot) for f in judge.tool("image_quality", grid).findings] == [("blur", 3)]


def test_a_soft_stretch_is_placed_and_a_fade_is_let_be(judge, video, garage):
    sharp = garage[0]
    fade = [(filters.exposed(sharp, gain), 0.25) for gain in (0.5, 0.15, 0)]
    verdict = judge.score(video((sharp, 1), (filters.blurred(sharp, 5), 1.5), (sharp, 1), *fade), "shot.image_quality")
    (defect,) = verdict.defects
    assert (verdict.band, defect.tag) == (2, "blur")
    assert (defect.start, defect.end) == pytest.approx((1, 2.5), abs=0.25)


def test_a_speck_of_a_picture_is_not_measured(judge, picture, garage):
    assert judge.tool("image_quality", picture(fit(garage[0], 16))).status == "not_measurable"


def test_measures_are_finite_for_any_shape():
    random = np.random.default_rng(0)
    for height, width in [(1, 1), (1, 300), (300, 2), *random.integers(3, 200, (6, 2))]:
        colour = random.integers(0, random.integers(1, 256), (height, width, 3), np.uint8)
        assert np.isfinite(measure(colour[..., 0].copy(), colour, is_video=True)).all()
