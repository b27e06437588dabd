import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.rubric.claims import MOST_CLAIMS, claims


def test_a_prompt_splits_into_who_what_and_where():
    found = claims(
        "Wide shot of a tall, thin man in a green hat waving on a beach. A woman in a grey blazer pushes a bicycle. "
        'She says, "A red dog sleeps in the kitchen." The camera pans left. No text, 8k. Audio: a cat purring.'
    )
    assert found.subjects == ("a tall thin man in a green hat", "A woman in a grey blazer")
    assert found.actions == ("the man waving", "the woman pushes a bicycle")
    assert found.places == ("on a beach",)
    assert not any(word in found.description for word in ("dog", "camera", "text", "cat"))


def test_a_subject_is_found_behind_camera_work_or_a_verb_but_not_in_a_sound():
    found = claims("The camera follows a small grey cat. At the door is an old man. The sound of a dog barking.")
    assert found.subjects == ("a small grey cat", "an old man")


def test_chinese_speech_and_camera_work_are_no_claims():
    found = claims("中景，穿红色大衣的女人，推开门，在面馆里，她说：“一只猫在车上。”镜头缓缓推进。")
    assert (found.subjects, found.actions, found.places) == (("穿红色大衣的女人",), ("推开门",), ("在面馆里",))


@pytest.mark.parametrize("prompt", ["Lin pushes the door open.", "She sighs.", "A gentle breeze stirs the curtain."])
def test_a_name_a_pronoun_or_the_air_is_no_subject(prompt):
    assert claims(prompt).subjects == ()


PIECES = [*"a the man in room walks is and as with".split(), *',."“[]', "<d>", "</d>"]  # noqa: SIM905


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "女人", "，", "：", "\n", "(S1)"]) | st.text(max_size=4), max_size=60))
def test_any_text_gives_few_claims_and_no_empty_one(pieces):
    found = claims(" ".join(pieces))
    for kind in (found.sentences, found.subjects, found.actions, found.places):
        assert len(kind) <= MOST_CLAIMS
        assert all(claim.strip() for claim in kind)


@pytest.mark.parametrize(
    ("prompt", "subjects"),
    [
        ("A man in a suit and a woman in a red dress stand", ("A man in a suit", "a woman in a red dress")),
        ("A green mug and a silver phone on a desk", ("A green mug", "a silver phone")),
        ("An old man with a beard and a hat reads", ("An old man with a beard and a hat",)),
        ("A woman in a black and white dress smiles", ("A woman in a black and white dress",)),
    ],
)
def test_joined_subjects_are_checked_one_by_one(prompt, subjects):
    assert claims(prompt).subjects == subjects


def test_a_line_that_is_said_in_some_manner_is_no_claim():
    assert claims("A woman bows and says with a small smile: “面很好吃，我还会再来的。”").description == "A woman bows"


def test_a_word_that_only_begins_like_a_verb_of_speech_stays():
    assert "crimson neon sign" in claims("A crimson neon sign on the wall reads: “OPEN”.").description
