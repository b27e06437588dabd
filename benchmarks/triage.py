"""Triages a folder of real clips before and after major defects are planted in a quarter of them.

    python benchmarks/triage.py WORK CLIP... [--seed N] [--rules-only]

The clips are cut to 4 s and 480 px. WORK keeps them, and the two lists, for a look at whatever is flagged.
"""

import argparse
import json
import shutil
import sys
import time
from itertools import count, islice, takewhile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from judge import Item, Judge
from judge.analysis.probe.planting import Plot, Unsuitable, whole_sound
from judge.analysis.probe.trials import find_planters
from judge.analysis.triage.pieces import items_in
from judge.analysis.triage.report import Triage
from judge.analysis.triage.triage import triage
from judge.batches.results import write_results
from judge.batches.takes import plan_folder
from judge.evidence.case import open_case
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.writing import write_video

CLIPS, SECONDS, SIDE = 40, 4.0, 480
# Each planter, with the least size that counts as major, in its own unit. The judge has no say in that.
MAJOR = {
    "freeze": 0.8, "still_clip": None, "camera_shake": 0.012, "blur": None, "noise": None,
    "swapped_background": None, "swapped_face": None, "dropout": 0.7, "silent_track": None, "shifted_audio": 400,
}  # fmt: skip
DRAWS = 20


def cut(sources: list[Media], folder: Path) -> None:
    """The start of each source, then later stretches of the long ones."""
    stretches = [
        (start, media)
        for media in sources
        for start in takewhile(lambda s, media=media: not s or s + SECONDS <= media.duration, count(0, 2 * SECONDS))  # type: ignore[misc]
    ]
    folder.mkdir(parents=True)
    for start, media in islice(sorted(stretches, key=lambda stretch: stretch[0]), CLIPS):
        first, side, sound = media.shown_at(start), min(SIDE, max(media.width, media.height)), whole_sound(media)
        frames = ((frame.time - first, frame.rgb(side)) for frame in media.frames(start))
        heard = sound and (sound[0][:, round(first * sound[1]) : round((first + SECONDS) * sound[1])], sound[1])
        path = folder / f"{media.path.parent.name}_{media.path.stem}_{start:02.0f}s.mp4"
        write_video(path, takewhile(lambda frame: frame[0] < SECONDS - 1e-3, frames), heard, fps=media.fps, crf=17)


def plant(clean: Path, folder: Path, judge: Judge, random: Random) -> dict[str, str]:
    """The planter that was used on each clip."""
    shutil.copytree(clean, folder, dirs_exist_ok=True)
    cases = [open_case(Item(artefact=[path])) for path in sorted(clean.iterdir())]
    planted: dict[str, str] = {}
    for name, least in MAJOR.items():
        (planter,) = find_planters([name])
        free = [case for case in cases if case.item.name not in planted]
        for case in (case for case in random.sample(free, len(free)) for _ in range(DRAWS if least else 1)):
            with TemporaryDirectory() as scratch:
                others = [other for other in cases if other is not case]
                try:
                    made = planter.plant(Plot(case, others, random, Path(scratch), judge))
                except Unsuitable:
                    continue
                if abs(made.size or 0) >= (least or 0):
                    shutil.copy(made.flawed.artefact[0], folder / case.item.artefact[0].name)
                    planted[case.item.name] = name
                    break
    return planted


def sort_out(folder: Path, judge: Judge) -> Triage:
    verdicts = [verdict for item in plan_folder(folder).items for verdict in judge.score_all(item)]
    write_results(folder.with_suffix(".jsonl"), verdicts)
    return triage(verdicts, judge.dimensions, item_of=items_in(judge.store))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules-only", action="store_true", help="Settle the measured checks, without the VLM.")
    given = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.models import RulesOnly

    judge = Judge(model=RulesOnly() if given.rules_only else None)
    clean, flawed = given.work / "untouched", given.work / f"planted{given.seed}"
    if not clean.exists():
        cut([open_media(path) for path in given.clips], clean)
    before = sort_out(clean, judge)
    print(f"Untouched: {before.counts}", flush=True)
    for shot in (shot for shot in before.shots if shot.action != "keep"):
        print(f"  {shot.action:10} {shot.item_id:26} {shot.dimension}: {shot.reason}", flush=True)
    if not (record := flawed.with_suffix(".json")).exists():
        record.write_text(json.dumps(plant(clean, flawed, judge, Random(given.seed))))
    planted, was = json.loads(record.read_text()), {shot.item_id: shot.action for shot in before.shots}
    after, caught, for_it = sort_out(flawed, judge).shots, 0, 0
    for shot in (shot for shot in after if shot.item_id in planted):
        (planter,) = find_planters([planted[shot.item_id]])
        caught += shot.action == "regenerate"
        for_it += any(d.dimension in planter.dimensions and (d.band or 5) < before.line for d in shot.defects)
        print(f"  {planter.name:20} {shot.item_id:26} {was[shot.item_id]} -> {shot.action}: {shot.reason}")
    moved = [shot.item_id for shot in after if shot.item_id not in planted and shot.action != was[shot.item_id]]
    print(f"Planted: {caught} of {len(planted)} are regenerate, {for_it} on the planted defect's own dimension.")
    print(f"Others that moved: {len(moved)} of {len(after) - len(planted)} {moved}. CPU: {time.process_time():.0f} s.")


if __name__ == "__main__":
    main()
