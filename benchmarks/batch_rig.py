"""What the batch benchmarks share: storyboards, a scripted provider behind real litellm, and the real command."""

import json
import os
import re
import tempfile
import time
import zlib
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.cli import JUDGE
from tests.support.providers import Provider, call, verdict
from tests.support.servers import Running, free_ports, wait_for

DIMENSION = "storyboard.shooting_rhythm"
SHOTS = (
    ("wide", "static", "Rain on a night street. The sign of a noodle shop is lit.", ""),
    (
        "medium",
        "push in",
        "Lin pushes door {n} open and folds her umbrella.",
        "Lin: One bowl of plain noodles, please.",
    ),
    ("close-up", "static", "Chen looks up from the pot and knows her.", "Chen: You came back."),
    ("medium", "pan left", "Lin sits at the counter and lays a letter on it.", "Lin: Only to return this."),
    ("close-up", "static", "Chen wipes his hands and does not touch the letter.", ""),
    ("wide", "pull out", "Steam hides them both.", "Chen: Eat first."),
)


def write_items(folder, count):
    """Storyboards of six shots, no two alike."""
    folder.mkdir()
    script = "\n".join(f"{action}\n{line}" for _, _, action, line in SHOTS)
    rows = (f'{shot},{size},{move},"{action}","{line}",3' for shot, (size, move, action, line) in enumerate(SHOTS, 1))
    board = "\n".join(["shot,framing,camera,description,dialogue,duration", *rows])
    with (folder / "manifest.jsonl").open("w") as manifest:
        for n in range(count):
            (folder / f"{n}.csv").write_text(board.format(n=n))
            item = {"id": str(n), "artefact": f"{n}.csv", "context": {"script_text": script.format(n=n)}}
            manifest.write(json.dumps(item) + "\n")
    return folder / "manifest.jsonl"


class TwoRounds:
    """Calls one tool, then gives a verdict whose reason depends on the item. Counts the conversations begun."""

    def __init__(self, seconds):
        self.seconds, self.begun, self.calls, self.first_at, self.last_at = seconds, Counter(), 0, None, None
        self.provider, self.keep = Provider(self), False

    def __call__(self, seen):
        if not self.keep:
            self.provider.seen.clear()
        self.calls, self.first_at, self.last_at = self.calls + 1, self.first_at or time.monotonic(), time.monotonic()
        item = re.search(r"door (\d+)", seen.text)[1]
        if seen.turn == 0:
            self.begun[item] += 1
            reply = call("shot_budget")
        else:
            reply = verdict(5, f"The rhythm holds ({zlib.crc32(item.encode())}).")
        reply.delay = self.seconds
        return reply


class Rig:
    def __init__(self, folder, stack, seconds):
        self.folder, self.stack, self.model = folder, stack, TwoRounds(seconds)
        self.out, self.started = folder / "results.jsonl", 0
        stack.enter_context(self.model.provider)
        self.environment = self.model.provider.environment | {"JUDGE_MAX_ROUNDS": "1"}
        self.environment |= {"JUDGE_INPUT_PRICE": "1", "JUDGE_OUTPUT_PRICE": "5"}

    def start(self, *arguments, home="home", **settings):
        self.started += 1
        given = self.environment | {f"JUDGE_{name.upper()}": str(value) for name, value in settings.items()}
        environment = os.environ | given | {"JUDGE_HOME": str(self.folder / home)}
        return self.stack.enter_context(
            Running([JUDGE, *arguments], self.folder / f"{self.started}.log", env=environment)
        )

    def batch(self, manifest, *arguments, dimension=DIMENSION, **settings):
        return self.start("batch", manifest, "-d", dimension, "--out", self.out, *arguments, **settings)

    def serve(self, *arguments, port=None, **settings):
        self.port = port or free_ports(1)[0]
        self.url = f"http://127.0.0.1:{self.port}"
        return self.start("serve", "--port", self.port, *arguments, **settings).until_it_says("startup complete")

    def until_begun(self, verdicts):
        wait_for(lambda: sum(self.model.begun.copy().values()) >= verdicts, f"{verdicts} verdicts")


@contextmanager
def rig(seconds):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        yield Rig(Path(folder), stack, seconds)


def cpu_seconds(running):
    """Waits for it to end well."""
    _, status, usage = os.wait4(running.process.pid, 0)
    running.process.returncode = os.waitstatus_to_exitcode(status)
    assert status == 0, running.output
    return usage.ru_utime + usage.ru_stime


def resident_megabytes(running):
    found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{running.process.pid}/status").read_text())
    return found and int(found[1]) / 1024
