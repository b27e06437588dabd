from random import Random

import numpy as np
import pytest
from judge_tools.people.framing_requests import requested
from judge_tools.people.shot_sizes import SIZES, size_name, step_of


def allowed(framing=None, prompt=None):
    request = requested(framing, prompt)
    return {size for step, size in enumerate(SIZES) if request.spans and not request.miss(step)}


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        *[(text, "close_up") for text in ("特写", "特寫", "CU", "C.U.", "Close-Up", "closeup", "ＣＵ", "close_up")],
        *[(text, "medium_close_up") for text in ("近景", "中近景", "MCU", "medium close-up")],
        *[(text, "medium") for text in ("中景", "MS", "Medium", "mid shot", "中景，平视")],
        *[(text, "wide") for text in ("全景", "远景", "WS", "long shot", "wide establishing shot")],
        ("大特写", "extreme_close_up"),
    ],
)
def test_a_size_is_understood_as_typed(typed, size):
    sizes = allowed(typed)
    assert size in sizes
    assert len(sizes) <= 3


def test_the_field_outranks_the_prompt():
    assert allowed(None, "雨夜，林夏面部特写。") == allowed("CU", "A wide shot of the street") == allowed("特写")


def test_a_move_allows_both_ends_and_the_way_between():
    assert {"wide", "medium", "close_up"} <= allowed("WS to CU") == allowed("全景→特写")


@pytest.mark.parametrize(
    "prompt", ["Ms Lin, wide eyes, long hair", "No close-ups.", "不要特写", "远景是群山", "close the door"]
)
def test_other_uses_of_the_words_ask_for_nothing(prompt):
    assert not allowed(None, prompt)


def test_a_close_up_of_a_thing_is_told_from_one_of_a_person():
    for prompt in ("Close-up of a wooden sign", "close-up on the woman's hands", "手部特写"):
        assert requested(None, prompt).of_a_thing
    for prompt in ("Close-up of her face", "特写镜头，她哭了", "林夏特写"):
        assert not requested(None, prompt, ["林夏"]).of_a_thing


def test_any_text_is_read_without_error():
    random, parts = Random(0), ["特写", "景", "close", "-", " up", " of ", "(", "no ", "，", "\n", "shot", "wide "]
    for _ in range(300):
        text = "".join(random.choices(parts, k=6))
        assert all(0 <= low < high < len(SIZES) for low, high in requested(text, text).spans)


def test_stepping_back_never_gives_a_tighter_size():
    steps = [step_of((0.4, 0.1, 0.6, 0.1 + height), None) for height in np.geomspace(0.9, 0.008, 80)]
    assert steps == sorted(steps)
    assert {size_name(step) for step in steps} == set(SIZES)
