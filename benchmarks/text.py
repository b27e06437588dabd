"""Measures ocr_track on signs and subtitles painted into real clips.

    python benchmarks/text.py CLIPS_FOLDER WORK_FOLDER FONT [FONT ...]

The fonts must have Chinese glyphs. Clips made in WORK_FOLDER are used again.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from random import Random

import cv2
import numpy as np
from judge_tools.text_match import character_error_rate, normalise

from judge import Judge
from judge.analysis.probe.lettering import WORDS, Sign, misspelt, overlaid
from judge.analysis.probe.planting import timed_frames
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.pictures import Pixels
from judge.media.writing import write_video

SECONDS, SIDE = 3.0, 768
CHINESE = (
    "深夜面馆",
    "人民医院",
    "幸福超市",
    "江城大酒店",
    "老王烧烤",
    "营业中",
    "总裁办公室",
    "平安药房",
    "长途汽车站",
)
NEAR_MISSES = dict(zip("馆院超酒烤营裁药汽夜民福城烧业室房途", "官完起洒考管栽约气液氏副诚绕亚窒防涂", strict=True))
LINES = (
    ("你走吧", "我走吧", "这份合同我不会签的"),
    ("三年前的那个晚上", "你到底去了哪里", "你到底去了那里"),
    ("Where are you going", "Where are we going", "I told you already"),
    ("妈，我回来了", "爸，我回来了", "欠你的20万明天就还"),
    ("He is my brother", "She is my mother", "Nobody leaves this room"),
)
KINDS = ("changed", "changed", "changed", "passed_over", "stays_hidden", "leaves_frame", "subtitles")
Paint = Callable[[Pixels, float], Pixels]


def scenario(kind: str, random: Random, fonts: list[Path], at: float, length: float) -> tuple[Paint, tuple[str, ...]]:
    font, right = random.choice(fonts), random.choice(random.choice((CHINESE, WORDS)))
    sign = Sign.somewhere(random, font)
    if kind == "subtitles":
        lines, y, size = random.choice(LINES), random.uniform(0.7, 0.92), random.uniform(0.04, 0.065)
        return lambda pixels, t: overlaid(pixels, lines[int(3 * t / length)], (0.5, y), size, font=font)[0], lines
    if kind == "changed":
        if right in CHINESE:
            old = random.choice([character for character in right if character in NEAR_MISSES])
            wrong = right.replace(old, NEAR_MISSES[old])
        else:
            wrong = misspelt(right, random)
        return lambda pixels, t: sign.on(pixels, wrong if t >= at else right, t, right), (right, wrong)
    if kind == "leaves_frame":
        moving = replace(sign, drift=(random.choice((-1, 1)) * random.uniform(0.13, 0.25), 0.0))
        return lambda pixels, t: moving.on(pixels, right, t), (right,)
    stop, from_left = (random.uniform(0.15, 0.5) if kind == "stays_hidden" else 2.0), random.random() < 0.5

    def behind_something(pixels: Pixels, second: float) -> Pixels:
        """A round piece of the picture itself moves in front of the sign."""
        x0, y0, x1, y1 = np.array(sign.box(pixels, right, second)) * (pixels.shape[1::-1] * 2)
        along, radius = min(stop, 1.4 * second / length - 0.2), round(0.6 * (y1 - y0))
        mask = np.zeros(pixels.shape[:2], np.uint8)
        centre = round(x0 + (along if from_left else 1 - along) * (x1 - x0)), round((y0 + y1) / 2)
        cv2.ellipse(mask, centre, (radius * 2 // 3, radius * 2), 0, 0, 360, 255, -1)
        return np.where(mask[..., np.newaxis] > 0, pixels[::-1], sign.on(pixels, right, second))

    return behind_something, (right,)


def trial(judge: Judge, media: Media, kind: str, path: Path, fonts: list[Path], counts: Counter[str]) -> None:
    random, length = Random(path.stem), min(SECONDS, media.duration)
    at = media.shown_at(random.uniform(0.3, 0.7) * length)
    paint, texts = scenario(kind, random, fonts, at, length)
    if not path.exists():
        frames = takewhile(lambda frame: frame[0] < length, timed_frames(media, SIDE))
        write_video(path, ((t, paint(pixels, t)) for t, pixels in frames), fps=media.fps, crf=24, preset="superfast")
    began = time.process_time()
    result = judge.tool("ocr_track", path)
    counts.update({kind: 1, "cpu_ms": round(1000 * (time.process_time() - began)), "video_ms": round(1000 * length)})
    counts["answered"] += result.status == "ok"
    is_right = not result.findings
    if kind == "changed":
        is_right = any(abs((finding.start or 0) - at) <= 0.25 for finding in result.findings)
    counts[f"{kind}_right"] += is_right
    for n, line in enumerate(texts if kind == "subtitles" else ()):
        shown = [t["text"] for t in result.values["tracks"] if t["start"] <= (n + 0.5) * length / 3 <= t["end"]]
        size, errors = len(normalise(line)), min((character_error_rate(line, text) for text in shown), default=1.0)
        counts.update({"subtitle_characters": size, "subtitle_errors": round(size * errors)})
        is_right &= not errors
    if not is_right:
        print(path.name, texts, f"{at:.2f}", result.summary, flush=True)


def main(clips: Path, work: Path, *fonts: Path) -> None:
    judge, counts = Judge(), Counter[str]()
    work.mkdir(exist_ok=True)
    for clip in sorted(clips.iterdir()):
        for n, kind in enumerate(KINDS):
            trial(judge, open_media(clip), kind, work / f"{clip.stem}-{n}-{kind}.mp4", list(fonts), counts)
    print(dict(counts))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
