from random import Random

import pytest
from openpyxl import Workbook

from judge.analysis.agreement.reading import Layout, read_ratings
from judge.analysis.agreement.scales import number_in, on_bands, parse_scale
from judge.errors import BadInput
from tests.support.results import DIMENSION

HEADER = "item_id,dimension,rater,band\n"
SYNC = "shot.av_sync"


@pytest.fixture
def read(tmp_path, catalogue):
    def reading(text, **layout):
        (tmp_path / "r.csv").write_text(text, encoding="utf-8")
        return read_ratings(tmp_path / "r.csv", catalogue, Layout(**layout), [DIMENSION, SYNC])

    return reading


def rows(sheet):
    return [(rating.item_id, rating.dimension, rating.rater, rating.score) for rating in sheet.ratings]


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        (HEADER + f"a,{SYNC},r1,4\nb,{SYNC},r1,2.5\nTotal,,,6.5\n", {}),
        (
            '\ufeffWeek 3\n\nItem ID; Dimension ;Rater;Band\r\na;SHOT.AV_SYNC;R1;4,0\r\n;;;\r\nb;av_sync;r1 ;"2,5"\r\n',
            {},
        ),
        (f"样本,维度,标注员,评分\na,{SYNC},r1,４分\nb,{SYNC},r1,2.5/5\nc,{SYNC},r1,N/A\n", {}),
        (
            "item,file,question,rater,score\na,x,Lips,r1,4 - good\nb,y,lips,r1,2.5\nb,y,fun,r1,99\n",
            {"questions": {"lips": SYNC}},
        ),
        ("video,annotator,AV sync,remarks\na,r1,4,ok\nb,r1,2.5,\n", {}),
        ("id,rater,mos\na,r1,2\nb,r1,3.5\n", {"questions": {"mos": SYNC}, "reverse": True}),
        (
            f"take,dimension,rater,stars\na,{SYNC},r1,2\nb,{SYNC},r1,5\n",
            {"columns": {"item_id": "Take", "band": "stars"}, "scales": {"": (8, 0)}},
        ),
    ],
)
def test_sheets_as_people_save_them(read, text, layout):
    assert rows(read(text, **layout)) == [("a", SYNC, "r1", 4), ("b", SYNC, "r1", 2.5)]


def test_a_workbook_with_notes_a_title_and_marks(tmp_path, catalogue):
    book = Workbook()
    book.active.append(["How to rate"])
    sheet = book.create_sheet("ratings")
    header = ["item_id", "dimension", "rater", "band", "tags", "start", "end", "box"]
    for row in (
        ["Round 1"],
        [],
        header,
        [12, DIMENSION, "r1", 2.0, "Freeze; jump", "0:01.5", 2, "[0.1, 0.2, 0.5, 0.6]"],
    ):
        sheet.append(row)
    sheet.append([13, DIMENSION, "r1", 3, "", "", "", "10,20,300,400"])
    book.save(tmp_path / "r.xlsx")
    found = read_ratings(tmp_path / "r.xlsx", catalogue)
    first, second = found.ratings
    assert (first.item_id, first.band, first.tags, first.line) == ("12", 2, ["freeze", "jump"], 4)
    assert (first.marks[0].start, first.marks[0].end, first.marks[0].box) == (1.5, 2, (0.1, 0.2, 0.5, 0.6))
    assert (second.band, second.marks) == (3, [])
    assert "line 5" in found.warnings[0]


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        (HEADER + "a,prompt_matching,r1,4\n", {}, "--map prompt_matching=DIMENSION"),
        (HEADER + "a,fit,r1,4\n", {"questions": {"fitt": SYNC}}, "Nearest: fit"),
        (HEADER + f"a,{SYNC},r1,0.5\nb,{SYNC},r1,7.2\n", {}, "line 2.*--scale 8..0 if higher is worse"),
        (HEADER + f"a,{SYNC},r1,3-4\n", {}, "line 2.*not a number"),
        (HEADER + f",{SYNC},r1,3\n", {}, "line 2.*no item"),
        (HEADER + "a,,r1,3\n", {}, "line 2: dimension is empty"),
        (f"item_id,dimension,stars\na,{SYNC},3\n", {}, "--column band=NAME"),
        (HEADER, {}, "no ratings"),
    ],
)
def test_what_is_unclear_is_refused_with_the_remedy(read, text, layout, message):
    with pytest.raises(BadInput, match=message):
        read(text, **layout)


def test_any_scale_keeps_its_ends_and_its_order():
    random = Random(0)
    for _ in range(200):
        worst, best = random.sample(range(-10, 101), 2)
        inside = sorted((random.uniform(worst, best) for _ in range(3)), reverse=worst > best)
        typed = [worst, *(f"{number:.3f}".replace(".", random.choice(".,")) for number in inside), best]
        numbers = dict(enumerate(number_in(str(text), "") for text in typed))
        bands = on_bands(numbers, parse_scale(f"{worst}..{best}"), False, "", "")
        assert (bands[0], bands[-1], bands) == (1, 5, sorted(bands))
