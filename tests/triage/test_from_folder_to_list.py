import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from openpyxl import load_workbook
from skimage import data

from judge import Judge
from judge.analysis.triage.triage import triage
from judge.batches.naming import EXAMPLE
from judge.batches.takes import plan_folder
from judge.media.writing import write_video
from tests.support.cli import json_lines, run_judge
from tests.support.models import RulesOnly
from tests.support.people import lead, stand_in

ROOT = Path(__file__).parents[2]
FPS = 16


def pan(path, picture, left=0, *, freezes=False):
    picture = cv2.resize(picture, (400, 260), interpolation=cv2.INTER_AREA)
    steps = [n - min(max(n - 8, 0), 14) * freezes for n in range(2 * FPS)]
    frames = (np.ascontiguousarray(picture[20:240, left + step : left + step + 300]) for step in steps)
    return write_video(path, ((n / FPS, pixels) for n, pixels in enumerate(frames)), fps=FPS)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    """Shot 1 freezes and shot 3 is on another set. After the first run, shot 1 is retaken."""
    folder = tmp_path_factory.mktemp("studio")
    (takes := folder / "takes").mkdir()
    garage = data.stereo_motorcycle()[0]
    for shot, picture in enumerate((garage, garage, data.rocket(), garage), 1):
        pan(takes / f"gen_shot{shot}_take1.mp4", picture, 15 * shot, freezes=shot == 1)
    (folder / "board.csv").write_text("shot,scene,prompt\n" + "".join(f"{n},garage,A pan.\n" for n in range(1, 6)))

    def batch(out):
        options = [
            "--storyboard",
            folder / "board.csv",
            "--pattern",
            EXAMPLE,
            "-d",
            "*.motion_smoothness",
            "-d",
            "episode.scene_props",
        ]
        command = [
            sys.executable,
            "-m",
            "tests.triage.without_a_model",
            "batch",
            takes,
            *options,
            "--out",
            folder / out,
        ]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stderr
        assert "These rows have no file for gen: 5" in done.stderr

    batch("first.jsonl")
    pan(takes / "gen_shot1_take2.mp4", garage, 15)
    batch("second.jsonl")
    return folder


def test_the_frozen_shot_and_the_one_on_another_set_are_named(studio):
    (rows,) = json_lines(run_judge("triage", studio / "first.jsonl", "--json"))
    assert {row["item_id"]: (row["action"], row["dimension"]) for row in rows[:2]} == {
        "gen_shot1_take1": ("regenerate", "shot.motion_smoothness"),
        "gen_shot3_take1": ("regenerate", "episode.scene_props"),
    }
    assert [row["action"] for row in rows[2:]] == ["keep", "keep"]
    assert rows[0]["verdict_url"].endswith(f"/verdicts/{rows[0]['defect']['verdict_id']}")


def test_one_more_file_costs_only_its_own_verdicts_and_its_episodes(studio):
    first, second = (
        [*map(json.loads, (studio / name).read_text().splitlines())] for name in ("first.jsonl", "second.jsonl")
    )
    assert {row["item_id"] for row in second if row not in first} == {"gen_shot1_take2", "gen_episode_take2"}
    assert all(row in second for row in first)


def test_the_clean_retake_is_kept_and_the_sheet_and_markers_show_why(studio):
    said = run_judge("triage", studio / "second.jsonl", "--out", studio / "list.xlsx", "--srt", studio / "srt").stdout
    assert "1 to regenerate, 0 to review, 3 to keep" in said
    assert "Not checked (not judged): shot.action_completion" in said
    sheet = load_workbook(studio / "list.xlsx").worksheets[0]
    header, *lines = sheet.iter_rows(values_only=True)
    rows = {line[0]: dict(zip(header, line, strict=True)) for line in lines}
    assert (rows["gen_shot1_take2"]["action"], rows["gen_shot1_take2"]["fixed"]) == ("keep", "freeze")
    assert len(sheet._images) == len(rows) == 4
    assert "00:00:00,5" in (studio / "srt/gen_shot1_take1.defects.srt").read_text(encoding="utf-8-sig")
    assert not (studio / "srt/gen_shot1_take2.defects.srt").exists()


def test_the_plan_is_printed_or_written_and_nothing_is_judged(studio):
    options = "batch", "takes", "--storyboard", "board.csv", "--pattern", EXAMPLE, "--home", "unused", "--plan"
    printed = json_lines(run_judge(*options, cwd=studio))
    run_judge(*options, "plan.jsonl", cwd=studio)
    assert printed == [*map(json.loads, (studio / "plan.jsonl").read_text().splitlines())]
    assert printed[0]["context"] == {"storyboard": "board.csv", "shot": "1"}
    assert not (studio / "unused").exists()


def test_the_manuals_own_rubric_charges_only_the_shot_whose_sides_are_swapped(tmp_path):
    a, b = lead()[20:300, 130:330], stand_in()[20:300, 130:330]
    for shot, people in enumerate(([a, b], [b, a], [a, b]), 1):
        frames = ((n / 8, np.ascontiguousarray(np.hstack(people)[n : n + 260])) for n in range(8))
        write_video(tmp_path / f"shot{shot}.mp4", frames, fps=8)
    judge = Judge(model=RulesOnly(), rubrics=ROOT / "examples/rubrics")
    assert "episode.left_right" not in [dimension.id for dimension in judge.dimensions.select([], "episode")]
    verdicts = [judge.score(item, "episode.left_right") for item in plan_folder(tmp_path, "shot{shot}").items]
    rows = triage(verdicts, judge.dimensions).shots
    assert [(row.item_id, row.action) for row in rows] == [
        ("shot2", "regenerate"),
        ("shot1", "keep"),
        ("shot3", "keep"),
    ]
    assert (ROOT / "examples/rubrics/left_right.yaml").read_text() in (ROOT / "docs/rubrics.md").read_text()
