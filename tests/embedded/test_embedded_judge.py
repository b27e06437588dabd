"""The real small model, on real pictures."""

import pytest
from skimage import data

from judge import Item, Judge
from judge.media.writing import write_video
from judge.models.embedded.card import Card, save_card
from judge.models.embedded.model import EmbeddedModel
from tests.conftest import ROOT
from tests.support.media import moving_frames, save_picture

PROMPTS = {"astronaut": "A smiling woman in an orange spacesuit", "coffee": "A red cup of coffee on a wooden table"}
MATCH = "keyframe.subject_attributes"


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    return {name: save_picture(folder / f"{name}.png", getattr(data, name)()) for name in PROMPTS}


def item(picture, prompt, **fields):
    return Item(artefact=[picture], context={"prompt": prompt}, **fields)


@pytest.mark.parametrize(("own", "other"), [("astronaut", "coffee"), ("coffee", "astronaut")])
def test_a_picture_fits_its_own_prompt_and_not_anothers(embedded_judge, pictures, own, other):
    right, wrong = (embedded_judge.score(item(pictures[own], PROMPTS[name]), MATCH) for name in (own, other))
    assert right.band == 5
    assert wrong.band <= 2
    assert wrong.score < right.score - 1.5
    assert "off_prompt" in wrong.tags
    assert {check.decided_by for check in wrong.checks if check.answer == "fail"} == {"model"}


def test_a_trace_shows_the_measurement_a_chosen_call_and_the_verdict(embedded_judge, pictures):
    labelled = item(pictures["coffee"], "A cup on a saucer", id="take-7", labels={"model": "some-generator"})
    trace = embedded_judge.trace(embedded_judge.score(labelled, MATCH).id)
    assert "detect" in [step.tool for step in trace.steps if step.kind == "measurement"]
    (called,) = (step for step in trace.steps if step.kind == "tool")
    assert trace.steps[called.n - 2].said["content"].startswith(f"{called.tool}(")
    assert trace.steps[-1].kind == "verdict"
    assert not any(name in trace.model_dump_json() for name in ("take-7", "some-generator", "coffee.png"))


def test_a_wrong_action_or_place_is_charged_to_its_own_dimension(embedded_judge, pictures):
    def bands(prompt):
        both = ["keyframe.action_interaction", "keyframe.scene_layout"]
        return [verdict.band for verdict in embedded_judge.score_all(item(pictures["astronaut"], prompt), both)]

    action, place = bands("A woman smiles in a snowy forest")
    assert action == 5 > place
    action, place = bands("A woman rides a horse in a studio")
    assert action < 5
    assert place is None  # The portrait hides the room, which is no fault of it.


def test_a_long_prompt_of_another_scene_never_passes(embedded_judge):
    prompt = (
        "Seen from behind, the profile subtly visible, facing them and seated in the dark grey outdoor patio chair on "
        "what appears to be the balcony or deck, her expression serious and slightly pensive."
    )
    assert embedded_judge.score(item(ROOT / "examples/clean.mp4", prompt), "shot.subject_attributes").band != 5


def test_it_abstains_on_a_language_that_its_card_lacks(embedded_judge, pictures):
    verdict = embedded_judge.score(item(pictures["coffee"], "Красная чашка кофе на столе"), MATCH)
    assert (verdict.status, verdict.band) == ("inconclusive", None)
    assert "beat chance" in verdict.reason


def test_the_card_and_not_the_code_says_what_it_answers(embedded_judge, pictures, tmp_path):
    save_card(Card(model=embedded_judge.model.card.model), tmp_path)
    verdict = Judge(home=tmp_path).score(item(pictures["coffee"], PROMPTS["coffee"]), MATCH)
    assert verdict.status == "inconclusive"


def test_the_demo_passes_the_clean_clip_and_times_the_twins_defects(embedded_judge):
    planted = {"shot.motion_smoothness": 1.0, "shot.text_consistency": 3.0, "shot.sound_music": 3.2}
    clean = embedded_judge.score_all(Item.load(ROOT / "examples/clean.yaml"), [*planted, "shot.subject_attributes"])
    assert min(verdict.band for verdict in clean) >= 4
    for verdict in embedded_judge.score_all(Item.load(ROOT / "examples/flawed.yaml"), planted):
        assert verdict.band <= 3
        assert verdict.defects[0].start == pytest.approx(planted[verdict.dimension], abs=0.25)


@pytest.mark.parametrize(("subject", "scene", "band"), [(3, -0.9, None), (3, -3, 3), (-0.9, -0.9, 3)])
def test_a_faint_no_to_the_scene_is_not_charged_if_each_subject_is_seen(tmp_path, monkeypatch, subject, scene, band):
    def log_odds(model, picture, questions, ledger):
        return [model.card.line(q.kind, "en") + (subject if q.kind == "subject" else scene) for q in questions]

    monkeypatch.setattr(EmbeddedModel, "log_odds", log_odds)
    monkeypatch.setattr(EmbeddedModel, "choose", lambda _model, _pictures, _text, options, _ledger: options[0])
    shot = item(write_video(tmp_path / "a.mp4", moving_frames(0.5), fps=24), "A woman in a grey blazer bows.")
    assert Judge(home=tmp_path / "home").score(shot, "shot.subject_attributes").band == band
