"""A user's tool and rubric, in a package of their own, as docs/tools.md shows."""

import os
import re

from tests.conftest import ROOT
from tests.support.cli import json_lines, run_judge
from tests.support.media import save_picture, texture


def example(language):
    page = (ROOT / "docs" / "tools.md").read_text(encoding="utf-8").partition("## Add your own")[2]
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_a_tool_in_another_package_appears_and_runs(tmp_path):
    (tmp_path / "my_tools.py").write_text(example("python"))
    metadata = tmp_path / "my_tools-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: my-tools\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[judge.tools]\n" + example("toml").splitlines()[1].replace('"', ""))
    installed = {"env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    picture = save_picture(tmp_path / "wide.png", texture(320, 180))

    assert "upright" in [tool["name"] for tool in json_lines(run_judge("tools", "--json", **installed))[0]]
    (result,) = json_lines(run_judge("tool", "upright", picture, "--json", **installed))
    assert [finding["kind"] for finding in result["findings"]] == ["not_upright"]
