"""Prints ratios whose two sides are measured in one run, in CPU seconds. docs/speed.md explains them."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.rig import Rig

# A child's peak memory is never less than its parent's, so `length` runs before any network is loaded here.
PARTS = ("length", "start_up", "evidence", "dimensions", "vbench", "calls")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("clips", type=Path, help="a folder of clips")
    parser.add_argument("--subject", help="the name of the main clip; by default the largest with sound")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--vbench", default=".peers/vbench/bin/python", help="the Python that has VBench")
    parser.add_argument("--episode-seconds", type=float, default=44, help="length: of the longer episode")
    parser.add_argument("--without", nargs="+", default=(), metavar="ID", help="length: dimensions to leave out")
    parser.add_argument("--plain-seconds", type=float, default=2, help="evidence: how much is done the plain way")
    parser.add_argument("--singles", type=int, default=3, help="dimensions: how many cold single calls are made")
    parser.add_argument("--sources", type=int, default=4, help="vbench: how many clips get planted defects")
    parser.add_argument("--among", nargs="+", metavar="NAME", help="vbench: the clips to take them from")
    parser.add_argument("--edge", type=int, default=1280, help="vbench: larger clips are shrunk to this longer edge")
    options = parser.parse_args()
    if not options.clips.is_dir():
        parser.error(f"{options.clips} is not a folder")
    sys.stdout.reconfigure(line_buffering=True)
    with TemporaryDirectory(prefix="judge-bench-") as folder:
        rig = Rig(options.clips, Path(folder), options.subject)
        print(f"{len(rig.clips)} clips; the main subject is {rig.subject.path.name}")
        for name in (name for name in PARTS if name in options.only):
            part = import_module(f"benchmarks.speed.{name}")
            print(f"\n== {part.__doc__}")
            before = sum(os.times()[:4])
            part.measure(rig, options)
            print(f"(Measuring this took {sum(os.times()[:4]) - before:.0f} CPU-s.)")


main()
