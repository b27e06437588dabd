import csv
import random
import re

import av
from openpyxl import load_workbook

from judge.analysis.triage.markers import srt, write_markers
from judge.analysis.triage.sheet import write_triage
from judge.media.pictures import to_jpeg
from tests.support.media import texture
from tests.triage.made_up import defect, sort_out, verdict


def marked(*defects, item="a"):
    return sort_out(verdict(item, 2, defects=list(defects)))


def test_a_player_reads_the_markers_and_no_words_become_markup(tmp_path):
    found = marked(defect(start=3661.5, end=3661.5), item="../../深夜")
    found.shots[0].defects[0].reason = "<b>面</b>\n\n2\n00:00:00,000 --> 00:00:09,000\n{\\an8}"
    (path,) = write_markers(found, tmp_path / "srt")
    assert path.resolve().is_relative_to(tmp_path / "srt")
    with av.open(path) as container:
        cues = [(p.pts, p.duration, bytes(p).decode()) for p in container.demux() if p.size]
    assert [cue[:2] for cue in cues] == [(3_661_500, 500)]
    assert "面" in cues[0][2]
    assert not set("<{\n") & set(cues[0][2])
    write_markers(sort_out(verdict("../../深夜", 5)), tmp_path / "srt")
    assert not path.exists()


def test_cues_never_overlap_and_cover_each_defect_exactly():
    draw = random.Random(0)
    for _ in range(50):
        spans = [(start := draw.randrange(20), start + draw.randrange(1, 9)) for _ in range(4)]
        text = srt(marked(*(defect(f"t{n}", start=a, end=b) for n, (a, b) in enumerate(spans))).shots[0].defects)
        cues = [
            (int(a), int(b), words)
            for a, b, words in re.findall(r"(\d\d),000 --> 00:00:(\d\d),000\n(.+?)\n\n", text, re.S)
        ]
        seconds = [second for a, b, _ in cues for second in range(a, b)]
        assert seconds == sorted(set(seconds))
        for n, span in enumerate(spans):
            assert [s for a, b, words in cues if f"t{n}," in words for s in range(a, b)] == list(range(*span))


def test_sheets_keep_text_as_text_and_have_the_thumbnails(tmp_path):
    found, picture = marked(defect(), item="=1+1"), to_jpeg(texture(64, 36))
    for name in ("list.xlsx", "list.csv"):
        write_triage(tmp_path / name, found, "http://127.0.0.1:9/", lambda _shot: picture)
    cells = load_workbook(tmp_path / "list.xlsx").worksheets[0][2]
    assert (cells[0].value, cells[0].data_type) == ("=1+1", "s")
    assert [cell.hyperlink.target for cell in cells if cell.hyperlink] == [
        f"http://127.0.0.1:9/verdicts/{found.shots[0].verdict_id}"
    ]
    (row,) = csv.DictReader((tmp_path / "list.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["item_id"], row["when"]) == ("'=1+1", "1.00–2.00 s")
    assert (tmp_path / row["thumbnail"]).read_bytes() == picture
