import cv2
import numpy as np
import pytest
from judge_tools.sets.colour import grade_distance
from judge_tools.sets.looks import shifts_in_take
from judge_tools.sets.views import View

from judge.analysis.probe import filters
from judge.records.place import Place

BOARD = "episode_keyframes.style_consistency"
LOOKS = {
    "cartoon": (filters.cartoon, "odd_medium"),
    "sepia": (filters.sepia, "odd_medium"),
    "blue": (lambda p: filters.tinted(p, (0.65, 0.95, 1.5)), "scene_colour_breaks"),
}


@pytest.mark.parametrize("look", LOOKS)
def test_the_restyled_keyframe_is_named(judge, picture, garage, look):
    change, tag = LOOKS[look]
    verdict = judge.score({"artefact": [*map(picture, [garage[0], change(garage[1]), *garage[2:]])]}, BOARD)
    assert [(defect.tag, defect.shot) for defect in verdict.defects] == [(tag, 2)]


def test_another_place_is_no_other_style(judge, picture, garage, launch_pad):
    assert judge.score({"artefact": [*map(picture, [*garage[:3], launch_pad[0]])]}, BOARD).band == 5


def test_a_flashback_may_be_sepia(judge, picture, garage, tmp_path):
    (tmp_path / "board.csv").write_text("镜号,画面\n1,他走进车库\n2,回忆：父亲在修车\n3,他低下头\n")
    pictures = [*map(picture, [garage[0], filters.sepia(garage[1]), garage[2]])]
    assert judge.score({"artefact": pictures, "context": {"storyboard": tmp_path / "board.csv"}}, BOARD).band == 5


def test_a_shift_within_a_take_is_placed(judge, video, garage):
    clip = video((garage[0], 1.25), (filters.hue_turned(garage[0], 150), 1.25), (garage[0], 1))
    (defect,) = judge.score(clip, "shot.style_consistency").defects
    assert (defect.tag, defect.start, defect.end) == ("grade_shift", pytest.approx(1.25), pytest.approx(2.5))


def test_a_fade_is_no_change_of_style(judge, video, garage):
    fade = video((garage[0], 1), *((filters.exposed(garage[0], gain), 0.25) for gain in (0.7, 0.4, 0.15, 0)))
    assert judge.score(fade, "shot.style_consistency").band == 5


def test_a_drama_is_held_to_its_commission(judge, video, garage):
    episodes = [video((pixels, 1)) for pixels in garage[:2]]

    def band(**context):
        return judge.score({"artefact": episodes, "stage": "drama", "context": context}, "drama.style").band

    assert band(style="live_action") == 5
    assert band(style="animation") <= 3
    assert band() is None


def test_exposure_is_no_grade():
    random = np.random.default_rng(0)
    for _ in range(20):
        colours = random.uniform(0, 255, (60, 3))
        assert grade_distance(colours, colours * random.uniform(0.2, 1)) < 0.1
        assert grade_distance(colours, colours * (0.6, 1, 1)) > 5


def test_a_trace_of_colour_does_not_excuse_a_toned_keyframe(judge, picture, garage):
    toned = np.uint8(0.93 * filters.sepia(garage[1]) + 0.07 * garage[1])
    verdict = judge.score({"artefact": [*map(picture, [garage[0], toned, *garage[2:]])]}, BOARD)
    assert [(defect.tag, defect.shot) for defect in verdict.defects] == [("odd_medium", 2)]


def test_a_pale_sketch_is_no_title_card(judge, picture, garage):
    sketch, card = np.full((2, *garage[0].shape), 250, np.uint8)
    cv2.putText(card, "THE END", (130, 170), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0, 0, 0), 3)
    for corner in ((0, 0), (480, 0), (0, 320), (480, 320)):
        cv2.line(sketch, corner, (240, 160), (40, 40, 40), 1)
    cv2.line(sketch, (0, 310), (480, 310), (40, 40, 40), 1)
    bands = [judge.score({"artefact": [*map(picture, [*garage[:3], last])]}, BOARD).band for last in (card, sketch)]
    assert bands[0] == 5 > bands[1]


def shift_starts(drawn, frames_to_change=1, sets=(0, 0, 0, 0)):
    """In a take that changes around 1.5 s."""
    feed = {
        "time": np.arange(4.0),
        "drawn": np.array(drawn),
        "colourfulness": np.full(4, 9),
        "colours": np.full((4, 196, 3), 120),
        "background": np.eye(2)[list(sets)],
        "patches": np.zeros((4, 196, 1)),
    }
    change = 100 * np.clip((np.arange(32) - 11.5) / frames_to_change + 0.5, 0, 1)
    thumbnails = {"time": np.arange(32) / 8, "colour": change.reshape(-1, 1, 1, 1)}
    view = View(Place(start=0, end=4), "the shot", feed, np.arange(4))
    return [finding.start for finding in shifts_in_take(view, thumbnails, [])]


def test_a_painting_that_turns_to_cartoon_at_a_stroke_is_placed():
    assert shift_starts([2, 2, 8, 8]) == [1.5]
    assert shift_starts([2, 2, 8, 8], frames_to_change=16) == []


def test_a_faint_reading_on_another_set_is_no_shift():
    assert shift_starts([-3, -3, 1.7, 1.9]) == [1.5]
    assert shift_starts([-3, -3, 1.7, 1.9], sets=(0, 0, 1, 1)) == []
    assert shift_starts([-3, -3, 7, 8], sets=(0, 0, 1, 1)) == [1.5]


def test_a_shift_is_placed_where_it_begins_and_needs_more_than_one_faint_reading_before_it():
    assert shift_starts([-1.6, -2.2, 0.7, 5.7]) == [1.5]
    assert shift_starts([-1.4, 2.7, 3, 3]) == []
