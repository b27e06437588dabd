"""`shots` against PySceneDetect, on the same clips.

    python -m benchmarks.cuts FOLDER WORK --peer PYTHON [--known FILE=SECOND,SECOND ...]

Films with known joins are edited from FOLDER's clips: cuts between clips, cuts to a closer framing of the same take,
and dissolves, with flashes as bait. The clips are also tried as they are; `--known` gives the joins of those that
have any. PYTHON is an interpreter that has `scenedetect`.
"""

import argparse
import json
import subprocess
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps

from judge import Judge
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.writing import write_video
from tests.support.models import RulesOnly

FPS, SIZE, SHOTS = 24, (480, 270), 12
ONE_TAKE = 4.4  # Seconds at the head of each clip that are taken to hold no join.
CUT_SLACK, DISSOLVE_SLACK = 0.1, 0.35
PEER = """
import json, sys, time, cv2, scenedetect as s
cv2.setNumThreads(1)
for detector in (s.ContentDetector, s.AdaptiveDetector):
    began = time.process_time()
    cuts = [[float(start.get_seconds()) for start, _ in s.detect(path, detector())[1:]] for path in sys.argv[1:]]
    print(json.dumps([f"PySceneDetect {s.__version__} {detector.__name__}", cuts, time.process_time() - began]))
"""

Joins = list[tuple[float, str]]


def shot(media: Media, start: float, seconds: float, zoom: float) -> Iterator[np.ndarray]:
    for frame in media.frames_at(start + np.arange(round(seconds * FPS)) / FPS):
        picture = Image.fromarray(frame.content(640))
        yield np.asarray(ImageOps.fit(picture, SIZE, Image.Resampling.BILINEAR, (1 - 1 / zoom) / 2, (0.5, 0.3)))


def edit(clips: list[Media], path: Path, random: Random) -> Joins:
    frames: list[np.ndarray] = []
    joins: Joins = []
    media, end, zoom = None, 0.0, 1.0
    for _ in range(SHOTS):
        seconds, kind = random.uniform(0.8, 1.8), random.choices(("cut", "closer", "dissolve"), (7, 2, 2))[0]
        if kind == "closer" and media and zoom == 1 and end + seconds < min(media.duration, ONE_TAKE):
            start, zoom = end, random.uniform(1.4, 2)
        else:
            kind, zoom = kind.replace("closer", "cut"), 1.0
            media = random.choice([clip for clip in clips if clip is not media])
            start = random.uniform(0, max(0, min(media.duration, ONE_TAKE - 1.5) - seconds))
        new, end = list(shot(media, start, seconds, zoom)), start + seconds
        if random.random() < 0.15:
            new[len(new) // 2] = new[len(new) // 2] // 3 + 170
        overlap = random.randint(6, 10) if kind == "dissolve" and frames else 0
        for step in range(overlap):
            share = (step + 1) / (overlap + 1)
            frames[step - overlap] = (frames[step - overlap] * (1 - share) + new[step] * share).astype(np.uint8)
        joins += [((len(frames) - overlap / 2) / FPS, kind)] if frames else []
        frames += new[overlap:]
    write_video(path, ((n / FPS, pixels) for n, pixels in enumerate(frames)), fps=FPS, crf=23)
    return joins


def report(name: str, truths: dict[Path, Joins], found: list[list[float]], seconds: float) -> None:
    counts: dict[str, Counter] = defaultdict(Counter)
    false = 0
    for (path, joins), cuts in zip(truths.items(), found, strict=True):
        left = list(cuts)
        for at, kind in joins:
            near = [cut for cut in left if abs(cut - at) <= (DISSOLVE_SLACK if kind == "dissolve" else CUT_SLACK)]
            counts[kind][bool(near)] += 1
            left = [cut for cut in left if cut not in near[:1]]
            if not near and name == "shots":
                print(f"missed: {path.name}, {kind} at {at:.2f} s")
        false += len(left)
        if left and name == "shots":
            print(f"false: {path.name}, {left}")

    def f1(*kinds: str) -> float:
        hit, missed = (sum(counts[kind][outcome] for kind in kinds) for outcome in (True, False))
        return 2 * hit / (2 * hit + missed + false)

    kinds = ", ".join(f"{kind} {count[True]}/{count.total()}" for kind, count in sorted(counts.items()))
    scores = f"F1 {f1('cut', 'closer'):.3f} on cuts, {f1(*counts):.3f} on all joins"
    print(f"{name}: {scores}; {kinds}; {false} false; {seconds:.1f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--films", type=int, default=10)
    parser.add_argument("--known", nargs="*", default=[], help="a dissolve's middle is written with a tilde: ~4.8")
    arguments = parser.parse_args()
    clips = [open_media(path) for path in sorted(arguments.folder.iterdir())]
    known = dict(entry.split("=") for entry in arguments.known)
    truths = {
        clip.path: [
            (float(at.lstrip("~")), "dissolve" if at.startswith("~") else "cut")
            for at in filter(None, known.get(clip.path.name, "").split(","))
        ]
        for clip in clips
    }
    uncut = [clip for clip in clips if all(at > ONE_TAKE for at, _ in truths[clip.path])]
    arguments.work.mkdir(parents=True, exist_ok=True)
    for number in range(arguments.films):
        film, joins = (arguments.work / f"film{number}{suffix}" for suffix in (".mp4", ".json"))
        if not joins.exists():
            joins.write_text(json.dumps(edit(uncut, film, Random(number))))
        truths[film] = json.loads(joins.read_text())
    with TemporaryDirectory() as home:
        judge, began = Judge(model=RulesOnly(), home=Path(home)), time.process_time()
        found = [judge.tool("shots", path).values["cuts"] for path in truths]
        report("shots", truths, found, time.process_time() - began)
    began = time.process_time()
    for path in truths:
        deque(open_media(path).frames(), maxlen=0)
    print(f"decoding alone: {time.process_time() - began:.1f} CPU s")
    if arguments.peer:
        peer = subprocess.run([arguments.peer, "-c", PEER, *truths], stdout=subprocess.PIPE, text=True, check=True)
        for name, found, seconds in map(json.loads, peer.stdout.splitlines()):
            report(name, truths, found, seconds)


if __name__ == "__main__":
    main()
