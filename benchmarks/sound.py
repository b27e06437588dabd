"""Finds planted dropouts, clipping and jumps in volume in many places of each clip.

    python -m benchmarks.sound CLIP... [--repeats 8]

The clips must be free of these defects.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from judge_tools.sound.clipping import find_clipping
from judge_tools.sound.dropouts import find_dropouts
from judge_tools.sound.loudness import find_jumps

from benchmarks.sound_rig import track_of, trials
from judge import Item, Judge
from judge.analysis.probe.planters import sound as planters
from judge.analysis.probe.trials import PLACED_WITHIN
from judge.evidence.case import open_case

DETECTORS = {planters.dropout: find_dropouts, planters.clipping: find_clipping, planters.loudness_jump: find_jumps}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--repeats", type=int, default=8)
    parser.add_argument("--only", nargs="*", help="names of planters")
    arguments, judge, counts = parser.parse_args(), Judge(), defaultdict(Counter)
    for path in arguments.clips:
        case = open_case(Item(artefact=[path]))
        if not (video := case.files[0]).has_audio:
            continue
        clean = track_of(video)
        for planter, detect in DETECTORS.items():
            if arguments.only and planter.name not in arguments.only:
                continue
            counts[planter.name]["clean accused" if (found := detect(clean)) else "clean"] += 1
            if found:
                print(path.name, "untouched:", *(finding.note for finding in found))
            for planted, track in trials(planter, case, judge, arguments.repeats, arguments.seed):
                starts = [round(finding.start, 2) for finding in detect(track)]
                caught = any(abs(start - planted.where.start) <= PLACED_WITHIN for start in starts)
                counts[planter.name]["caught" if caught else "missed"] += 1
                if not caught:
                    print(path.name, planter.name, "missed at", planted.where.when(), f"({planted.size:.1f})", starts)
    for name, outcomes in counts.items():
        print(name, dict(outcomes))


if __name__ == "__main__":
    main()
