"""The manual is true: its commands run, its links lead somewhere, and its generated pages are current."""

import re
import runpy
import shlex

import pytest
from typer.main import get_command

from judge.cli.main import make_app
from tests.conftest import ROOT
from tests.support.cli import run_judge

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    lines = "\n".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    split = (shlex.split(line, comments=True) for line in lines if re.match(r"(\.venv/bin/)?judge ", line))
    return [words[1:] for words in split]


def test_the_reference_pages_are_those_of_the_rubrics():
    pages = runpy.run_path(ROOT / "docs/dimensions/generate.py")["pages"]()
    assert [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere_and_commands_take_their_options(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
    for name, *words in commands(page):
        known = {flag for p in get_command(make_app()).commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)} <= known, name


def test_the_readmes_examples_run(tmp_path, monkeypatch, capsys):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    runnable = [words for words in commands(ROOT / "README.md") if words[0] != "serve" and "--model" not in words]
    assert len(runnable) >= 3
    printed = "".join(run_judge(*words).stdout for words in runnable)
    assert "The picture freezes" in printed
    assert "regenerate" in printed
    exec(blocks(ROOT / "README.md", "python")[0], {})
    assert capsys.readouterr().out.startswith("2 The picture freezes")
    exec(blocks(ROOT / "docs/verdicts.md", "python")[0], {})
    assert "shot.text_consistency 3 [3.0]" in capsys.readouterr().out


def test_the_manuals_commands_on_the_examples_run():
    runnable = [
        words
        for words in commands(ROOT / "docs/scripts-and-storyboards.md")
        if not any(w.endswith(".mp4") for w in words)
    ]
    assert len(runnable) >= 3
    assert all(run_judge(*words, cwd=ROOT).stdout for words in runnable)
