"""The general-quality suite: real tools, a scripted hosted model, a tiny random CLAP and toy encoders."""

import re

import numpy as np
import pytest

from judge import Judge
from judge.loop.compass.audio_visual import audio_visual
from judge.loop.compass.quality import attribute_parts
from judge.media.opening import open_media
from judge.records.keyframes import QualityScore
from judge.records.result import Result
from tests.keyframes.films import shot, view
from tests.support.media import tone
from tests.support.models import RulesOnly
from tests.support.providers import Provider, Reply, verdict

FAULTS = {"bodies": "anatomy", "costumes": "characters", "mood": "sound_mood"}


class LightAndLoudness:
    """Bright goes with loud."""

    sample_rate = 8000

    def pictures(self, frames):
        return [(1, 0) if frame.mean() > 60 else (-1, 0) for frame in frames]

    def sounds(self, clips):
        return [(1, 0) if np.abs(clip).mean() > 0.05 else (-1, 0) for clip in clips]


ENCODERS = f"{__name__}:LightAndLoudness"


def script(seen):
    if not seen.is_last_round:
        return Reply("I have seen enough.")
    names = re.findall(r"^([\w.]+) \((?:core, )?tag ", seen.text, re.M)
    answers = {name: "fail" if name in FAULTS else "not_applicable" if name == "animals" else "pass" for name in names}
    defects = [{"tag": FAULTS[name], "reason": "It is noticed."} for name in names if name in FAULTS]
    checks = [{"id": name, "answer": answer} for name, answer in answers.items()]
    return verdict((2 if "bodies" in names else 3) if defects else 5, "As listed.", defects=defects, checks=checks)


@pytest.fixture(scope="module")
def tiny_clap(tmp_path_factory):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import ClapConfig, ClapFeatureExtractor, ClapModel, PreTrainedTokenizerFast

    folder = tmp_path_factory.mktemp("clap")
    text = {"vocab_size": 8, "hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    audio = {"depths": [1] * 4, "num_attention_heads": [1] * 4, "patch_embeds_hidden_size": 4, "hidden_size": 32}
    torch.manual_seed(0)
    ClapModel(ClapConfig(text_config=text, audio_config=audio, projection_dim=8)).save_pretrained(folder)
    ClapFeatureExtractor(truncation="rand_trunc").save_pretrained(folder)
    words = Tokenizer(models.WordLevel({"[UNK]": 0, "[PAD]": 1, "a": 2, "hum": 3}, unk_token="[UNK]"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def item(studio):
    frames = [view(0, n, (384, 216)) for n in range(12)]
    context = {"keyframes": [{"image": studio.keys[0], "at": 0}], "prompt": "A woman smiles.", "audio": ["a hum"]}
    return {"artefact": studio.film(frames, sound=tone(1.2)), "context": context | {"structure": "one_take"}}


def test_with_every_model_each_part_is_scored_and_fused(item, tiny_clap):
    with Provider(script) as provider:
        judge = Judge(**provider.settings, native=["audio"], networks={"clap": tiny_clap}, av_encoders=ENCODERS)
        quality = judge.keyframes(item, quality=True).quality
    assert {name: score.reason for name, score in quality.items() if score.status != "scored"} == {}
    assert len(quality) == 9 and all(0 <= score.score <= 1 for score in quality.values())
    physics = quality["physical_rationality"]
    assert ([part.score for part in physics.parts.values()], physics.score) == ([1, 0.25, 1, 1, 1], 0.85)
    attributes = quality["attribute_consistency"]
    characters, background = attributes.parts["characters"], attributes.parts["background"]
    assert characters.parts["tool"].score > 0.8 and attributes.parts["animals"].status == "not_applicable"
    assert characters.score == pytest.approx(0.5 * characters.parts["tool"].score + 0.5 * 0.5)
    assert characters.score < attributes.score < background.score
    assert len(quality["video_adherence"].parts) == 4
    assert judge.store.verdict(quality["video_adherence"].verdict_id).dimension == "compass.video_adherence_segments"
    audio = quality["audio_adherence"]
    assert audio.score == pytest.approx(0.8 * 0.5 + 0.2 * audio.parts["clap"].score)


def test_a_missing_model_leaves_no_number(item, tmp_path):
    judge = Judge(model=RulesOnly(), networks={"clap": str(tmp_path)})
    quality = judge.keyframes(item, quality=True).quality
    assert {name for name, score in quality.items() if score.score is not None} == {"static_quality", "dynamic_quality"}
    for name in ("audio_adherence", "audio_visual_similarity", "javis_score"):
        assert quality[name].status == "unavailable"
    assert quality["physical_rationality"].status == quality["attribute_consistency"].status == "inconclusive"
    assert quality["attribute_consistency"].parts["background"].parts["tool"].score > 0.9
    assert quality["video_adherence"].parts["shot_structure"].score == 1


def test_a_minimal_prompt_is_held_to_the_format_alone(judge, faithful):
    def format_check(structure):
        item = faithful | {"context": faithful["context"] | {"prompt": "Three things.", "structure": structure}}
        return next(c.answer for c in judge.score(item, "compass.video_adherence_minimal").checks if c.id == "format")

    assert (format_check("multi_shot"), format_check("one_take")) == ("pass", "fail")


def test_a_category_without_its_network_is_unavailable():
    measured = Result(summary="", values={"characters": None, "lacking": {"characters": "No face weights."}})
    part = attribute_parts(measured, {"characters": QualityScore(score=1)})["characters"]
    assert (part.status, part.score) == ("unavailable", None)


def test_a_fault_in_what_the_detector_missed_is_not_left_out():
    parts = attribute_parts(Result(summary=""), {"animals": QualityScore(score=0.5), "props": QualityScore(score=1)})
    assert [part.status for part in parts.values()] == ["inconclusive", "not_applicable"]


def test_javis_score_falls_where_a_window_disagrees(studio):
    def scores(frames):
        found = audio_visual(open_media(studio.film(frames, sound=tone(2))), ENCODERS)
        return found["audio_visual_similarity"].score, found["javis_score"].score

    assert scores(shot(0, 20)) == (1, 1)
    assert scores(shot(0, 16) + [frame // 8 for frame in shot(0, 4)]) == (1, 0.5)
    assert audio_visual(open_media(studio.film(shot(0, 2))), ENCODERS)["javis_score"].status == "not_applicable"
