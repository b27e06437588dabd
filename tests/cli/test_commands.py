import pkgutil
import re
import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from judge import __version__
from judge.analysis.summary import mean_of
from judge.cli import commands
from judge.cli.destination import check_output
from judge.cli.main import make_app
from judge.cli.options import ItemOptions
from judge.cli.verdict_table import print_verdicts
from judge.errors import BadInput
from judge.records.cost import dollars, total_cost
from judge.records.verdict import Defect
from judge.settings import Settings
from tests.conftest import ROOT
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


def test_the_help_of_a_setting_gives_its_true_name_and_default():
    helps = {option.name: option.help or "" for option in get_command(make_app()).commands["score"].params}
    flags = {name: text for name, text in helps.items() if "[env: JUDGE_" in text}
    assert {"home", "model", "api_base", "models_dir", "database_url", "files_url", "api_keys"} <= flags.keys()
    assert flags.keys() <= Settings.model_fields.keys()
    stated = {name: int(found[1]) for name, text in flags.items() if (found := re.search(r"Default: (\d+)", text))}
    assert stated
    assert stated == {name: Settings.model_fields[name].default for name in stated}


def test_every_command_has_help_and_takes_a_home():
    for name, command in get_command(make_app()).commands.items():
        assert CliRunner().invoke(make_app(), [name, "--help"]).exit_code == 0
        assert "home" in {option.name for option in command.params}, name


def test_a_flag_wins_over_the_environment_and_a_bad_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_RUBRICS", str(tmp_path / "missing"))
    assert "left_right" in run_judge("dimensions", "--rubrics", ROOT / "examples/rubrics").stdout
    assert "max_rounds" in run_judge("doctor", "--max-rounds", "many", status=2).stderr


def test_options_win_over_the_item_file_and_no_value_is_dropped(clip):
    given = ItemOptions([clip], ROOT / "examples/clean.yaml", "He waves.", ["props=[cup, key]", "camera=a=b"])
    item = given.parsed()
    assert (item.artefact, item.context.prompt, item.context.camera) == ([clip], "He waves.", "a=b")
    assert (item.context.props, item.context.on_screen_text) == (["cup", "key"], ["深夜面馆"])
    for pairs, cause in ((["props=cup", "props=key"], "two values"), (["props"], "KEY=VALUE")):
        with pytest.raises(BadInput, match=cause):
            ItemOptions([clip], context=pairs).parsed()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "is a folder"),
        ("link.csv", "one of the inputs"),
        ("out.txt", "must end in"),
        ("in.csv/a/b.csv", "is a file"),
    ],
)
def test_a_place_that_cannot_take_the_output_is_refused_first(tmp_path, name, cause):
    (source := tmp_path / "in.csv").touch()
    (tmp_path / "link.csv").symlink_to(source)
    check_output(tmp_path / "new/folder/OUT.CSV", [".csv"], [source, None])
    with pytest.raises(BadInput, match=cause):
        check_output(tmp_path / name, [".csv"], [source])


def test_an_unknown_price_is_never_free():
    totals = [total_cost(costs) for costs in ([], [0.001, 0.0002], [1200.0, 0.0], [3.0, None])]
    assert list(map(dollars, totals)) == ["$0.00", "$0.0012", "$1,200.00", "unknown"]


def test_an_item_file_needs_no_option_and_is_told_from_a_storyboard(tmp_path):
    assert ItemOptions([ROOT / "examples/clean.yaml"]).parsed().artefact == [ROOT / "examples/clean.mp4"]
    (board := tmp_path / "board.yaml").write_text("shots: [{description: Lin sits.}]")
    assert ItemOptions([board]).parsed().artefact == [board]


def test_a_defect_names_its_file_from_one_where_there_are_several(judge, capsys):
    flawed = verdict("a", 2, defects=[Defect(tag="freeze", reason="It stops.", start=1, end=2)])
    for files, words in ((1, "freeze at 1.00–2.00 s"), (3, "freeze at file 1, 1.00–2.00 s")):
        print_verdicts([flawed], files, judge.dimensions)
        assert words in capsys.readouterr().out
