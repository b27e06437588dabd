import pkgutil
import subprocess
import sys

import pytest

from judge import __version__
from judge.analysis.summary import mean_of
from judge.cli import commands
from tests.support.cli import json_lines, run_judge
from tests.support.results import verdict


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
    (found,) = json_lines(run_judge("score", clip, "-d", "shot.av_sync", "--json"))
    assert (found["status"], found["band"], found["score"]) == ("not_applicable", None, None)
    assert "audio" in found["reason"]
    assert json_lines(run_judge("trace", found["id"], "--json"))[0]["verdict_id"] == found["id"]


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


def test_the_help_lists_every_command_in_full_and_the_version_is_printed():
    listed = run_judge("-h").stdout.partition("Commands:\n")[2].splitlines()
    assert {line.split()[0] for line in listed} == {module.name for module in pkgutil.iter_modules(commands.__path__)}
    assert [line for line in listed if line.endswith("...")] == []
    assert run_judge("--version").stdout == f"drama-judge {__version__}\n"


def test_a_misspelt_field_is_named_and_a_folder_is_sent_to_batch(clip):
    done = run_judge("score", clip, "-d", "shot.av_sync", "-c", "promt=He waves.")
    assert "ignored: context.promt" in done.stderr
    assert all(line == line.rstrip() for line in done.stdout.splitlines())
    assert "judge batch" in run_judge("score", clip.parent, status=2).stderr


def test_a_good_mean_does_not_make_an_item_usable():
    assert mean_of([verdict("a", 5), verdict("a", 5), verdict("a", 2)]).usable is False
    assert mean_of([verdict("a", 3), verdict("a", "inconclusive")]).usable is True
    assert mean_of([verdict("a", "error")]).usable is None
