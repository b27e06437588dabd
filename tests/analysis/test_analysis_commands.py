import csv
import json

import pytest

from judge.batches.results import write_results
from tests.support.cli import json_lines, run_judge
from tests.support.results import DIMENSION, verdict


@pytest.fixture
def files(tmp_path):
    """A judge that is one band too lenient, and people who count errors from 0 to 8."""
    bands = {f"=i{n}": 1 + n % 4 for n in range(24)}
    labels = [{"model": "ab"[n % 2], "drama": str(n // 2)} for n in range(24)]
    rows = [
        verdict(name, band + 1, labels=own, upstream=["k"])
        for (name, band), own in zip(bands.items(), labels, strict=True)
    ]
    write_results(tmp_path / "results.jsonl", rows)
    lines = [
        f"{name},errors,{rater},{10 - 2 * band}\n" for name, band in (bands | {"stray": 1}).items() for rater in "xy"
    ]
    (tmp_path / "ratings.csv").write_text("item,question,rater,score\n" + "".join(lines))
    return tmp_path


def test_from_agreement_to_a_calibrated_board(files):
    def run(*arguments, **options):
        return run_judge(*arguments, cwd=files, **options)

    both, layout = ("results.jsonl", "ratings.csv"), ("--map", f"errors={DIMENSION}", "--scale", "8..0")
    assert f"--map errors={DIMENSION}" in run("agree", *both, status=2).stderr
    report = json.loads(run("agree", *both, *layout, "--json", "--disagreements", "gaps.csv").stdout)
    found = report["dimensions"][DIMENSION]
    assert [found[name] for name in ("n", "srcc", "plcc", "bias", "human_baseline")] == pytest.approx([24, 1, 1, 1, 1])
    assert report["unmatched"]["items"] == ["stray"]
    with (files / "gaps.csv").open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    assert (first["item_id"], first["trace_id"]) == ("'=i0", report["disagreements"][0]["verdict_id"])

    assert "5→4.0" in run("calibrate", *both, *layout, "--out", "fit.json").stdout
    corrected = json_lines(run("calibrate", "results.jsonl", "--apply", "fit.json"))[0]
    assert (corrected["band"], corrected["raw_score"], corrected["score"]) == (2, 2, 1)
    assert "3.00 (" in run("board", "results.jsonl", "--calibration", "fit.json").stdout
    assert "shot or earlier" in run("chain", "results.jsonl").stdout


def test_an_input_is_never_overwritten(files):
    done = run_judge("agree", "results.jsonl", "ratings.csv", "--disagreements", "ratings.csv", cwd=files, status=2)
    assert "would be lost" in done.stderr
