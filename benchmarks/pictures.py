"""Measures image_quality, scene_match and style_match on a folder of clean clips.

    python benchmarks/pictures.py FOLDER clean|twins|planted [DEFECT ...]

`clean` judges the clips as they are. The others cut each to 3 s at 12 fps and 640 px, to be quick.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from judge import Judge
from judge.analysis.probe.trials import Probe, find_planters
from judge.analysis.probe.twins import MEDIA_TWINS
from judge.items.item import Item
from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.support.models import RulesOnly

SHOT = ["shot.image_quality", "shot.scene_props", "shot.style_consistency"]
SECONDS, FPS, SIDE = 3, 12, 640


def shortened(path, folder):
    media = open_media(path)
    times = np.arange(0, min(SECONDS, media.duration), 1 / FPS).tolist()
    frames = (frame.rgb(min(SIDE, max(frame.size))) for frame in media.frames_at(times))
    return write_video(folder / f"{path.stem}.mp4", zip(times, frames, strict=True), fps=FPS, crf=17)


def clean(judge, paths):
    bands = defaultdict(Counter)
    for path in paths:
        for verdict in judge.score_all(path, SHOT):
            bands[verdict.dimension][verdict.band] += 1
            if verdict.band != 5:
                print(" ", path.name, verdict.dimension, verdict.band, verdict.reason)
    return bands


def twins(probe):
    counts = defaultdict(Counter)
    probe.dimensions = SHOT
    for trial in probe.twins(list(MEDIA_TWINS)):
        for pair in trial.pairs:
            counts[pair.dimension].update(pairs=1, kept=int(pair.bands[0] == pair.bands[1]))
            if pair.bands[0] != pair.bands[1]:
                print(" ", trial.twin, trial.source, pair.dimension, pair.bands)
    return counts


def planted(probe, names):
    counts = defaultdict(Counter)
    for trial in probe.defects(find_planters(names or ["sets"])):
        (pair,) = trial.pairs
        wins = None not in pair.scores and pair.scores[0] > pair.scores[1]
        counts[trial.defect].update(
            ["trials", trial.outcome, *["outscored"] * wins, *["accused"] * bool(trial.accusations)]
        )
        if trial.outcome != "caught" or trial.accusations or not wins:
            notes = [finding.note for finding in trial.findings + trial.accusations]
            print(
                " ", trial.defect, trial.source, trial.outcome, pair.bands, trial.where.when(), *notes[:2], flush=True
            )
    return counts


def main(folder, task, *names):
    judge, paths = Judge(model=RulesOnly()), sorted(Path(folder).iterdir())
    with TemporaryDirectory() as scratch:
        probe = Probe([judge], Path(scratch))
        for path in paths if task != "clean" else ():
            probe.add(Item(artefact=[shortened(path, Path(scratch))]))
        table = clean(judge, paths) if task == "clean" else twins(probe) if task == "twins" else planted(probe, names)
    for name, counts in table.items():
        print(name, dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
