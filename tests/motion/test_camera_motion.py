from random import Random

import numpy as np
import pytest
from judge_tools.motion.requests import requested

from judge.analysis.probe.planters.motion import MOVES
from tests.motion.footage import film, view, with_figure

SCENES = {
    "static": lambda t: view(),
    "pan_left": lambda t: view(x=-20 * t),
    "pan_right": lambda t: view(x=150 * t - 150),
    "tilt_up": lambda t: view(y=-10 * t),
    "tilt_down": lambda t: view(y=20 * t),
    "zoom_in": lambda t: view(x=8 * t, scale=1 + 0.15 * t),
    "zoom_out": lambda t: view(scale=1.2 - 0.05 * t),
    "roll": lambda t: view(degrees=5 * t),
    "shake": lambda t: view(x=2 * np.sin(31 * t), y=2 * np.sin(23 * t)),
}


def filmed(folder, move):
    return film(folder, lambda t: with_figure(SCENES[move](t), 60 + 50 * t), 2)


@pytest.mark.parametrize("move", SCENES)
def test_a_move_is_named_for_the_camera_while_someone_crosses(judge, tmp_path, move):
    assert [found["move"] for found in judge.tool("camera_motion", filmed(tmp_path, move)).values["moves"]] == [move]


def test_a_pan_over_faint_detail_is_named(judge, tmp_path):
    path = film(tmp_path, lambda t: view(x=20 * t) // 7 + np.linspace(40, 200, 180, dtype=np.uint8)[:, None, None], 2)
    assert [move["move"] for move in judge.tool("camera_motion", path).values["moves"]] == ["pan_right"]


def test_a_hold_and_the_move_after_it_are_timed(judge, tmp_path):
    moves = judge.tool("camera_motion", film(tmp_path, lambda t: view(x=30 * max(0, t - 1.5)))).values["moves"]
    assert [(m["move"], m["start"]) for m in moves] == [("static", 0), ("pan_right", pytest.approx(1.5, abs=0.3))]


def test_an_arc_is_a_move_though_the_far_wall_stays(judge, tmp_path):
    def arc(second):
        return np.vstack([view(x=(band - 2) * 2 * second)[band * 20 : band * 20 + 20] for band in range(9)])

    assert [move["move"] for move in judge.tool("camera_motion", film(tmp_path, arc, 3)).values["moves"]] == [
        "pan_right"
    ]


@pytest.mark.parametrize(
    ("move", "context", "band"),
    [
        ("pan_left", {"camera": "左摇"}, 5),
        ("pan_left", {}, 5),
        ("pan_left", {"prompt": "She sits. The camera pans right."}, 2),
        ("pan_left", {"camera": "固定"}, 3),
        ("pan_left", {"camera": "like in Vertov's films"}, None),
        ("static", {"camera": "Push In"}, 3),
        ("shake", {"camera": "手持"}, 5),
        ("shake", {}, 2),
    ],
)
def test_the_verdict_follows_the_request(judge, tmp_path, move, context, band):
    assert judge.score({"artefact": filmed(tmp_path, move), "context": context}, "shot.camera_movement").band == band


@pytest.mark.parametrize(("camera", "band"), [("pan right", 5), ("pan right, then tilt down", 5), ("tilt down", 3)])
def test_a_trace_of_the_move_that_was_asked_for_does_not_pass(judge, tmp_path, camera, band):
    path = film(tmp_path, lambda t: view(x=100 * min(t, 1.25) - 60, y=25 * max(0, t - 1.6)))
    assert judge.score({"artefact": path, "context": {"camera": camera}}, "shot.camera_movement").band == band


def test_someone_who_walks_before_a_plain_wall_is_not_charged_to_the_camera(judge, tmp_path):
    path = film(tmp_path, lambda t: with_figure(np.full((180, 320, 3), 200, np.uint8), 60 + 50 * t), 2)
    verdict = judge.score({"artefact": path, "context": {"camera": "固定"}}, "shot.camera_movement")
    assert verdict.status == "inconclusive"


def test_a_featureless_picture_is_not_called_static(judge, tmp_path):
    result = judge.tool("camera_motion", film(tmp_path, lambda t: np.full((180, 320, 3), 120, np.uint8), 1))
    assert result.status == "not_measurable"


def wanted(camera=None, prompt=None):
    return ["|".join(request.moves) for request in requested(camera, prompt)]


ANY = "pan_left|pan_right|tilt_up|tilt_down|zoom_in|zoom_out|roll"


@pytest.mark.parametrize(
    ("camera", "moves"),
    [
        *((words, [move]) for move, (wordings, _) in MOVES.items() for words in wordings),
        ("镜头旋转", ["roll|pan_left|pan_right"]),
        ("Static Shot", ["static"]),
        ("完全静止", ["static"]),
        ("无", ["static"]),
        ("镜头不动", ["static"]),
        ("固定镜头，不要推拉", ["static"]),
        ("固定，人物向左移动", ["static"]),
        ("static, no zoom", ["static"]),
        ("固定然后缓慢后拉", ["zoom_out"]),
        ("推", ["zoom_in"]),
        ("拉近", ["zoom_in"]),
        ("鏡頭緩慢拉遠", ["zoom_out"]),
        ("ZOOM_OUT", ["zoom_out"]),
        ("panLeft", ["pan_left"]),
        ("ｐａｎ　ｌｅｆｔ", ["pan_left"]),
        ("从右向左横移", ["pan_left"]),
        ("摇（从左到右）", ["pan_right"]),
        ("pan right to left", ["pan_left"]),
        ("pan left-to-right", ["pan_right"]),
        ("pan left, then tilt up", ["pan_left", "tilt_up"]),
        ("先推后拉", ["zoom_in", "zoom_out"]),
        ("push in or pull out", ["zoom_in|zoom_out"]),
        ("slow_pan", ["pan_left|pan_right|tilt_up|tilt_down"]),
        ("快速横移后急停", ["pan_left|pan_right"]),
        ("Tracking Shot", [ANY]),
        ("微晃动手持感", ["shake"]),
        ("分屏或快速切换", []),
        ("close up", []),
        ("低机位仰拍，升格", []),
        ("rack focus, 焦点转移", []),
    ],
)
def test_the_camera_field_as_typed(camera, moves):
    assert wanted(camera) == moves


@pytest.mark.parametrize(
    ("prompt", "moves"),
    [
        ("The camera trucks right with small amplitude, following her as she walks.", ["pan_right"]),
        ("The camera holds a static shot as he pulls out a chair.", ["static"]),
        ("The camera slowly pushes in and then tilts down.", ["zoom_in", "tilt_down"]),
        ("Slow zoom in on her face", ["zoom_in"]),
        ("[Pan left] A man reads.", ["pan_left"]),
        ("Static camera, shallow depth of field", ["static"]),
        ("The camera does not move.", ["static"]),
        ("女孩推开门，镜头缓缓拉远。", ["zoom_out"]),
        ("固定镜头，他向左移动。", ["static"]),
        ("She looks at the camera and pulls out a knife.", []),
        ("He pushes in the door, tilts up his head and sees a frying pan left on the stove.", []),
        ("He lets the child push in to the queue.", []),
        ("她对着镜头摇头，镜头中男人推门而入。", []),
        ("Do not zoom in. 不要推镜头。", []),
    ],
)
def test_a_prompt_counts_only_where_it_speaks_of_the_camera(prompt, moves):
    assert wanted(prompt=prompt) == moves


def test_the_prompt_says_which_way_a_bare_pan_goes_but_does_not_overrule():
    assert wanted("slow_pan", "The camera pans left.") == ["pan_left"]
    assert wanted("static", "The camera pans left.") == ["static"]


def test_any_text_gives_known_moves_or_none():
    random = Random(0)
    words = [*"推拉摇移左右不镜头，(/", "camera", "the", "pan", "slowly", "to", "from", "in", " ", "\n", "快速", "or"]
    for _ in range(300):
        text = random.choice(("", " ")).join(random.choices(words, k=random.randint(0, 30)))
        assert all(request.moves and set(request.moves) <= set(SCENES) for request in requested(text, text))
    assert wanted("快速" * 3000, "camera " + "slowly " * 3000 + "快速" * 3000) == []
