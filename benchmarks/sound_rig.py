"""What the sound benchmarks share: the feeds, planting in the sound alone, and rougher copies of speech to fit on."""

import tempfile
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from judge_tools.sound.track import SOUND_FEEDS, Track
from scipy.signal import fftconvolve, lfilter, resample_poly

from judge import Item
from judge.analysis.probe.planters import sound as planters
from judge.analysis.probe.planting import Plot, Unsuitable
from judge.evidence.cache import Cache
from judge.evidence.networks import Networks
from judge.evidence.single_pass import Feeds
from judge.media.opening import open_media
from judge.media.writing import write_video
from judge.settings import Settings

SETTINGS = Settings.load()
NETWORKS = Networks(SETTINGS)
FEEDS = Feeds(Cache(SETTINGS.home / "cache"), NETWORKS)


def track_of(media, duration=None):
    return Track(duration or media.duration, *(FEEDS.read(media, feed) for feed in SOUND_FEEDS))


def sound_alone(plot, sound):
    frames = [(0.0, np.zeros((16, 16, 3), np.uint8))]
    path = write_video(plot.folder / "sound.mp4", frames, (sound.samples, sound.rate), fps=1 / sound.seconds)
    return Item(artefact=[path])


def trials(planter, case, judge, repeats, seed):
    """Only the sound is encoded (AAC), which is many times quicker than `judge probe`."""
    for repeat in range(repeats):
        with tempfile.TemporaryDirectory() as folder, patch.object(planters, "with_sound", sound_alone):
            try:
                planted = planter.plant(
                    Plot(case, [], Random(f"{seed} {case.item.name} {repeat}"), Path(folder), judge)
                )
            except Unsuitable:
                return
            yield planted, track_of(open_media(planted.flawed.artefact[0]), case.files[0].duration)


def varied(speech, stretch, random=None):
    """Slower and deeper by `stretch`; with `random`, also in another room, microphone and noise."""
    speech = resample_poly(speech, round(20 * stretch), 20)
    if random:
        echo = random.normal(0, random.uniform(0, 0.04), 4000) * np.exp(-np.arange(4000) / random.uniform(200, 900))
        spectrum = np.fft.rfft(speech + fftconvolve(speech, echo)[: len(speech)])
        colour = np.interp(np.linspace(0, 1, len(spectrum)) ** 0.5, np.linspace(0, 1, 6), random.normal(0, 3, 6))
        speech = np.fft.irfft(spectrum * 10 ** (colour / 20), len(speech))
        noise = lfilter([1], [1, -random.uniform(0.5, 0.98)], random.normal(size=len(speech)))
        speech += noise / noise.std() * speech.std() * 10 ** (-random.uniform(10, 35) / 20)
    return (speech / np.abs(speech).max() / 2).astype(np.float32)
