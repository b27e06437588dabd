from random import Random

import pytest
from judge_tools.text.differences import Edit, align, is_part

LETTERS = "abcdefghijklmnop深夜面馆营业中"


def test_any_part_of_a_text_has_no_edits():
    random = Random(0)
    for _ in range(300):
        text = "".join(random.sample(LETTERS, random.randint(2, 12)))
        start = random.randrange(len(text))
        part = text[start : random.randint(start + 1, len(text))]
        assert align(text, part).edits == align(part, text).edits == []
        assert align(text, part).matched == len(part)


def test_one_replaced_letter_is_found_where_it_is():
    random = Random(1)
    for _ in range(300):
        other, *letters = random.sample(LETTERS, random.randint(3, 12))
        text, at = "".join(letters), random.randrange(len(letters))
        assert align(text, text[:at] + other + text[at + 1 :]).edits == [Edit("replace", at, at)]


def test_edits_always_point_at_letters():
    random = Random(2)
    for _ in range(1000):
        one, other = ("".join(random.choices("abc", k=random.randint(1, 7))) for _ in range(2))
        for edit in align(one, other).edits:
            assert edit.first < len(one)
            assert edit.second < len(other)
            assert edit.kind == "replace" or min(edit.first, edit.second) > 0


@pytest.mark.parametrize(
    ("shorter", "longer", "is_cut_off"),
    [("iaurant", "restaurani", True), ("restaurant", "restaurani", False), ("taxrant", "restaurant", False)],
)
def test_half_a_letter_at_the_end_of_a_part_is_no_change(shorter, longer, is_cut_off):
    assert is_part(shorter, longer) == is_cut_off
