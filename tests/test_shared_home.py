"""Processes that share one JUDGE_HOME, or die in it, do it no harm."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from judge import Judge
from tests.support.cli import json_lines, run_judge

SMOOTH = "shot.motion_smoothness"

DIE_WHILE_CACHING = """
import os, pathlib, signal
from judge.cli.main import main

replace = pathlib.Path.replace

def die_or_replace(partial, target):
    if "cache" in target.parts and partial.is_dir() == {is_feed}:
        os.kill(os.getpid(), signal.SIGKILL)
    return replace(partial, target)

pathlib.Path.replace = die_or_replace
main()
"""


def test_two_commands_start_at_once_on_a_new_home(clip, tmp_path):
    def score(_):
        return json_lines(run_judge("score", clip, "-d", SMOOTH, "--home", tmp_path, "--json"))[0]

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(score, range(2))
    assert (first["band"], first["score"]) == (5, second["score"])
    assert {verdict.id for verdict in Judge(home=tmp_path).store.page().verdicts} == {first["id"], second["id"]}


def test_a_kill_while_a_feed_or_a_result_is_written_changes_nothing(judge, clip, tmp_path):
    arguments = ["tool", "optical_flow", clip, "--home", tmp_path]
    for kills, is_feed in enumerate((True, False), 1):
        killed = subprocess.run([sys.executable, "-c", DIE_WHILE_CACHING.format(is_feed=is_feed), *arguments])
        assert killed.returncode == -signal.SIGKILL
        assert len([*tmp_path.rglob("*.partial")]) >= kills
    assert Judge(home=tmp_path).tool("optical_flow", clip) == judge.tool("optical_flow", clip)
