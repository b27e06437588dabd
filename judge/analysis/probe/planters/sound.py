"""Defects of the soundtrack."""

from pathlib import Path
from typing import Any

import numpy as np

from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter
from judge.analysis.probe.soundtracks import (
    RATE,
    episode,
    one_voice,
    shot_with,
    sound_of,
    spoken_lines,
    with_sound,
)
from judge.items.item import Item, Line
from judge.media.sound import Samples
from judge.records.place import Place
from judge.records.result import Result

RECOVERED_WITHIN_MS = 60
_KNOWN_BY_SECONDS = 1.0  # Nobody knows a voice by one word.
_OTHER_WORDS = (
    "give me the money before tomorrow morning or we will never speak about your brother again",
    "你把钱还给我不然明天就别想见到你弟弟这件事没有商量",
)
_SOUND, _SPEECH = ("shot.sound_music",), ("shot.speech_quality",)
_AT_CUTS, _VOICES = ("episode.sound_continuity",), ("episode.speech_continuity",)


@planter("video", tool="audio_quality", findings=("dropout",), dimensions=_SOUND)
def dropout(plot: Plot) -> Planted:
    sound, seconds = sound_of(plot), plot.random.uniform(0.15, 1.0)
    starts = [plot.random.uniform(0.3, sound.seconds - seconds - 0.3) for _ in range(20)]
    start = next((at for at in starts if sound.is_audible(at - 0.02, at + 0.02)), None)
    if start is None:
        raise Unsuitable
    sound.between(start, start + seconds)[:] = 0
    return Planted(with_sound(plot, sound), Place(start=start, end=start + seconds), seconds)


@planter("video", tool="audio_quality", findings=("clipping",), dimensions=_SOUND)
def clipping(plot: Plot) -> Planted:
    """A loud passage overloads: at full scale, or earlier in the chain, with the volume turned down since."""
    sound, seconds = sound_of(plot), plot.random.uniform(0.5, 1.5)
    starts = [plot.random.uniform(0, sound.seconds - seconds) for _ in range(4)]
    start = max(starts, key=lambda at: float(sound.between(at, at + 0.2).std()))
    passage, overload = sound.between(start, start + seconds), plot.random.uniform(9, 20)
    peak = max(1e-4, float(np.percentile(np.abs(passage), 99.5)))
    ceiling = plot.random.choice((1.0, 1.0, float(np.abs(sound.samples).max())))
    passage[:] = np.clip(passage / peak * 10 ** (overload / 20), -1, 1) * ceiling
    flat = np.flatnonzero((np.abs(passage) >= ceiling).any(axis=0)) / sound.rate
    return Planted(with_sound(plot, sound), Place(start=start + flat[0], end=start + flat[-1]), overload)


@planter("video", tool="audio_quality", findings=("loudness_jump",), dimensions=_SOUND)
def loudness_jump(plot: Plot) -> Planted:
    sound, decibels = sound_of(plot, 2.8), plot.random.uniform(12, 22)
    at = plot.random.uniform(1.1, sound.seconds - 1.1)
    sound.between(*plot.random.choice(((0, at), (at, sound.seconds))))[:] *= 10 ** (-decibels / 20)
    return Planted(with_sound(plot, sound), Place(start=at, end=at), decibels)


@planter("video", tool="audio_quality", findings=("silence",), dimensions=_SOUND)
def silent_track(plot: Plot) -> Planted:
    sound = sound_of(plot)
    sound.samples[:] = 0
    return Planted(with_sound(plot, sound))


@planter("video", tool="lip_sync", findings=("av_offset",), dimensions=("shot.av_sync",))
def shifted_audio(plot: Plot) -> Planted:
    sound, before = sound_of(plot), plot.judge.tool("lip_sync", plot.source.item)
    if any(gap.absent and gap.kind is None for gap in before.gaps):
        raise Unsuitable
    late_ms = plot.random.choice((-1, 1)) * plot.random.uniform(200, 500)
    shift = round(late_ms / 1000 * sound.rate)
    sound.samples[:] = np.roll(sound.samples, shift, axis=1)
    sound.samples[:, slice(shift) if shift > 0 else slice(shift, None)] = 0

    def caught(result: Result) -> bool:
        offset, expected = result.values.get("offset_ms"), late_ms + (before.values.get("offset_ms") or 0)
        return offset is not None and abs(offset - expected) <= RECOVERED_WITHIN_MS

    return Planted(with_sound(plot, sound), size=late_ms, caught=caught)


def _script(plot: Plot) -> tuple[list[dict[str, Any]], int]:
    """The source's lines, and the number of one that lasts a second or more."""
    lines = spoken_lines(plot, plot.source)
    long_enough = [n for n, line in enumerate(lines) if line["end"] - line["start"] >= 1]
    if not long_enough:
        raise Unsuitable
    return lines, plot.random.choice(long_enough)


def _scripted(item: Item, lines: list[dict[str, Any]]) -> Item:
    dialogue = [Line(speaker=line["speaker"], line=line["line"]) for line in lines]
    return item.model_copy(update={"context": item.context.model_copy(update={"dialogue": dialogue})})


def _finds(*kinds: str) -> Any:
    return lambda result: any(finding.kind in kinds for finding in result.findings)


