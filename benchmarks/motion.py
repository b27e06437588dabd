"""How often `optical_flow` and `camera_motion` catch planted defects, and how often they accuse clean clips.

    python -m benchmarks.motion FOLDER WORK [--edge 480] [--seconds 5] [--seed 0] [--only NAME ...]

Each clip in FOLDER is cut down and given each motion defect. Freezes also go through other encoders. The clean set is
each clip as it came, and versions of it that are no worse: on twos, pulled down, subtitled, letterboxed, resized and
through the other encoders.
Planted files and evidence stay in WORK, so a second run only measures; use a new WORK for another `--only` or seed.
"""

import argparse
import pickle
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from pathlib import Path
from random import Random

import av
import cv2

from judge import Judge
from judge.analysis.probe.planters import motion
from judge.analysis.probe.planting import Plot, Unsuitable, timed_frames
from judge.analysis.probe.trials import PLACED_WITHIN, find_planters
from judge.analysis.probe.twins import harmless_twin, other_frame_rate
from judge.evidence.case import open_case
from judge.items.item import Item
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.writing import write_video
from judge.records.place import Place
from tests.support.models import RulesOnly

ENCODERS = {
    "mpeg4.avi": ("mpeg4", {"qmin": "5", "qmax": "5", "g": "12"}),
    "vp9.webm": ("libvpx-vp9", {"crf": "36", "b": "0", "deadline": "realtime", "cpu-used": "8"}),
    "x264.mkv": ("libx264", {"crf": "30", "preset": "superfast", "g": "15"}),
}
REPEATS = {"jump": 5, "camera_move": 4, "freeze": 2, "flicker": 2}
ACCUSATIONS = ("freeze", "stutter", "jump", "flicker", "boiling", "static")


@dataclass
class Trial:
    name: str
    item: Item
    tool: str = "optical_flow"
    findings: tuple[str, ...] = ()
    """Empty for a clean clip."""
    where: Place | None = None
    move: str | None = None
    clean: Item | None = None
    dimensions: tuple[str, ...] = ()


def transcoded(item: Item, encoder: str) -> Item:
    source = item.artefact[0]
    codec, options = ENCODERS[encoder]
    path = source.with_name(f"{source.stem}-{encoder}")
    with av.open(str(source)) as given, av.open(str(path), "w") as made:
        video = given.streams.video[0]
        size = {"width": video.codec_context.width, "height": video.codec_context.height}
        rate = Fraction(video.guessed_rate).limit_denominator(1001)
        stream = made.add_stream(codec, rate, options | {"threads": "1"}, **size)
        for index, frame in enumerate(given.decode(video)):
            frame.pts, frame.time_base, frame.pict_type = index, 1 / rate, 0
            made.mux(stream.encode(frame))
        made.mux(stream.encode(None))
    return Item(artefact=[path])


def subtitled(media: Media, path: Path, random: Random) -> Path:
    lines = random.sample(["Where were you?", "Out. Walking.", "In this rain?", "", "I needed some air."], 5)
    corner = media.width // 5, round(media.height * random.uniform(0.72, 0.92))
    frames = (
        (second, cv2.putText(pixels.copy(), lines[int(second / 0.9) % 5], corner, 0, media.width / 520, (255,) * 3, 2))
        for second, pixels in timed_frames(media)
    )
    return write_video(path, frames, fps=media.fps)


