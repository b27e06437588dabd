import cv2
import numpy as np
import pytest
from judge_tools.networks.faces import face_embedder
from judge_tools.people.likeness import Likeness
from skimage import data

from judge import Judge
from judge.media.pictures import resize
from tests.support.media import save_picture, texture
from tests.support.models import RulesOnly
from tests.support.people import in_blue, lead, stand_in, take, view


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("people")
    pictures = {
        "lead": view(lead()),
        "moved": view(lead(), 30),
        "darker": (view(lead(), 15) * (0.8, 0.7, 0.6)).astype(np.uint8),
        "stand_in": view(stand_in(), 20),
        "blue": view(in_blue(lead()), 10),
        "nobody": texture(320, 320),
    }
    return {name: save_picture(folder / f"{name}.png", pixels) for name, pixels in pictures.items()} | {
        "clean": take(folder / "clean.mp4", lambda _: lead()),
        "swapped": take(folder / "swapped.mp4", lambda second: stand_in() if 0.7 <= second < 1.4 else lead()),
        "dyed": take(folder / "dyed.mp4", lambda second: in_blue(lead()) if second >= 1.1 else lead()),
        "recast": take(folder / "recast.mp4", lambda _: stand_in(), 1),
    }


def item(made, *names, **context):
    return {"artefact": [made[name] for name in names], "context": context}


def with_sheet(made, *names):
    return item(made, *names, characters=[{"name": "林夏", "images": [made["lead"]]}])


def test_a_swap_within_a_take_is_timed(judge, made):
    assert judge.score(made["clean"], "shot.character_appearance").band == 5
    verdict = judge.score(made["swapped"], "shot.character_appearance")
    (defect,) = verdict.defects
    assert (verdict.band, defect.tag) == (2, "face_swap")
    assert (defect.start, defect.end) == pytest.approx((0.7, 1.4), abs=0.15)


def test_recoloured_clothes_are_timed_and_named(judge, made):
    (found,) = judge.tool("appearance", made["dyed"]).findings
    assert found.start == pytest.approx(1.1, abs=0.15)
    assert "to blue" in found.note
    assert not judge.tool("identity", made["dyed"]).findings


def test_a_tilted_head_is_still_its_owners(judge, tmp_path):
    tilted = cv2.warpAffine(lead(), cv2.getRotationMatrix2D((225, 125), -45, 1), (512, 512), borderMode=2)
    pictures = [save_picture(tmp_path / f"{n}.png", view(pixels)) for n, pixels in enumerate((lead(), tilted))]
    (person,) = judge.tool("identity", {"artefact": pictures, "stage": "episode_keyframes"}).values["people"]
    assert person["consistency"] > 0.6


def test_a_change_of_light_is_no_change_of_clothes(judge, tmp_path):
    dimmed = (lead() * (0.55, 0.6, 0.8)).astype(np.uint8)
    result = judge.tool("appearance", take(tmp_path / "light.mp4", lambda second: dimmed if second > 1 else lead()))
    assert (result.status, result.findings) == ("ok", [])


@pytest.mark.parametrize("side", [170, 64], ids=["clear", "small"])
def test_a_cut_to_someone_else_is_a_fault_only_in_one_take(judge, tmp_path, side):
    elsewhere = texture(512, 512) // 2 + np.array((0, 110, 0), np.uint8)
    elsewhere[110 : 110 + side, 190 : 190 + side] = resize(stand_in()[30:200, 140:310], (side, side))
    path = take(tmp_path / "cut.mp4", lambda second: elsewhere if second >= 1 else lead())
    result = judge.tool("identity", path)
    assert (len(result.values["people"]), result.findings) == (2, [])
    (found,) = judge.tool("identity", {"artefact": path, "context": {"structure": "one_take"}}).findings
    assert found.start == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("odd", [0, 2])
@pytest.mark.parametrize(("name", "tag"), [("stand_in", "recast"), ("blue", "costume_break")])
def test_the_odd_keyframe_is_named(judge, made, name, tag, odd):
    names = ["lead", "moved", "darker"]
    assert judge.score(item(made, *names), "episode_keyframes.character_consistency").band == 5
    names.insert(odd, name)
    (defect,) = judge.score(item(made, *names), "episode_keyframes.character_consistency").defects
    assert (defect.tag, defect.file) == (tag, odd)
    assert defect.against.file != odd


def test_the_odd_shot_and_episode_are_named(judge, made):
    for stage in ("episode", "drama"):
        (found,) = judge.tool("identity", item(made, "clean", "recast", "clean") | {"stage": stage}).findings
        assert (found.kind, found.file) == ("identity_change", 1)


def grid(path, *rows):
    framed = [[np.pad(cell, ((8, 8), (8, 8), (0, 0)), constant_values=255) for cell in row] for row in rows]
    return save_picture(path, np.vstack([np.hstack(row) for row in framed]))


def test_the_odd_panel_is_named(judge, tmp_path):
    path = grid(tmp_path / "grid.png", [view(lead()), view(lead(), 30)], [view(stand_in()), view(lead(), 15)])
    assert [defect.shot for defect in judge.score(path, "keyframe.panel_character").defects] == [3]


