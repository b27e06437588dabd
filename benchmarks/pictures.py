"""Measures image_quality, scene_match and style_match on a folder of clean clips.

    python benchmarks/pictures.py FOLDER clean|twins|planted [DEFECT ...]
    python benchmarks/pictures.py FOLDER swaps STORYBOARD SHOT ...

`clean` judges the clips as they are, and `swaps` puts each in place of each shot of a real episode. The others cut
each to 3 s at 12 fps and 640 px, to be quick.
"""

import sys
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from judge import Judge
from judge.analysis.probe.trials import Probe, find_planters
from judge.analysis.probe.twins import TWIN_NAMES
from judge.items.item import Item
from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.support.models import RulesOnly

SHOT = ["shot.image_quality", "shot.scene_props", "shot.style_consistency"]
EPISODE = ["episode.scene_props", "episode.style_consistency"]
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
    for trial in probe.twins(TWIN_NAMES):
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
            print(" ", trial.defect, trial.source, trial.outcome, pair.bands, trial.where.when(), *notes[:2])
    return counts


def swaps(judge, donors, storyboard, shots):
    counts = defaultdict(Counter)
    for told, context in (("with the storyboard", {"storyboard": storyboard}), ("without it", {})):
        untouched = judge.score_all({"artefact": shots, "context": context}, EPISODE)
        print(" ", told, *(f"{verdict.dimension} {verdict.band}: {verdict.reason}" for verdict in untouched))
        for index, donor in product(range(len(shots)), donors):
            item = {"artefact": [*shots[:index], donor, *shots[index + 1 :]], "context": context}
            verdict = judge.score(item, EPISODE[0])
            is_named = bool(verdict.defects) and verdict.defects[0].file == index
            is_lower = None not in (verdict.score, untouched[0].score) and verdict.score < untouched[0].score
            counts[told].update(["trials", f"band {verdict.band}", *["named"] * is_named, *["outscored"] * is_lower])
            if not (is_named and is_lower):
                print(" ", told, index + 1, donor.name, verdict.band, verdict.reason[:170])
    return counts


def main(folder, task, *names):
    judge, paths = Judge(model=RulesOnly()), sorted(Path(folder).iterdir())
    with TemporaryDirectory() as scratch:
        probe = Probe([judge], Path(scratch))
        for path in paths if task in ("twins", "planted") else ():
            probe.add(Item(artefact=[shortened(path, Path(scratch))]))
        table = {
            "clean": lambda: clean(judge, paths),
            "twins": lambda: twins(probe),
            "planted": lambda: planted(probe, names),
            "swaps": lambda: swaps(judge, paths, names[0], list(names[1:])),
        }[task]()
    for name, counts in table.items():
        print(name, dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
