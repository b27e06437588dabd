"""Batches of small storyboards, and a model that does what each one says.

Run as a module, this is `judge` with that model.
It stands in for a hosted provider, without the seconds that litellm takes to load in each process.
"""

import json
import os
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from judge.errors import ModelFailure
from judge.records.judgement import Judgement
from judge.records.trace import Step
from judge.records.verdict import Defect

ROOT = Path(__file__).parents[2]
RUBRICS = ROOT / "tests/batches/rubrics"
DIMENSIONS = ["board.brief", "board.clear"]
SCRIPTED_JUDGE = [sys.executable, "-m", "tests.support.batches"]
PRICE = 0.01


def write_board(path, words):
    path.write_text(f"shot,description\n1,{words}\n2,Lin sits down.\n", encoding="utf-8")
    return path


def write_manifest(folder, count, **special):
    """Items i0, i1 and so on. A keyword gives one of them other words."""
    folder.mkdir(exist_ok=True)
    names = [f"i{number}" for number in range(count)]
    for name in names:
        write_board(folder / f"{name}.csv", special.get(name, f"Lin opens door {name}."))
    manifest = folder / "manifest.jsonl"
    manifest.write_text("".join(json.dumps({"id": name, "artefact": f"{name}.csv"}) + "\n" for name in names))
    return manifest


class Scripted:
    """Notes each verdict that it is paid for in `folder`, where other processes can count them."""

    name = "scripted"
    reads_retellings = True

    def __init__(self, folder, concurrency=4):
        self.concurrency, self._calls, self._hold = concurrency, folder / "calls", folder / "hold"
        self._calls.touch()

    def paid(self):
        return Counter(self._calls.read_text().splitlines())

    def hold_after(self, verdicts):
        """Later ones hang until `release`."""
        (partial := self._hold.with_suffix(".new")).write_text(str(verdicts))
        partial.replace(self._hold)

    def release(self):
        self._hold.unlink()

    def identity(self):
        return self.name

    def opening(self, case, dimension):
        return []

    def begin(self, brief):
        words = brief.case.storyboard.rows[0].prompt if brief.case.storyboard else "media"
        line = f"{words} {brief.dimension.id}"
        with self._calls.open("a") as calls:
            calls.write(line + "\n")
        lines = self._calls.read_text().splitlines()
        number = len(lines) - lines[::-1].index(line)
        while "urgent" not in words and number > self._held_after():
            time.sleep(0.05)
        if "deadly" in words:
            os.kill(os.getpid(), signal.SIGKILL)
        if "flaky" in words and self.paid()[line] == 1:
            raise ModelFailure("The model gave no verdict.")
        return _Session(brief, is_poor="poor" in words)

    def answer(self, question, pictures, ledger):
        return ""

    def _held_after(self):
        try:
            return int(self._hold.read_text())
        except FileNotFoundError:
            return sys.maxsize


class _Session:
    def __init__(self, brief, is_poor):
        self.brief, self.is_poor = brief, is_poor

    def look(self):
        return []

    def decide(self, objections=(), passed_over=()):
        self.brief.ledger.record(Step(kind="verdict", input_tokens=100, output_tokens=10, cost_usd=PRICE))
        answer = "fail" if self.is_poor else "pass"
        checks = [entry.undecided().model_copy(update={"answer": answer}) for entry in self.brief.checklist]
        if not self.is_poor:
            return Judgement(band=5, reason="Nothing is wrong.", checks=checks)
        tag = next(iter(self.brief.dimension.tags))
        defect = Defect(tag=tag, reason="It is poor.", shot=1, severity="major")
        return Judgement(band=2, tags=[tag], reason="It is poor.", defects=[defect], checks=checks)


if __name__ == "__main__":
    from judge.cli.main import main
    from judge.loop import engine

    engine.choose_models = lambda *_: [Scripted(Path(os.environ["SCRIPTED_FOLDER"]))]
    main()
