from types import SimpleNamespace

import numpy as np
import pytest
from judge_tools.sound.clipping import find_clipping

from tests.support.media import moving_clip, tone

RATE = 16_000


def kinds(result):
    return [finding.kind for finding in result.findings]


def test_the_demo_dropout_is_placed_and_its_clean_twin_passes(judge, examples):
    flawed = judge.score(examples / "flawed.mp4", "shot.sound_music")
    [defect] = flawed.defects
    assert (flawed.band, defect.tag) == (2, "dropout")
    assert (defect.start, defect.end) == pytest.approx((3.2, 3.9), abs=0.05)
    assert judge.score(examples / "clean.mp4", "shot.sound_music").band == 5


@pytest.mark.parametrize("hiss", [0, 2e-4])
def test_a_hole_is_a_dropout_even_if_it_keeps_some_hiss(judge, with_sound, speech, hiss):
    speech[int(2.6 * RATE) : 3 * RATE] = np.random.default_rng(0).normal(0, hiss, 3 * RATE - int(2.6 * RATE))
    [finding] = judge.tool("audio_quality", with_sound(speech)).findings
    assert (finding.kind, finding.start) == ("dropout", pytest.approx(2.6, abs=0.1))


def test_dry_speech_may_go_dead_between_its_phrases(judge, with_sound, speech):
    gate = np.interp(np.arange(len(speech)) / RATE, (0.3, 0.4, 1.6, 1.75, 2.15, 2.2, 4.4, 4.6), (0, 1, 1, 0) * 2)
    assert kinds(judge.tool("audio_quality", with_sound(speech * gate))) == []


