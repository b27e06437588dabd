import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from judge import BadInput, Verdict, limits
from judge.batches.results import RESULTS_SUFFIXES, read_measurements, read_results, write_results
from judge.records.measurement import Measurement

JUDGE = {"model": "m", "rubric": "r", "prompt": "p", "version": "1"}


def verdict(**fields):
    usual = {"item_id": "007", "dimension": "shot.av_sync", "status": "scored", "band": 3, "score": 2.8}
    return Verdict(**usual | {"reason": "招牌变了", "judge": JUDGE} | fields)


@pytest.mark.parametrize("suffix", RESULTS_SUFFIXES)
def test_rows_come_back_as_they_were_written(tmp_path, suffix):
    verdicts = [
        verdict(labels={"Model": "=甲"}, defects=[{"tag": "late", "reason": "a\nb", "start": 1, "end": 2}]),
        verdict(item_id="-1", status="error", band=None, score=None, reason="长 😀… " * 20_000 + "\x07"),
    ]
    measured = Measurement(item_id="007", tool="keyframe_match", summary="ok", values={"HR": 0.5}, labels={"a": "b"})
    write_results(path := tmp_path / f"results{suffix}", [verdicts[0], measured, verdicts[1]])
    assert read_results(path) == verdicts
    assert read_measurements(path) == [measured]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(text=st.text(), suffix=st.sampled_from(RESULTS_SUFFIXES))
def test_any_text_survives(tmp_path_factory, text, suffix):
    written = verdict(item_id=text, reason=text, labels={"model": text})
    write_results(path := tmp_path_factory.mktemp("any") / f"results{suffix}", [written])
    assert read_results(path) == [written]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "#N/A"])
def test_text_that_looks_like_a_formula_stays_text(tmp_path, text):
    for suffix in (".csv", ".xlsx"):
        write_results(tmp_path / f"results{suffix}", [verdict(item_id=text)])
    sheet = load_workbook(tmp_path / "results.xlsx").active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["D2"].value, sheet["G2"].value) == (
        text,
        "s",
        3,
        "招牌变了",
    )
    assert (tmp_path / "results.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["item_id"] == (text if text == "#N/A" else f"'{text}")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_sheets_past_the_limit_on_tables_are_still_read(tmp_path, monkeypatch, suffix):
    verdicts = [verdict(item_id=str(number)) for number in range(20)]
    write_results(path := tmp_path / f"results{suffix}", verdicts)
    monkeypatch.setattr(limits, "TEXT_BYTES", 100)
    assert read_results(path) == verdicts


def test_a_band_corrected_in_the_sheet_counts(tmp_path):
    write_results(path := tmp_path / "results.csv", [verdict()])
    path.write_bytes(path.read_bytes().replace(b"scored,3,2.8", b"scored,5,2.8"))
    assert [(row.band, row.score) for row in read_results(path)] == [(5, 5.0)]


def test_another_judges_plain_sheet_is_read(tmp_path):
    (path := tmp_path / "theirs.csv").write_text("Item ID;Dimension;Band;labels.model\na;shot.av_sync;4;g\n")
    (read,) = read_results(path)
    assert (read.item_id, read.status, read.band, read.score, read.labels) == ("a", "scored", 4, 4.0, {"model": "g"})


def test_a_triage_sheet_is_not_taken_for_results(tmp_path):
    (path := tmp_path / "triage.csv").write_text("item_id,action,band,dimension,fix_at\na,review,4,shot.av_sync,\n")
    with pytest.raises(BadInput, match="a sheet from `judge triage`"):
        read_results(path)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"item_id": "a", "dimen', "cut short"),
        ('{"item_id": "a", "dimension": "d", "band": 9}', "from 1 to 5"),
        ('{"item_id": "a", "dimension": "d"}', "needs one"),
        ("[1]", "not a verdict"),
    ],
)
def test_a_bad_row_is_named(tmp_path, line, cause):
    (path := tmp_path / "results.jsonl").write_text(f"{verdict().model_dump_json()}\n{line}\n")
    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        read_results(path)
