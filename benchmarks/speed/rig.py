"""What the speed benchmarks share: clips, clocks, and judges with nothing cached."""

import os
import sys
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

from judge import Item, Judge
from judge.analysis.probe.filters import filling
from judge.media.opening import open_media
from judge.media.sound import SPEECH_RATE, read_sound
from judge.media.writing import write_video
from tests.support.models import RulesOnly
from tests.support.servers import Running

FPS = 25
WITHOUT_A_MODEL = [sys.executable, "-m", "tests.triage.without_a_model"]
_VIDEO_SUFFIXES = (".mp4", ".mov", ".mkv", ".webm", ".mpg", ".avi")
_PROMPT = "A person speaks to the camera. Medium shot, static camera."


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float
    output: str

    def __str__(self):
        return f"{self.cpu:.1f} CPU-s, {self.wall:.1f} s, {self.megabytes:.0f} MB"


def at_720p(frame):
    return filling(frame.content(), (1280, 720) if frame.size[0] > frame.size[1] else (720, 1280))


class Rig:
    def __init__(self, clips, folder, subject=None):
        self.folder = folder
        self.clips = [open_media(path) for path in sorted(clips.iterdir()) if path.suffix.lower() in _VIDEO_SUFFIXES]
        if not self.clips:
            sys.exit(f"There is no video in {clips}.")
        named = [media for media in self.clips if subject in (None, media.path.name)]
        if not named:
            sys.exit(f"There is no {subject} in {clips}.")
        self.subject = max(named, key=lambda media: (media.has_audio, media.width * media.height))

    def new_folder(self):
        return Path(mkdtemp(dir=self.folder))

    def judge(self):
        """Its cache is empty, but networks that this process has loaded stay loaded."""
        return Judge(model=RulesOnly(), home=self.new_folder())

    def excerpt(self, seconds, start=0.0, paint=at_720p):
        """Of the subject, which is looped if it is too short."""
        media, times = self.subject, np.arange(round(seconds * FPS)) / FPS
        frames = zip(times.tolist(), map(paint, media.frames_at((start + times) % media.duration)), strict=True)
        sound = np.resize(np.roll(read_sound(media), -round(start * SPEECH_RATE)), round(seconds * SPEECH_RATE))
        return write_video(self.new_folder() / "clip.mp4", frames, (sound, SPEECH_RATE), fps=FPS)

    @cached_property
    def shot(self):
        """Ten seconds at 720p, with a prompt, and with what is said in it as its line."""
        path = self.excerpt(10)
        said = self.judge().tool("transcribe", path).values.get("text")
        return Item(artefact=[path], context={"prompt": _PROMPT, "dialogue": [{"line": said}] if said else []})

    def run(self, *command, home=None):
        """A process of its own; by default with an empty home."""
        environment, started = os.environ | {"JUDGE_HOME": str(home or self.new_folder())}, time.perf_counter()
        with Running(command, self.new_folder() / "log", env=environment) as running:
            _, status, usage = os.wait4(running.process.pid, 0)
            running.process.returncode = os.waitstatus_to_exitcode(status)
        assert running.process.returncode in (0, 1), running.output  # 1 is a low or inconclusive band.
        assert "Traceback" not in running.output, running.output
        cpu = usage.ru_utime + usage.ru_stime
        return Cost(cpu, time.perf_counter() - started, usage.ru_maxrss / 1024, running.output)

    def item_file(self, item):
        (path := self.new_folder() / "item.json").write_text(item.model_dump_json(exclude_defaults=True))
        return path


def timed(function, *arguments):
    """The CPU seconds of all this process's threads, and the result."""
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def against(ratio, target, *, most=False):
    is_met = ratio <= target if most else ratio >= target
    return f"{ratio:.2f}x ({'at most' if most else 'at least'} {target:g}x: {'met' if is_met else 'MISSED'})"
