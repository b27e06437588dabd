"""Keyframe matching: its speed beside the literal method, and its accuracy on real generated videos.

python benchmarks/keyframes.py speed VIDEO...   One 10 s 720p clip is cut from the videos, with six keyframes.
python benchmarks/keyframes.py pairs FOLDER     Videos with their keyframes: pairs.csv, or NAME.mp4 and NAME_first.png.
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from judge_tools.feeds.thumbnails import Thumbnails
from judge_tools.keyframes.footage import Footage
from judge_tools.keyframes.inputs import Inputs, Position, Reference
from judge_tools.keyframes.mapping import map_shots
from judge_tools.keyframes.responses import Matching, metrics
from judge_tools.keyframes.scores import IDENTICAL_PSNR, Scores, compared, descriptors, patch_grid
from judge_tools.keyframes.windows import Plan, windows
from judge_tools.networks.picture_embedder import picture_embedder
from PIL import Image
from skimage.metrics import peak_signal_noise_ratio, structural_similarity

from judge import Judge
from judge.analysis.probe.filters import filling
from judge.items.item import as_item
from judge.media.opening import open_media
from judge.media.pictures import crop, fitted, resize
from judge.media.writing import write_video
from judge.records.keyframes import METRICS

SECONDS, FPS, SIZE, KEYFRAMES = 10, 24, (1280, 720), 6


def literal(judge, item):
    """Embeds every frame, then takes PSNR and SSIM of every pair, at the sizes in the judge's thresholds.

    The keyframes must have the video's shape. Gives the metrics, the responses, and CPU seconds by step.
    """
    item, limits, spent = as_item(item), judge.settings.keyframe_thresholds, Counter()
    media, embedder = open_media(item.artefact[0]), judge.lab.networks.load(picture_embedder)
    size = fitted(media.width, media.height, min(limits.side, max(media.width, media.height)))
    keys = [resize(open_media(key.image).frame_at().rgb(), size) for key in item.context.keyframes]

    def timed(step, work, *arguments):
        started = time.process_time()
        result = work(*arguments)
        spent[step] += time.process_time() - started
        return result

    frames = timed("decode", lambda: [compared(frame, size) for frame in media.frames()])
    vectors = timed("embed", descriptors, embedder, keys + frames, patch_grid(keys[0], limits.patches))
    pixel_scores = np.array([[timed("pixels", _pixel_scores, key, frame) for frame in frames] for key in keys])
    cosine = np.minimum(1, vectors[: len(keys)] @ vectors[len(keys) :].T)
    scores = Scores(cosine, pixel_scores[..., 0], pixel_scores[..., 1])

    thumbnails = judge.lab.feeds.read(media, Thumbnails)
    footage = Footage(thumbnails["time"], media.duration, thumbnails["grey"], limits)
    positions = [Position(key.role, key.shot, key.at) for key in item.context.keyframes]
    plan = Plan.of(positions, item.context.structure)
    segments = footage.segments(judge.tool("shots", item).values["files"][0]) if plan.by_shot else [footage.whole]
    mapping, _ = map_shots(plan, segments, footage, np.where(scores.valid(limits), cosine, np.nan), None)
    inputs = Inputs(positions, [Reference(key) for key in keys], size)
    matching = Matching(inputs, plan, windows(plan, mapping, segments), footage, scores, limits)
    responses = matching.responses()
    return metrics(responses, plan, minimal=False)[0], responses, spent


def _pixel_scores(key, frame):
    with np.errstate(divide="ignore"):
        psnr = min(IDENTICAL_PSNR, peak_signal_noise_ratio(key, frame))
    return psnr, structural_similarity(*(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) for pixels in (key, frame)))


def redrawn(pixels):
    """A generator gives its keyframe back a little off: here it is 1% closer, sharper and warmer."""
    closer = resize(crop(pixels, (0.005, 0.005, 0.995, 0.995)), SIZE)
    sharper = cv2.addWeighted(closer, 1.6, cv2.GaussianBlur(closer, (0, 0), 3), -0.6, 0)
    return cv2.multiply(sharper, (1.03, 1, 0.97, 1))


def cut_clip(videos, folder, is_redrawn=False):
    """An equal part of each video, and six of the clip's frames as JPEG keyframes with timestamps."""
    count, keyframes = SECONDS * FPS, []
    marks = set(np.linspace(count / KEYFRAMES / 2, count - count / KEYFRAMES / 2, KEYFRAMES).astype(int))

    def frames():
        for video, numbers in zip(videos, np.array_split(np.arange(count), len(videos)), strict=True):
            for number, frame in zip(numbers, open_media(video).frames_at(np.arange(len(numbers)) / FPS), strict=True):
                pixels = filling(frame.content(), SIZE)
                if number in marks:
                    Image.fromarray(redrawn(pixels) if is_redrawn else pixels).save(
                        folder / f"{number}.jpg", quality=85
                    )
                    keyframes.append({"image": folder / f"{number}.jpg", "at": float(number / FPS)})
                yield float(number / FPS), pixels

    return {"artefact": write_video(folder / "clip.mp4", frames(), fps=FPS), "context": {"keyframes": keyframes}}


