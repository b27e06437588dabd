import subprocess
import sys

import pytest

from tests.support.cli import json_lines, run_judge


def test_help_and_dimensions_import_nothing_heavy():
    program = (
        "import sys; from judge.cli.main import make_app\n"
        "for command in ('--help', 'dimensions'): make_app()([command], standalone_mode=False)\n"
        "heavy = {'torch', 'litellm', 'cv2', 'av', 'sqlalchemy', 'fastapi', 'numpy'}\n"
        "print(*heavy & set(sys.modules), file=sys.stderr)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr.strip() == ""


def test_dimensions_are_listed_as_json():
    (listed,) = json_lines(run_judge("dimensions", "--json"))
    assert all({"id", "stage", "axis", "tags", "bands", "checks"} <= set(dimension) for dimension in listed)


def test_no_audio_is_not_applicable_and_its_trace_can_be_read(clip):
    (verdict,) = json_lines(run_judge("score", clip, "-d", "shot.av_sync", "--json"))
    assert (verdict["status"], verdict["band"], verdict["score"]) == ("not_applicable", None, None)
    assert "audio" in verdict["reason"]
    assert json_lines(run_judge("trace", verdict["id"], "--json"))[0]["verdict_id"] == verdict["id"]


def test_an_unknown_dimension_names_the_nearest(clip):
    assert "shot.av_sync" in run_judge("score", clip, "-d", "shot.avsync", status=2).stderr


@pytest.mark.parametrize(("keep", "cause"), [(0, "empty"), (3000, "cut short")])
def test_a_bad_file_gets_its_cause_and_no_band(clip, tmp_path, keep, cause):
    (tmp_path / "a.mp4").write_bytes(clip.read_bytes()[:keep])
    done = run_judge("score", tmp_path / "a.mp4", "-d", "shot.motion_smoothness", "--json", status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_a_tool_takes_arguments_and_refuses_bad_ones(clip):
    (result,) = json_lines(run_judge("tool", "frame", clip, "--arg", "at=1.02", "--json"))
    assert result["values"]["time"] == 1.0
    assert "past the end" in run_judge("tool", "frame", clip, "--arg", "at=9", status=2).stderr


def test_doctor_names_what_is_missing_and_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_NETWORKS", '{"detector": "/no/such/folder"}')
    (found,) = json_lines(run_judge("doctor", "--json"))
    assert found["judge"]["ok"]
    assert "hf download" in next(part["detail"] for part in found["networks"] if part["name"] == "detector")
    working = {part["name"]: part["ok"] for part in found["tools"]}
    assert (working["frame"], working["detect"]) == (True, False)
