import os
import subprocess
from contextlib import ExitStack
from itertools import count

import pytest
from typer.testing import CliRunner

from judge.cli.main import make_app
from judge.loop import engine
from tests.support.batches import DIMENSIONS, ROOT, RUBRICS, SCRIPTED_JUDGE, Scripted
from tests.support.servers import Running, free_ports


class Commands:
    """Runs `judge` with the scripted model, on a home folder of the test's own."""

    def __init__(self, folder, stack):
        self.model, self.out, self.home = Scripted(folder), folder / "results.jsonl", folder / "home"
        self.environment = {"SCRIPTED_FOLDER": folder, "JUDGE_HOME": self.home, "JUDGE_RUBRICS": RUBRICS}
        self._folder, self._stack, self._numbers = folder, stack, count()

    def start(self, *arguments, home=None, **options):
        given = self.environment | ({"JUDGE_HOME": self._folder / home} if home else {})
        environment = os.environ | {name: str(value) for name, value in given.items()}
        log = self._folder / f"{next(self._numbers)}.log"
        running = Running(
            [*SCRIPTED_JUDGE, *arguments], log, env=environment, cwd=ROOT, stdin=subprocess.DEVNULL, **options
        )
        return self._stack.enter_context(running)

    def batch(self, manifest, *arguments, **options):
        chosen = [part for dimension in DIMENSIONS for part in ("-d", dimension)]
        return self.start("batch", manifest, "--out", self.out, *chosen, *arguments, **options)

    def serve(self, *arguments, port=None):
        self.port = port or free_ports(1)[0]
        self.url = f"http://127.0.0.1:{self.port}"
        return self.start("serve", "--port", self.port, *arguments).until_it_says("startup complete")


@pytest.fixture
def commands(tmp_path):
    with ExitStack() as stack:
        yield Commands(tmp_path, stack)


@pytest.fixture
def model(tmp_path, monkeypatch):
    scripted = Scripted(tmp_path)
    monkeypatch.setattr(engine, "choose_models", lambda *_: [scripted])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("JUDGE_RUBRICS", str(RUBRICS))
    monkeypatch.chdir(tmp_path)
    return scripted


def batch(source, *arguments, status=0, chosen=("-d", "board.*"), out="results.jsonl"):
    done = CliRunner().invoke(
        make_app(), ["batch", str(source), "--out", out, *chosen, *arguments], catch_exceptions=False
    )
    assert done.exit_code == status, done.output
    return done