def test_two_people_who_change_sides_are_found(judge, tmp_path):
    a, b = lead()[20:300, 130:330], stand_in()[20:300, 130:330]
    one, other = (
        save_picture(tmp_path / "1.png", np.hstack([a, b])),
        save_picture(tmp_path / "2.png", np.hstack([b, a])),
    )
    assert not judge.tool("identity", {"artefact": [one, one]}).findings
    found = judge.tool("identity", {"artefact": [one, one, other]}).findings
    assert [(each.kind, each.file) for each in found] == [("sides_swapped", 2)]


@pytest.mark.parametrize(
    ("dimension", "flawed"), [("keyframe.face_identity", "stand_in"), ("keyframe.appearance_costume", "blue")]
)
def test_a_keyframe_is_held_to_the_sheet(judge, made, dimension, flawed):
    assert judge.score(with_sheet(made, "darker"), dimension).band == 5
    verdict = judge.score(with_sheet(made, flawed), dimension)
    assert verdict.band in (2, 3)
    assert "林夏" in verdict.reason


def test_a_sheet_without_a_face_gives_no_band(judge, made):
    faceless = item(made, "lead", characters=[{"name": "Lin", "images": [made["nobody"]]}])
    assert judge.score(faceless, "keyframe.face_identity").status == "inconclusive"


def test_drawn_characters_go_by_appearance(judge, made, tmp_path):
    cat = save_picture(tmp_path / "cat.png", data.chelsea())
    smaller = save_picture(tmp_path / "smaller.png", resize(data.chelsea()[10:, 20:], (300, 200)))
    context = {"style": "animation", "characters": [{"name": "Cat", "images": [cat]}]}
    result = judge.tool("identity", {"artefact": smaller, "context": context})
    assert (result.values["method"], [person["name"] for person in result.values["people"]]) == ("appearance", ["Cat"])


@pytest.mark.parametrize("tool", ["identity", "appearance"])
def test_no_face_is_not_measurable(judge, made, tool):
    result = judge.tool(tool, made["nobody"])
    assert result.status == "not_measurable"
    assert "No face" in result.summary


def test_without_the_face_network_nothing_passes(made, tmp_path):
    (tmp_path / "face_recognition_sface_2021dec.onnx").write_bytes(b"not a network")
    lacking = Judge(model=RulesOnly(), home=tmp_path / "home", networks={face_embedder.name: str(tmp_path)})
    assert lacking.tool("identity", made["lead"]).status == "unavailable"
    assert lacking.score(with_sheet(made, "lead"), "keyframe.face_identity").band is None


def test_detect_measures_the_framing(judge, made):
    result = judge.tool("detect", made["lead"])
    assert (result.values["counts"]["person"], result.values["shot_size"]) == (1, "medium_close_up")
    assert judge.score(item(made, "lead", framing="近景"), "keyframe.framing_style").band == 5
    assert judge.score(item(made, "lead", prompt="A wide shot of her."), "keyframe.framing_style").band <= 2
    assert judge.score(item(made, "lead", framing="近景，仰拍"), "keyframe.framing_style").status == "inconclusive"
    assert judge.score(item(made, "lead", prompt="She smiles."), "keyframe.framing_style").band is None


def test_a_head_in_the_foreground_does_not_make_the_lead_an_extra(judge, tmp_path):
    looming = cv2.resize(stand_in()[40:200, 145:305], (400, 400))
    shots = [lead()[:400], np.hstack([looming, in_blue(lead())[:400]]), lead()[:400]]
    files = [save_picture(tmp_path / f"{n}.png", pixels) for n, pixels in enumerate(shots)]
    assert [(f.kind, f.shot) for f in judge.tool("appearance", {"artefact": files}).findings] == [("clothes_change", 2)]


@pytest.mark.parametrize(
    ("turn", "cosine", "verdict"), [(0, 0.29, "unsure"), (0, 0.23, "other"), (0.4, 0.23, "unsure"), (0.4, 0.1, "other")]
)
def test_two_profiles_must_differ_more_than_two_full_faces(turn, cosine, verdict):
    one, other = (
        Likeness.of(np.float32([vector]), np.array([turn]), np.array([True]), drawn=False)
        for vector in ((1, 0), (cosine, np.sqrt(1 - cosine**2)))
    )
    assert one.against(other).verdict == verdict


@pytest.mark.parametrize("until", [1.4, 1.8])
def test_a_face_that_melts_past_finding_and_comes_back_is_placed(judge, tmp_path, until):
    melted = lead().copy()
    melted[50:200, 160:290] = cv2.blur(melted[50:200, 160:290], (61, 61))
    path = take(tmp_path / "melted.mp4", lambda second: melted if 1 <= second < until else lead(), 2.6)
    (found,) = judge.tool("identity", path).findings
    assert (found.kind, [found.start, found.end]) == ("face_warp", pytest.approx([1, until], abs=0.15))


def test_a_small_face_behind_does_not_excuse_a_swap(judge, tmp_path):
    def before_an_extra(second):
        pixels = (stand_in() if second >= 1 else lead()).copy()
        pixels[70:140, 285:345] = resize(np.ascontiguousarray(lead()[50:200, 160:290][:, ::-1]), (60, 70))
        return pixels

    findings = judge.tool("identity", take(tmp_path / "extra.mp4", before_an_extra)).findings
    assert [(found.kind, found.start) for found in findings] == [("identity_change", pytest.approx(1, abs=0.15))]