def plant(clip: Path, folder: Path, judge: Judge, given: argparse.Namespace) -> list[Trial]:
    edge, seconds, only, seed = given.edge, given.seconds, tuple(given.only), f"{given.seed} {clip.name}"
    media, random = open_media(clip), Random(seed)
    frames = takewhile(lambda frame: frame[0] < seconds, timed_frames(media, min(edge, max(media.width, media.height))))
    source = open_case(Item(artefact=[write_video(folder / "source.mp4", frames, fps=media.fps, crf=16)]))
    short = source.files[0]
    twins = {"as it came": clip, "pulled down": other_frame_rate(short, folder)}
    twins["subtitled"] = subtitled(short, folder / "subtitled.mp4", random)
    for name in ("letterboxed", "resized"):
        (folder / name).mkdir()
        twins[name] = harmless_twin(source.item, name, folder / name).artefact[0]
    if short.fps > 20:
        held = (frame.rgb() for frame in short.frames_at(short.times[::2].repeat(2)))
        twins["on twos"] = write_video(folder / "twos.mp4", zip(short.times, held, strict=False), fps=short.fps)
    trials = [Trial(f"clean, {name}", Item(artefact=[path]), clean=source.item) for name, path in twins.items()]
    squeezed = transcoded(source.item, random.choice(list(ENCODERS)))
    trials.append(Trial("clean, other encoder", squeezed, clean=source.item))
    for planter in find_planters(["motion"]):
        for repeat in range(REPEATS.get(planter.name, 1) * planter.name.startswith(only)):
            (place := folder / f"{planter.name}{repeat}").mkdir(exist_ok=True)
            try:
                planted = planter.plant(Plot(source, [], Random(f"{seed} {place.name}"), place, judge))
            except Unsuitable:
                continue
            clean = planted.clean or source.item
            move = next((name for name, (words, _) in motion.MOVES.items() if clean.context.camera in words), None)
            known = (planter.tool, planter.findings, planted.where, move, clean, planter.dimensions)
            trials.append(Trial(planter.name, planted.flawed, *known))
            if planter is motion.freeze:
                squeezed = transcoded(planted.flawed, random.choice(list(ENCODERS)))
                trials.append(Trial("freeze, other encoder", squeezed, *known))
    return trials


def is_right(trial: Trial, judge: Judge) -> tuple[bool, str]:
    result = judge.tool(trial.tool, trial.item)
    if trial.move:
        moves = [move["move"] for move in result.values["moves"]]
        return trial.move in moves, f"{trial.move}: {moves}"
    found = [finding for finding in result.findings if finding.kind in (trial.findings or ACCUSATIONS)]
    seen = f"{trial.where and trial.where.when()}: {[(f.kind, f.when(), round(f.size, 2)) for f in result.findings]}"
    if not trial.where:
        return result.status == "ok" and not found, seen
    start = trial.where.start
    return any(start is None or abs(finding.start - start) <= PLACED_WITHIN for finding in found), seen


def tally_verdicts(trial: Trial, judge: Judge, counts: dict[str, Counter]) -> None:
    for dimension in trial.dimensions or ("shot.motion_smoothness", "shot.motion_texture", "shot.camera_movement"):
        if trial.name == "clean, as it came":  # It is longer than the source.
            continue
        before, after = (judge.score(item, dimension) for item in (trial.clean, trial.item))
        if trial.dimensions:
            claim, holds = "clean outscores planted", (before.score or 0) > (after.score or 9)
        else:
            claim, holds = "twin keeps its band", before.band == after.band
        counts[f"{dimension}: {claim}"][holds] += 1
        if not holds:
            print(f"not so: {claim}, {dimension}, {trial.item.artefact[0]}, {before.score} and {after.score}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--edge", type=int, default=480)
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="*", default=[""], help="beginnings of the trials' names")
    parser.add_argument("--verdicts", action="store_true", help="compare scores too, by the measured checks alone")
    arguments = parser.parse_args()
    only = tuple(arguments.only)
    judge, counts = Judge(model=RulesOnly()), defaultdict(Counter)
    for clip in sorted(arguments.folder.iterdir()):
        kept = arguments.work / clip.stem / "trials.pickle"
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(plant(clip, kept.parent, judge, arguments)))
        for trial in pickle.loads(kept.read_bytes()):
            if not trial.name.startswith(only):
                continue
            right, seen = is_right(trial, judge)
            counts[trial.name][right] += 1
            if not right:
                print(f"wrong: {trial.name}, {'/'.join(trial.item.artefact[0].parts[-3:])}, {seen}")
            if arguments.verdicts:
                tally_verdicts(trial, judge, counts)
    for name, count in sorted(counts.items()):
        print(f"{name}: {count[True]} of {count.total()}")


if __name__ == "__main__":
    main()