def test_sentences_that_were_joined_with_silence_are_no_dropout(judge, with_sound, speech):
    hush = np.random.default_rng(0).normal(0, 2e-4, RATE // 8).astype(np.float32)
    first = speech[: int(1.6 * RATE)] * np.interp(np.arange(int(1.6 * RATE)) / RATE, (1.45, 1.55), (1, 0.1))
    joined = np.concatenate([first, np.zeros(RATE // 2), hush, speech[int(2.2 * RATE) :]])
    assert "dropout" not in kinds(judge.tool("audio_quality", with_sound(joined)))


@pytest.mark.parametrize("ceiling", [1.0, 0.4])
def test_clipping_is_found_at_full_scale_and_below(judge, with_sound, speech, ceiling):
    passage = slice(int(2.3 * RATE), int(3.5 * RATE))
    speech[passage] = np.clip(speech[passage] * 12, -1, 1) * ceiling
    [finding] = judge.tool("audio_quality", with_sound(speech)).findings
    assert (finding.kind, finding.start) == ("clipping", pytest.approx(2.3, abs=0.25))


def test_loud_tones_and_music_are_clean(judge, with_sound, music, speech):
    for samples in (4.7 * tone(3)[0], music, speech / np.abs(speech).max()):
        assert kinds(judge.tool("audio_quality", with_sound(samples))) == []


def test_loudness_follows_bs_1770(judge, with_sound):
    # A full-scale 997 Hz tone in one channel is -3.01 LUFS, and this one is 13.98 dB lower.
    assert judge.tool("audio_quality", with_sound(tone(3, 997)[0])).values["loudness_lufs"] == pytest.approx(
        -17, abs=0.3
    )


def test_a_step_in_gain_is_a_jump(judge, with_sound, speech):
    speech[2 * RATE :] /= 6
    [finding] = judge.tool("audio_quality", with_sound(speech)).findings
    assert (finding.kind, finding.start) == ("loudness_jump", pytest.approx(2, abs=0.25))
    assert finding.size == pytest.approx(15.6, abs=3)


def test_noise_over_the_voice_costs_a_band(judge, with_sound, speech):
    noisy = with_sound(speech + np.random.default_rng(0).normal(0, 2 * speech.std(), len(speech)))
    assert "unclear_speech" in kinds(judge.tool("audio_quality", noisy))


def test_channels_out_of_phase_are_still_heard(judge, with_sound, speech):
    result = judge.tool("audio_quality", with_sound(np.stack([speech, -speech])))
    assert kinds(result) == []
    assert result.values["files"][0]["speech_seconds"] > 3


def test_no_track_is_a_defect_only_when_sound_was_asked_for(judge, clip):
    result = judge.tool("audio_quality", clip)
    assert (result.status, result.summary) == ("not_measurable", "There is no audio track.")
    assert judge.score(clip, "shot.sound_music").status == "not_applicable"
    assert judge.score({"artefact": clip, "context": {"audio": "rain"}}, "shot.sound_music").band == 1


def test_a_silent_track_fails_unless_it_is_meant(judge, with_sound):
    silent = with_sound(np.zeros(2 * RATE))
    assert judge.score(silent, "shot.sound_music").band == 2
    meant = judge.score({"artefact": silent, "context": {"intended": "silence"}}, "shot.sound_music")
    assert meant.status == "not_applicable"


def test_a_clip_of_one_frame_is_no_error(judge, tmp_path):
    path = moving_clip(tmp_path / "one.mp4", 1 / 24, sound=tone(1 / 24))
    for name in ("audio_quality", "transcribe", "voiceprint"):
        result = judge.tool(name, path)
        assert result.status in ("ok", "not_measurable")
        assert not result.findings


def test_cuts_should_not_be_heard(judge, with_sound, speech, clip):
    first, second = with_sound(speech[: 2 * RATE]), speech[2 * RATE :]

    def verdict(last):
        return judge.score({"artefact": [first, last]}, "episode.sound_continuity")

    assert verdict(with_sound(second)).band == 5
    [defect] = verdict(with_sound(second / 8)).defects
    assert (defect.tag, defect.file, defect.shot, defect.against.shot) == ("level_step", 1, 2, 1)
    assert [(defect.tag, defect.file) for defect in verdict(clip).defects] == [("dead_air", 1)]


@pytest.mark.parametrize("leaves", [False, True])
def test_music_that_enters_or_leaves_over_faint_ambience_is_no_jump(judge, with_sound, leaves):
    random, time = np.random.default_rng(0), np.arange(4 * RATE) / RATE
    chord = sum(np.sin(2 * np.pi * hertz * time) for hertz in (98, 147, 196, 294, 392)) / 25
    playing = time < 2 if leaves else time >= 2
    samples = random.normal(0, 1e-3, len(time)) + playing * (chord + random.normal(0, 6e-3, len(time)))
    assert "loudness_jump" not in kinds(judge.tool("audio_quality", with_sound(samples.astype(np.float32))))


def test_hiss_that_comes_in_under_unbroken_speech_is_heard(judge, with_sound, speech):
    first, second = speech[int(2.3 * RATE) : int(3.5 * RATE)], speech[int(3.5 * RATE) : int(4.7 * RATE)]
    hiss = np.random.default_rng(0).normal(0, second.std() / 3, len(second)).astype(np.float32)
    clean, hissing = (
        judge.score({"artefact": [with_sound(first), with_sound(rest)]}, "episode.sound_continuity")
        for rest in (second, second + hiss)
    )
    assert (clean.tags, hissing.tags) == ([], ["ambience_step"])


def test_a_short_line_that_is_far_quieter_is_a_step(judge, with_sound, speech):
    first, word = with_sound(speech[: 2 * RATE]), speech[int(2.3 * RATE) : int(3.1 * RATE)]
    notes = [
        [
            finding.note
            for finding in judge.tool("audio_quality", {"artefact": [first, with_sound(word * gain)]}).findings
        ]
        for gain in (1, 0.1)
    ]
    assert [[note[:18] for note in each] for each in notes] == [[], ["The dialogue drops"]]


def test_clipped_noise_that_a_codec_has_rounded_off_is_found():
    quiet, over = (0.1, 0.03, 0.06, 0.2), [(ceiling, 0.04, 0.07, 0.2) for ceiling in (1.1, 1.3, 1.2, 1.1)]
    track = SimpleNamespace(duration=2.2, levels={"crest": np.array([quiet] * 20 + over + [quiet] * 20)})
    assert [(finding.start, finding.end) for finding in find_clipping(track)] == [pytest.approx((1, 1.2))]


@pytest.mark.parametrize(("pile", "count"), [(0.45, 1), (0.24, 0)])
def test_one_syllable_below_full_scale_must_be_plainly_flat(pile, count):
    quiet = [(0.1, 0.03, 0.06, 0.2)] * 20
    track = SimpleNamespace(duration=2.1, levels={"crest": np.array(quiet + [(0.3, pile, 0.12, 0.3)] * 2 + quiet)})
    assert len(find_clipping(track)) == count


@pytest.mark.parametrize(("purity", "count"), [(0.2, 1), (0.9, 0)])
def test_rounded_tops_below_full_scale_are_clipping_only_in_a_broad_sound(purity, count):
    track = SimpleNamespace(duration=1, levels={"crest": np.array([(0.38, 0.28, 0.21, purity)] * 20)})
    assert len(find_clipping(track)) == count