@planter("video", tool="transcribe", findings=("wrong_words", "missing_line"), dimensions=_SPEECH)
def wrong_words(plot: Plot) -> Planted:
    """The script asks for other words than a third to two thirds of a line."""
    lines, n = _script(plot)
    unspaced = any("\u4e00" <= character <= "\u9fff" for character in lines[n]["line"])
    words, others = (list(text) if unspaced else text.split() for text in (lines[n]["line"], _OTHER_WORDS[unspaced]))
    count = min(len(others), max(2, round(len(words) * plot.random.uniform(1 / 3, 2 / 3))))
    first, source = plot.random.randint(0, max(0, len(words) - count)), plot.random.randint(0, len(others) - count)
    words[first : first + count] = others[source : source + count]
    changed = [*lines[:n], lines[n] | {"line": ("" if unspaced else " ").join(words)}, *lines[n + 1 :]]
    flawed, clean = (_scripted(plot.source.item, script) for script in (changed, lines))
    return Planted(flawed, size=count / len(words), clean=clean, caught=_finds("wrong_words", "missing_line"))


@planter("video", tool="transcribe", findings=("wrong_words", "missing_line"), dimensions=_SPEECH)
def missing_words(plot: Plot) -> Planted:
    """A line, or its second half, is replaced by faint room tone."""
    (lines, n), sound = _script(plot), sound_of(plot)
    start, end = lines[n]["start"], lines[n]["end"]
    passage = sound.between(plot.random.choice((start, (start + end) / 2)), end + 0.1)
    passage[:] = np.random.default_rng(plot.random.getrandbits(32)).normal(0, 0.001, passage.shape)
    flawed, clean = (_scripted(item, lines) for item in (with_sound(plot, sound), plot.source.item))
    return Planted(flawed, clean=clean, caught=_finds("wrong_words", "missing_line"))


def _changed_after_a_cut(plot: Plot, gain: float, hiss: float = 0.0) -> Planted:
    sound = sound_of(plot, 2.8)
    at = round(plot.random.uniform(0.35, 0.65) * sound.seconds * 4) / 4
    first, rest = shot_with(plot, "1", sound.between(0, at), sound.rate), sound.between(at, sound.seconds)
    noise = np.random.default_rng(plot.random.getrandbits(32)).normal(0, hiss * sound.samples.std(), rest.shape)
    clean, flawed = (
        episode(first, shot_with(plot, name, samples, sound.rate, at))
        for name, samples in (("2", rest), ("changed", (gain * rest + noise).astype(np.float32)))
    )
    return Planted(flawed, Place(file=1, start=0, end=0, shot=2), clean=clean)


@planter("video", tool="audio_quality", findings=("level_step",), dimensions=_AT_CUTS)
def level_jump_at_cut(plot: Plot) -> Planted:
    return _changed_after_a_cut(plot, gain=10 ** (-plot.random.uniform(12, 24) / 20))


@planter("video", tool="audio_quality", findings=("level_step", "ambience_step"), dimensions=_AT_CUTS)
def hiss_after_cut(plot: Plot) -> Planted:
    return _changed_after_a_cut(plot, gain=1, hiss=plot.random.uniform(0.3, 0.6))


def _halves(speech: Samples) -> list[Samples]:
    """Split at the quietest moment near the middle."""
    if len(speech) < 2.6 * RATE:
        raise Unsuitable
    size, first = RATE // 20, round(0.4 * len(speech))
    starts = range(first, len(speech) - first, size)
    return np.split(speech, [min(starts, key=lambda at: float(speech[at : at + size].std())) + size // 2])


def _line_in_a_shot(plot: Plot, name: str, speech: Samples) -> tuple[Path, dict[str, str]]:
    path = shot_with(plot, name, np.pad(speech / max(1e-4, float(np.abs(speech).max())) / 2, RATE // 2))
    heard = plot.judge.tool("transcribe", path).values
    if sum(segment["end"] - segment["start"] for segment in heard.get("segments", [])) < _KNOWN_BY_SECONDS:
        raise Unsuitable
    return path, {"speaker": "A", "line": heard["text"]}


@planter("video", tool="voiceprint", findings=("voice_change",), dimensions=_VOICES)
def swapped_voice(plot: Plot) -> Planted:
    """A character's second line is another source's speaker or, failing that, their own at another pitch and size."""
    from scipy.signal import resample_poly

    first, second = _halves(one_voice(plot, plot.source))
    strangers = (one_voice(plot, other) for other in plot.random.sample(plot.others, len(plot.others)))
    stranger = next((speech[: 4 * RATE] for speech in strangers if len(speech) > 1.3 * RATE), None)
    if stranger is None:
        stranger = resample_poly(second, *plot.random.choice(((4, 3), (3, 4)))).astype(np.float32)
    opening, own, other = (_line_in_a_shot(plot, f"{n}", speech) for n, speech in enumerate((first, second, stranger)))
    clean, flawed = (episode(opening[0], path, dialogue=[opening[1], line]) for path, line in (own, other))
    return Planted(flawed, Place(file=1, shot=2), clean=clean)


@planter("video", tool="voiceprint", findings=("speech_cut_off",), dimensions=_VOICES)
def line_cut_off(plot: Plot) -> Planted:
    """The first shot ends on a vowel in the second half of a line; nobody speaks in the next."""
    speech, size = one_voice(plot, plot.source), RATE // 12
    if len(speech) < 1.2 * RATE:
        raise Unsuitable
    ends = range(len(speech) // size // 2 * size, len(speech), size)
    vowels = [at for at in ends if min(half.std() for half in np.split(speech[at - 2 * size : at], 2)) > speech.std()]
    if not vowels:
        raise Unsuitable
    end = plot.random.choice(vowels)
    room = np.random.default_rng(plot.random.getrandbits(32)).normal(0, speech.std() / 40, 2 * RATE).astype(np.float32)
    whole, broken = shot_with(plot, "whole", np.pad(speech, (0, RATE // 2))), shot_with(plot, "broken", speech[:end])
    after = shot_with(plot, "2", room)
    return Planted(episode(broken, after), Place(start=end / RATE, end=end / RATE), clean=episode(whole, after))
