from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from judge_tools.sets.odd_sets import Sets
from judge_tools.sets.place_words import place_named, set_key

from judge.analysis.probe import staging
from judge.media.writing import write_video
from judge.records.place import Place

BOARD = "episode_keyframes.scene_consistency"


@pytest.fixture
def board(picture, tmp_path):
    def item(pictures, column=None, cells=()):
        context = {}
        if column:
            rows = [f"{n},{'A man waits.,' * (column == 'scene')}{cell}" for n, cell in enumerate(cells, 1)]
            context["storyboard"] = tmp_path / "board.csv"
            context["storyboard"].write_text("\n".join([f"shot,prompt{',scene' * (column == 'scene')}", *rows]))
        return {"artefact": [picture(pixels) for pixels in pictures], "context": context}

    return item


def test_angles_on_one_place_are_one_set(judge, board, garage):
    assert judge.score(board(garage, "scene", ["Garage"] * 4), BOARD).band == 5


@pytest.mark.parametrize(
    ("column", "cells", "band"),
    [
        ("scene", ["INT. GARAGE - DAY", "Garage", "garage - night", "GARAGE"], 2),
        ("prompt", ["He enters the garage.", "车库里，他蹲下。", "In the garage he waits.", "The garage is quiet."], 2),
        (None, (), 3),
    ],
)
def test_the_swapped_keyframe_is_named(judge, board, garage, launch_pad, column, cells, band):
    verdict = judge.score(board([*garage[:2], launch_pad[0], garage[3]], column, cells), BOARD)
    (defect,) = verdict.defects
    assert (verdict.band, defect.file, defect.shot) == (band, 2, 3)
    assert defect.against.file != 2


def test_a_planned_new_place_is_no_defect(judge, board, garage, launch_pad):
    item = board([*garage[:2], launch_pad[0], garage[3]], "scene", ["Garage", "Garage", "Launch pad", "Garage"])
    assert judge.score(item, BOARD).band == 5


def test_two_scenes_without_a_storyboard_are_no_defect(judge, board, garage, launch_pad):
    assert judge.score(board([*garage[:2], *launch_pad[:2]]), BOARD).band == 5


def test_places_seen_once_cannot_be_judged(judge, board, garage, launch_pad):
    verdict = judge.score(board([garage[0], launch_pad[0]]), BOARD)
    assert verdict.band is None
    assert "storyboard" in verdict.reason


def test_the_swapped_panel_is_named(judge, tmp_path, garage, launch_pad):
    grid = staging.grid([launch_pad[0], *garage[1:]], tmp_path / "grid.png", 4)
    verdict = judge.score(grid, "keyframe.panel_scene")
    assert (verdict.band, [defect.shot for defect in verdict.defects]) == (2, [1])


def test_a_keyframe_is_held_to_its_reference(judge, picture, garage, launch_pad):
    def band(reference):
        context = {"scenes": [{"name": "garage", "images": picture(reference)}]}
        return judge.score({"artefact": picture(garage[2]), "context": context}, "keyframe.scene_reference").band

    assert (band(garage[0]), band(launch_pad[0])) == (5, 2)


def test_a_shot_inside_one_video_is_named_with_its_time(judge, video, garage, launch_pad):
    film = video((garage[0], 1), (garage[1], 1), (launch_pad[0], 1), (garage[2], 1))
    item = {"artefact": film, "stage": "episode", "context": {"scenes": ["garage"]}}
    (defect,) = judge.score(item, "episode.scene_props").defects
    assert (defect.tag, defect.start, defect.end) == ("shot_elsewhere", pytest.approx(2), pytest.approx(3))


def test_a_set_that_changes_between_episodes(judge, video, garage, launch_pad):
    episodes = [video((pixels, 1)) for pixels in (garage[0], garage[1], launch_pad[0])]
    told = judge.tool("scene_match", {"artefact": episodes, "stage": "drama", "context": {"scenes": ["garage"]}})
    untold = judge.tool("scene_match", {"artefact": episodes, "stage": "drama"})
    assert [f.file for f in told.findings if f.kind == "episode_set_change"] == [2]
    assert "episode_set_change" not in {finding.kind for finding in untold.findings}


def test_a_background_replaced_behind_someone(judge, video, garage, launch_pad, portrait):
    before, after = garage[0].copy(), launch_pad[0].copy()
    before[80:, 160:320] = after[80:, 160:320] = portrait[20:260, 145:305]
    result = judge.tool("scene_match", video((before, 1.5), (after, 1.5)))
    (finding,) = result.findings
    assert (finding.kind, finding.start) == ("set_change", pytest.approx(1.5))
    assert finding.size >= 0.5


