import cn2an
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from judge_tools.text_match import character_error_rate, containment, error_rate, same_text, similarity, units

quick = settings(derandomize=True, max_examples=60, deadline=None)


@pytest.mark.parametrize(
    ("written", "other"),
    [
        ("Don't go, Anna!", "don’t go anna"),
        ("ＯＰＥＮ　２４", "open twenty-four"),
        ("Room 101", "room one oh one"),
        ("in 1999", "in nineteen ninety-nine"),
        ("It costs $1,250.", "it costs one thousand two hundred and fifty dollars"),
        ("100 times", "a hundred times"),
        ("2.5 million", "2,500,000"),
        ("3.5%", "three point five percent"),
        ("the 21st, at 12:30", "the twenty-first at twelve thirty"),
        ("at 9:00", "at nine o'clock"),
        ("我有200块。", "我有两百块"),
        ("2024年3月5日", "二〇二四年三月五日"),
        ("打110！", "打幺幺零"),
        ("欠了50万", "欠了五十万"),
        ("涨了15%", "涨了百分之十五"),
        ("3.5米", "三点五米"),
    ],
)
def test_ways_of_writing_the_same_words_are_equal(written, other):
    assert same_text(written, other)
    assert error_rate(written, other) == character_error_rate(written, other) == 0


@pytest.mark.parametrize(
    ("written", "other"), [("15 men", "fifty men"), ("3.5", "35"), ("两百块", "20块"), ("someone", "some 1 else")]
)
def test_other_numbers_stay_different(written, other):
    assert error_rate(written, other) > 0


def test_r33_traditional_characters_equal_simplified_ones():
    assert error_rate("你别着急，这里没有问题。", "妳別著急 這裡沒有問題") == 0


def test_r27_lost_spaces_are_no_error():
    assert error_rate("Where are you two going?", "Whereareyoutwogoing") == 0
    assert error_rate("Is some one in the red car", "is someone in the blue car") == pytest.approx(1 / 7)


def test_chinese_is_counted_by_character_and_english_by_word():
    assert error_rate("我们明天走", "我们今天走") == pytest.approx(1 / 5)
    assert error_rate("we leave tomorrow morning", "we leave today") == pytest.approx(2 / 4)


def test_a_part_is_found_in_a_whole_but_not_the_reverse():
    assert containment("金龙饭店", "欢迎光临 金龍飯店！") == 1
    assert containment("the golden dragon inn", "inn") < 0.5


@quick
@given(st.integers(0, 10**8))
def test_a_number_in_chinese_words_equals_its_digits(number):
    assert units(cn2an.an2cn(number)) == [str(number)]


@quick
@given(st.text(), st.text("one hundred and 一十百万点5.,:%$"))
def test_any_text_equals_itself_and_similarity_is_symmetric(a, b):
    assert error_rate(b, b) == error_rate(a, a) == 0
    assert 0 <= similarity(a, b) == similarity(b, a) <= 1
