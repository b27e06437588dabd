import cv2
import pytest
from skimage import data

from benchmarks.chain_origins import accuracy
from judge.analysis.chains.chain import chain
from judge.analysis.chains.themes import THEMES
from judge.errors import BadInput
from judge.media.writing import write_video
from judge.records.verdict import Defect
from tests.support.media import save_picture
from tests.support.results import verdict


def flawed(item_id, dimension, tag="x", shot=None, **fields):
    return verdict(item_id, 2, dimension, defects=[Defect(tag=tag, reason="", shot=shot)], **fields)


def paths(report):
    return sorted((trail.first.item_id, [later.item_id for later in trail.later]) for trail in report.defects)


def test_a_defect_is_followed_through_an_item_that_does_not_show_it(catalogue):
    rows = [
        flawed("k1", "keyframe.face_identity"),
        verdict("s1", 5, "shot.character_appearance", upstream=["k1"]),
        flawed("s1", "shot.motion_smoothness", upstream=["k1"]),
        verdict("s2", 5, "shot.character_appearance"),
        flawed("e", "episode.character_consistency", shot=1, upstream=["s1", "s2"]),
    ]
    report = chain(rows, catalogue)
    assert paths(report) == [("k1", ["e"]), ("s1", [])]
    assert (report.defects[0].origin, report.defects[0].carried_to) == ("keyframe", "episode")
    rows[-1].defects[0].shot = 2
    assert paths(chain(rows, catalogue)) == [("e", []), ("k1", []), ("s1", [])]


def test_a_storyboards_defect_explains_only_its_own_shot(catalogue):
    shots = [flawed(f"s{n}", "shot.speech_quality", upstream=["b"], labels={"shot": str(n)}) for n in (1, 2)]
    report = chain([flawed("b", "storyboard.shooting_rhythm", "lines_overrun", shot=2), *shots], catalogue)
    assert paths(report) == [("b", ["s2"]), ("s1", [])]


def test_an_upstream_item_that_was_not_scored_is_not_cleared(catalogue):
    rows = [
        verdict("k", "inconclusive", "keyframe.human_anatomy"),
        flawed("s", "shot.physical_plausibility", upstream=["k", "lost"]),
    ]
    report = chain(rows, catalogue)
    assert report.defects[0].unchecked == ["k", "lost"]
    assert "lost" in report.warnings[0]


def test_a_circle_or_no_lineage_is_refused(catalogue):
    with pytest.raises(BadInput, match="each other's upstream"):
        chain([verdict("a", 3, upstream=["b"]), verdict("b", 3, upstream=["a"])], catalogue)
    with pytest.raises(BadInput, match="`upstream`"):
        chain([verdict("a", 3)], catalogue)


def test_only_runs_that_differ_at_one_stage_are_costed(catalogue):
    rows = []
    for run, (painter, camera, loss) in enumerate([("fine", "v1", 0), ("coarse", "v1", 0.5), ("third", "v2", 2)]):
        for n in range(6):
            job, level = {"drama": f"d{n}", "run": str(run)}, 3.5 + n / 5
            rows += [
                verdict(f"k{run}{n}", level - loss, "keyframe.scene_layout", labels=job | {"model": painter}),
                verdict(f"s{run}{n}", level - loss / 5, labels=job | {"model": camera}, upstream=[f"k{run}{n}"]),
                verdict(f"e{run}{n}", level - loss, "episode.scene_props", labels=job, upstream=[f"s{run}{n}"]),
            ]
    swaps = {(swap.stage, swap.first, swap.second): swap.costs for swap in chain(rows, catalogue).swaps}
    costs = swaps.pop(("keyframe", "fine", "coarse"))
    assert {cost.stage: cost.change for cost in costs} == pytest.approx(
        {"keyframe": -0.5, "shot": -0.1, "episode": -0.5}
    )
    assert costs[-1].interval[1] < 0
    assert {cost.stage for others in swaps.values() for cost in others} <= {"keyframe"}


def test_planted_defects_are_traced_to_their_stage():
    right, planted = accuracy(runs=40, seed=5, misses=0, invents=0)["all"]
    assert right >= 0.97 * planted


@pytest.mark.parametrize("stage", ["keyframe", "shot"])
def test_blur_in_real_media_is_traced_to_its_stage(judge, catalogue, tmp_path, stage):
    sharp = data.astronaut()
    blurred = cv2.GaussianBlur(sharp, (0, 0), 6)
    picture = save_picture(tmp_path / "k.png", blurred if stage == "keyframe" else sharp)
    video = write_video(
        tmp_path / "s.mp4", ((n / 12, blurred[:, 2 * n : 2 * n + 448].copy()) for n in range(12)), None, fps=12
    )
    rows = [
        judge.score(picture, "keyframe.technical_quality"),
        judge.score({"artefact": video, "upstream": "k"}, "shot.image_quality"),
    ]
    assert [(trail.origin, trail.carried_to) for trail in chain(rows, catalogue).defects] == [(stage, "shot")]


def test_themes_name_real_dimensions(catalogue):
    assert [name for name in THEMES if name not in catalogue] == []
