"""What a command costs before it does anything."""

import sys

from benchmarks.speed.rig import against
from tests.support.cli import JUDGE

_ROUNDS = 7


def measure(rig, _options):
    commands = {
        "import pydantic, typer": (sys.executable, "-c", "import pydantic, typer"),
        "from pydantic import BaseModel; import typer": (
            sys.executable,
            "-c",
            "from pydantic import BaseModel; import typer",
        ),
        "judge --help": (JUDGE, "--help"),
        "judge dimensions": (JUDGE, "dimensions"),
    }
    rounds = [[rig.run(*command).cpu for command in commands.values()] for _ in range(_ROUNDS)]
    least = dict(zip(commands, map(min, zip(*rounds, strict=True)), strict=True))
    bare, usable, *_ = least.values()  # pydantic loads its parts only when they are named.
    for name, cpu in least.items():
        ratios = f", {against(cpu / bare, 3, most=True)}, {cpu / usable:.2f}x with BaseModel"
        print(f"{name}: {cpu:.3f} CPU-s{ratios if name.startswith('judge') else ''}")
