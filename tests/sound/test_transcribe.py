import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge_tools.sound.hearing import Word
from judge_tools.sound.lines import align
from judge_tools.sound.pronunciation import misspoken

RATE = 16_000
LINE = "The last bus is gone, but the noodle shop stays open all night."


def spoken(path, *lines):
    return {"artefact": path, "context": {"dialogue": list(lines)}}


def words_of(text):
    return [Word(f" {word}", 0, n, n + 1, 1) for n, word in enumerate(text.split())]


def test_the_line_is_heard_whatever_its_punctuation_and_directions(judge, examples):
    item = spoken(
        examples / "clean.mp4", "(sighing) THE LAST BUS IS GONE!", "but the noodle-shop stays open, all night"
    )
    values = judge.tool("transcribe", item).values
    assert values["error_rate"] == 0
    assert values["lines"][1]["start"] == pytest.approx(2.2, abs=0.25)
    assert judge.score(item, "shot.speech_quality").band == 5


def test_changed_and_missing_lines_are_named(judge, examples):
    lines = ("The last bus is gone,", "but my brother's garage stays open all night.", "Come with me before it rains.")
    result = judge.tool("transcribe", spoken(examples / "clean.mp4", *lines))
    assert [(finding.kind, finding.subject) for finding in result.findings] == [
        ("wrong_words", "2"),
        ("missing_line", "3"),
    ]


def test_speech_past_the_first_window_keeps_its_times(judge, with_sound, speech):
    segments = judge.tool("transcribe", with_sound(np.concatenate([speech, np.zeros(30 * RATE), speech]))).values
    assert segments["text"].lower().count("noodle") == 2
    assert segments["segments"][-1]["end"] == pytest.approx(39.4, abs=0.3)


def test_silence_music_and_noise_give_no_text(judge, with_sound, music):
    for samples in (np.zeros(4 * RATE), music, np.random.default_rng(0).normal(0, 0.1, 4 * RATE)):
        result = judge.tool("transcribe", with_sound(samples))
        assert (result.status, result.values["text"]) == ("not_measurable", "")


def test_a_line_over_silence_is_missing(judge, with_sound):
    verdict = judge.score(spoken(with_sound(np.zeros(4 * RATE)), LINE), "shot.speech_quality")
    assert (verdict.band, verdict.defects[0].tag) == (2, "missing_line")


@pytest.mark.parametrize(
    ("line", "heard", "errors"),
    [
        ("老板，一碗阳春面。", "老闆 一碗羊春麵", 0),
        ("他来这个城市五年了", "她来这个城市5年了", 0),
        ("I'm gonna pay twenty-five dollars.", "I am going to pay $25", 0),
        ("Their knight is here", "there night is hear", 0),
        ("一碗阳春面", "一碗牛肉面", 2),
        ("Pay 2500 now", "pay 2600 now", 1),
        ("Do not open it", "do open it", 1),
    ],
)
def test_lines_are_compared_by_sound(line, heard, errors):
    assert misspoken(line, heard)[0] == errors


def test_a_dropped_line_takes_no_words_from_its_neighbours():
    readings = align(
        ["we must go now", "I never saw the letter", "I told the driver"], words_of("we must go now I told the driver")
    )
    assert [(reading.first, reading.stop) for reading in readings] == [(0, 4), (4, 4), (4, 8)]


def test_lines_out_of_turn_are_still_found():
    readings = align(
        ["shut that door", "who let you come in here"], words_of("who let you come in here shut that door")
    )
    assert [(reading.first, reading.stop) for reading in readings] == [(6, 9), (0, 6)]


sentences = st.lists(st.sampled_from(["go", "bus", "letter", "uh", "2", "面", "…"]), max_size=6).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(sentences, max_size=4), sentences)
def test_no_word_is_given_to_two_lines(lines, heard):
    words = words_of(heard)
    taken = [index for reading in align(lines, words) for index in range(reading.first, reading.stop)]
    assert len(taken) == len(set(taken))
    assert set(taken) <= set(range(len(words)))
