"""Finds planted dropouts, clipping, jumps in volume and shifted audio in many places of each clip.

    python benchmarks/sound.py FOLDER [--repeats 8]

It runs the probe's planters and the tools' detectors, but encodes only the sound (AAC), which makes it many times
quicker than `judge probe`. The clips must be free of these defects.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from judge_tools.feeds.mouths import Mouths
from judge_tools.sound.clipping import find_clipping
from judge_tools.sound.dropouts import find_dropouts
from judge_tools.sound.loudness import find_jumps
from judge_tools.sound.synchrony import Mouth, Voice
from judge_tools.sound.track import SOUND_FEEDS, Track

from judge import Item, Judge
from judge.analysis.probe.planters import sound as planters
from judge.analysis.probe.planting import Plot, Unsuitable
from judge.analysis.probe.trials import PLACED_WITHIN
from judge.evidence.cache import Cache
from judge.evidence.case import open_case
from judge.evidence.networks import Networks
from judge.evidence.single_pass import Feeds
from judge.media.opening import open_media
from judge.media.writing import write_video
from judge.settings import Settings

DETECTORS = {planters.dropout: find_dropouts, planters.clipping: find_clipping, planters.loudness_jump: find_jumps}
SETTINGS = Settings.load()
FEEDS = Feeds(Cache(SETTINGS.home / "cache"), Networks(SETTINGS))


def sound_alone(plot, sound):
    frames = [(0.0, np.zeros((16, 16, 3), np.uint8))]
    path = write_video(plot.folder / "sound.mp4", frames, (sound.samples, sound.rate), fps=1 / sound.seconds)
    return Item(artefact=[path])


def track_of(media, duration):
    return Track(duration, *(FEEDS.read(media, feed) for feed in SOUND_FEEDS))


def offset_ms(video, track):
    """The strongest sure delay of any face, or None."""
    rows = FEEDS.read(video, Mouths)
    mouths = [Mouth.of(rows, np.flatnonzero(rows["track"] == face)) for face in np.unique(rows["track"])]
    delays = [Voice(track).delay_after(mouth) for mouth in mouths] if track.phrases else []
    best = max((delay for delay in delays if delay and delay.is_sure), key=lambda delay: delay.strength, default=None)
    return best and round(best.seconds * 1000)


def trials(planter, case, judge, repeats):
    for repeat in range(repeats):
        with tempfile.TemporaryDirectory() as folder, patch.object(planters, "with_sound", sound_alone):
            try:
                planted = planter.plant(Plot(case, [], Random(f"{case.item.name} {repeat}"), Path(folder), judge))
            except Unsuitable:
                return
            yield planted, track_of(open_media(planted.flawed.artefact[0]), case.files[0].duration)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=8)
    parser.add_argument("--only", nargs="*", help="names of planters")
    arguments, judge, counts = parser.parse_args(), Judge(), defaultdict(Counter)
    for path in sorted(arguments.folder.glob("*.mp*")):
        case = open_case(Item(artefact=[path]))
        if not (video := case.files[0]).has_audio:
            continue
        clean = track_of(video, video.duration)
        for planter, detect in DETECTORS.items():
            if arguments.only and planter.name not in arguments.only:
                continue
            counts[planter.name]["clean accused" if (found := detect(clean)) else "clean"] += 1
            if found:
                print(path.name, "untouched:", *(finding.note for finding in found))
            for planted, track in trials(planter, case, judge, arguments.repeats):
                starts = [round(finding.start, 2) for finding in detect(track)]
                caught = any(abs(start - planted.where.start) <= PLACED_WITHIN for start in starts)
                counts[planter.name]["caught" if caught else "missed"] += 1
                if not caught:
                    print(path.name, planter.name, "missed at", planted.where.when(), f"({planted.size:.1f})", starts)
        if not arguments.only or planters.shifted_audio.name in arguments.only:
            own, outcomes = offset_ms(video, clean), Counter()
            for planted, track in trials(planters.shifted_audio, case, judge, arguments.repeats):
                found = offset_ms(video, track)
                wrong = found is not None and abs(found - (own or 0) - planted.size) > 60
                outcomes["abstained" if found is None else "wrong" if wrong else "recovered"] += 1
            counts["shifted_audio"] += outcomes
            print(path.name, "own offset:", own, dict(outcomes))
    for name, outcomes in counts.items():
        print(name, dict(outcomes))


if __name__ == "__main__":
    main()