def speed(judge, videos, folder, is_redrawn):
    item = cut_clip(videos, folder, is_redrawn)
    # Loading and warming up the network is left out of both.
    judge.lab.networks.load(picture_embedder).tokens([np.zeros((32, 32, 3), np.uint8)])
    seconds = []
    for _ in range(2):
        started = time.process_time()
        report = judge.keyframes(item)
        seconds.append(time.process_time() - started)
    values, responses, spent = literal(judge, item)
    steps = ", ".join(f"{step} {cost:.1f}" for step, cost in spent.items())
    print(f"CPU seconds: literal {spent.total():.1f} ({steps}); ours {seconds[0]:.1f}, and {seconds[1]:.2f} again")
    print(f"{spent.total() / seconds[0]:.1f} times as fast")
    theirs, ours = outcome(values, responses), outcome(report.model_dump(), report.keyframes)
    print(f"literal: {theirs}\nours:    {ours}\nThey are {'the same' if ours == theirs else 'DIFFERENT'}.")


def outcome(values, responses):
    """The six figures, and each keyframe's match and best frame."""
    times = [(response.time, response.best_time) for response in responses]
    return {name: values[name] for name in METRICS}, [[t and round(t, 3) for t in pair] for pair in times]


def true_keyframes(folder):
    """(video, keyframe, role)."""
    for sheet in sorted(folder.rglob("pairs.csv")):
        for row in csv.DictReader(sheet.read_text(encoding="utf-8").splitlines()):
            yield from ((sheet.parent / row["video"], sheet.parent / row[r], r) for r in ("first", "last") if row[r])
    for video in sorted(folder.rglob("*.mp4")):
        if (first := video.with_name(f"{video.stem}_first.png")).exists():
            yield video, first, "first"


def pairs(judge, folder, tuned_on):
    known, right = list(true_keyframes(folder)), Counter()
    for video in dict.fromkeys(video for video, _, _ in known):
        own = [{"image": key, "role": role} for source, key, role in known if source == video]
        others = [key for source, key, _ in known if source != video]
        item = {"artefact": video, "context": {"keyframes": own}}
        true = judge.keyframes(item)
        false = judge.keyframes({"artefact": video, "context": {"keyframes": others}}).keyframes
        part = "tuning" if video.name in tuned_on else "held out"
        right.update((part, "true", key.matched) for key in true.keyframes)
        right.update((part, "other", key.best_time is None) for key in false)
        print(video.name, part, {name: getattr(true, name) for name in METRICS}, [f.note for f in true.findings])
        print("  true:", [key.closest.model_dump() for key in true.keyframes])
        print(
            "  others, at most:", [max(getattr(k.closest, name) for k in false) for name in ("cosine", "psnr", "ssim")]
        )
    for part, kind in sorted({(part, kind) for part, kind, _ in right}):
        good, bad = right[part, kind, True], right[part, kind, False]
        print(f"{part}: {good} of {good + bad} {kind} keyframes {'match' if kind == 'true' else 'match nowhere'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=("speed", "pairs"))
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--tuned-on", nargs="*", default=["00.gif", "girl3.gif", "walk.gif"], help="Counted apart.")
    parser.add_argument("--redrawn", action="store_true", help="speed: no frame is just like its keyframe.")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        judge = Judge(home=Path(folder) / "home")
        if arguments.what == "speed":
            speed(judge, arguments.paths, Path(folder), arguments.redrawn)
        else:
            pairs(judge, arguments.paths[0], arguments.tuned_on)


if __name__ == "__main__":
    main()
