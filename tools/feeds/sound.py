"""A file's sound, on the picture's clock. With no audio track, every array is empty."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from judge.evidence.feed import Feed
from judge.media.sound import SPEECH_RATE, Samples, sound_blocks

from ..networks.speech import VAD_SAMPLES, speech_finder

STEP = 0.01
"""Seconds between the rows of `level`, `weighted`, `bands` and `speech`."""
CREST_STEP = 0.05
BAND_EDGES = np.array([100, 200, 300, 500, 750, 1050, 1400, 1850, 2400, 3000, 4000, 5200, 7000])
FLOOR_DB = -100.0

_CHUNK_SECONDS = 10
_FULL_RATE = 48_000  # The rate for which ITU-R BS.1770 gives its filter.
_K_WEIGHTING = np.array(
    [
        [1.53512485958697, -2.69169618940638, 1.19839281085285, 1.0, -1.69065929318241, 0.73248077421585],
        [1.0, -2.0, 1.0, 1.0, -1.99004745483398, 0.99007225036621],
    ]
)
_HOP, _WINDOW = round(STEP * SPEECH_RATE), 400
_CEILINGS_TRIED = 0.96 ** np.arange(10)
_ZONES = np.array([0.7, 0.9, 1.1, 1e6])  # Of a ceiling: the shoulder, the pile, and what is over it.
_CANCELLED = 0.1  # Channels whose mix keeps less of their power than this are out of phase.


def decibels(power: NDArray[np.floating]) -> NDArray[np.float32]:
    return np.asarray(10 * np.log10(np.maximum(power, 10 ** (FLOOR_DB / 10))), np.float32)


class Waveform(Feed):
    """`samples`: mono at 16 kHz. `bands`: dBFS between `BAND_EDGES`."""

    def finish(self) -> None:
        window = np.hanning(_WINDOW).astype(np.float32)
        bins = np.searchsorted(np.fft.rfftfreq(_WINDOW, 1 / SPEECH_RATE), BAND_EDGES)
        overhang = (_WINDOW - _HOP) // 2
        carried = np.zeros(overhang, np.float32)
        for chunk in _chunks(sound_blocks(self.media, SPEECH_RATE)):
            mono = _mixed(chunk)
            self.out.extend("samples", mono.astype(np.float16))
            joined = np.concatenate([carried, mono])
            if len(joined) >= _WINDOW:
                frames = np.lib.stride_tricks.sliding_window_view(joined, _WINDOW)[::_HOP]
                power = np.abs(np.fft.rfft(frames * window)) ** 2 * (2 / _WINDOW / (window @ window))
                self.out.extend("bands", decibels(np.add.reduceat(power, bins, axis=1)[:, :-1]))
                carried = joined[len(frames) * _HOP :]


class Levels(Feed):
    """Measured on every channel, over the full bandwidth.

    Arrays:
        level: dBFS of the loudest channel, without its DC offset.
        weighted: K-weighted power, summed over the channels.
        crest: Every `CREST_STEP`, of the loudest channel: the magnitude near the peak at which samples pile up most,
            the share of samples within a tenth of it, the share on the shoulder below, and the share of the power that
            is one pure tone.
    """

    def finish(self) -> None:
        from scipy.signal import sosfilt

        state = None
        for chunk in _chunks(sound_blocks(self.media, _FULL_RATE)):
            state = np.zeros((2, len(chunk), 2)) if state is None else state
            weighted, state = sosfilt(_K_WEIGHTING, chunk, zi=state)
            self.out.extend("weighted", (_framed(weighted, STEP) ** 2).mean(axis=2).sum(axis=0).astype(np.float32))
            self.out.extend("level", decibels(_framed(chunk, STEP).var(axis=2).max(axis=0)))
            self.out.extend("crest", crests(_framed(chunk, CREST_STEP)))


class Speech(Feed):
    """`speech`: the probability that somebody is speaking."""

    needs = (Waveform,)
    networks = (speech_finder,)

    def finish(self) -> None:
        samples = self.read(Waveform)["samples"]
        if len(samples):
            likely = self.load(speech_finder).probabilities(samples)
            self.out.extend("speech", likely[np.arange(len(samples) // _HOP) * _HOP // VAD_SAMPLES])


def _chunks(blocks: Iterable[tuple[Samples, int]]) -> Iterator[Samples]:
    """Whole seconds, so that no frame straddles two chunks."""
    waiting: list[Samples] = []
    count = 0
    for block, rate in blocks:
        waiting.append(np.clip(np.nan_to_num(block), -8, 8))
        count += block.shape[1]
        while count >= (size := _CHUNK_SECONDS * rate):
            joined = np.concatenate(waiting, axis=1)
            yield joined[:, :size]
            waiting, count = [joined[:, size:]], count - size
    if count:
        yield np.concatenate(waiting, axis=1)


def _mixed(chunk: Samples) -> Samples:
    mix, powers = chunk.mean(axis=0), chunk.var(axis=1)
    return np.asarray(mix if mix.var() >= _CANCELLED * powers.mean() else chunk[powers.argmax()])


def _framed(chunk: NDArray[np.floating], seconds: float) -> NDArray[np.floating]:
    size = round(seconds * _FULL_RATE)
    count = chunk.shape[1] // size
    return chunk[:, : count * size].reshape(len(chunk), count, size)


def crests(blocks: NDArray[np.floating]) -> NDArray[np.float32]:
    """From channels x blocks x samples. A codec ripples flat tops, so the ceiling is looked for below the peaks."""
    loudest = blocks[(blocks**2).mean(axis=2).argmax(axis=0), np.arange(blocks.shape[1])]
    magnitudes = np.sort(np.abs(loudest), axis=1)
    tried = magnitudes[:, int(0.98 * loudest.shape[1]), np.newaxis] * _CEILINGS_TRIED
    below = [np.searchsorted(row, np.outer(_ZONES, heights)) for row, heights in zip(magnitudes, tried, strict=True)]
    zones = np.diff(np.reshape(below, (-1, len(_ZONES), len(_CEILINGS_TRIED))), axis=1) / loudest.shape[1]
    shoulder, pile, over = zones.transpose(1, 0, 2)
    best = np.arange(len(loudest)), (pile - shoulder - over).argmax(axis=1)
    power = np.abs(np.fft.rfft(loudest * np.hanning(loudest.shape[1]))) ** 2
    purity = np.partition(power, -4, axis=1)[:, -4:].sum(axis=1) / (power.sum(axis=1) + 1e-20)
    return np.stack([tried[best], pile[best], shoulder[best], purity], axis=1).astype(np.float32)