def test_a_pan_changes_nothing(judge, video, garage):
    wide = np.hstack([garage[0], garage[0][:, ::-1]])
    pan = video(*((wide[:, left : left + 320], 0.125) for left in range(0, 480, 24)))
    assert judge.tool("scene_match", pan).findings == []


def test_a_prop_that_vanishes_is_found_but_a_caption_is_not(judge, video, launch_pad):
    bare = launch_pad[0]
    with_prop = cv2.circle(bare.copy(), (130, 120), 28, (240, 220, 90), -1)
    captioned = cv2.putText(bare.copy(), "DAY 12", (90, 70), 0, 1.2, (255, 255, 255), 4)
    (finding,) = judge.tool("scene_match", video((with_prop, 1), (bare, 1), (captioned, 1))).findings
    assert (finding.kind, finding.start) == ("prop_change", pytest.approx(1))
    assert finding.box[0] < 130 / 480 < finding.box[2]


@pytest.mark.parametrize(("radii", "blinks"), [((10, 20, 30, 14, 26), False), ((26, 0, 26, 0, 26), True)])
def test_what_sways_between_long_held_pictures_is_no_prop(judge, video, launch_pad, radii, blinks):
    held = [(cv2.circle(launch_pad[0].copy(), (130, 120), radius, (240, 220, 90), -1), 0.6) for radius in radii]
    assert bool(judge.tool("scene_match", video(*held)).findings) == blinks


def test_a_prop_vanishes_between_frames_that_are_seconds_apart(judge, tmp_path, launch_pad):
    with_prop = cv2.circle(launch_pad[0].copy(), (130, 120), 28, (240, 220, 90), -1)
    path = write_video(tmp_path / "slides.mp4", [(0, with_prop), (2, launch_pad[0]), (4, launch_pad[0])], fps=0.5)
    assert [finding.kind for finding in judge.tool("scene_match", path).findings] == ["prop_change"]


def test_a_puff_of_steam_is_no_prop(judge, video, launch_pad):
    def steamy(puff, haze):
        shares = cv2.circle(np.zeros((320, 480), np.float32), (130, 120), 70, haze, -1)
        shares = cv2.blur(cv2.circle(shares, (130, 120), 28, max(puff, haze), -1), (9, 9))[..., None]
        return (launch_pad[0] * (1 - shares) + 255 * shares).astype(np.uint8)

    spreading = [(steamy(0.7, min(0.6, 0.04 * n)), 1 / 24) for n in range(24)]
    assert judge.tool("scene_match", video((launch_pad[0], 1), *spreading, fps=24)).findings == []


@pytest.mark.parametrize(("count", "is_moderate"), [(3, False), (4, True)])
def test_a_fourth_wide_view_that_repeats_none_makes_drift_plain(count, is_moderate):
    backgrounds = np.c_[np.full(count, 0.65**0.5), np.eye(count) * 0.35**0.5]  # Every pair is 0.65 alike.
    views = [SimpleNamespace(background=b, set_share=1, name="a shot", place=Place()) for b in backgrounds]
    plans = [SimpleNamespace(set="shop", is_close=False)] * count
    (finding,) = Sets(views, plans).odd_in_planned_sets()
    assert (finding.kind, finding.size >= 0.25) == ("set_drift", is_moderate)


def test_a_blank_picture_has_no_set(judge, picture):
    result = judge.tool("scene_match", picture(np.zeros((90, 160, 3), np.uint8)))
    assert (result.status, result.gaps[0].absent) == ("not_measurable", True)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Inside a tiny noodle shop, facing the rainy street.", "eatery"),
        ("Warm light against a blue rainy street, in a tiny noodle shop.", "eatery"),
        ("窗外的街道下着雨，他坐在办公室里。", "office"),
        ("She stops outside the old hospital.", "outside of the hospital"),
        ("医院门口，他停下。", "outside of the hospital"),
        ("A shopper walks forward.", None),
    ],
)
def test_the_place_in_a_description(text, place):
    assert place_named(text) == place


def test_the_hour_is_no_part_of_a_set():
    assert set_key("面馆 夜 内") == set_key("面馆（日/内）") != set_key("面馆 日 外")
    assert set_key("夜市") == "夜市"
