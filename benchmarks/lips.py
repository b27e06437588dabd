"""Measures `lip_sync` on talking clips of up to 24 s, each with a read-out that was fitted without it.

    python -m benchmarks.lips CLIP... [--repeats 6] [--write]

The read-out is a canonical correlation of the speech encoder's rows with the mouth's cues, over the clips whose delay
loudness alone can tell. `--write` ships the one fitted on all of them.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from judge_tools.feeds.mouths import CUES, Mouths
from judge_tools.feeds.sound import STEP
from judge_tools.networks.speech_encoder import ROW_SECONDS, speech_encoder
from judge_tools.sound.synchrony import READ_OUT_FILE, Mouth, ReadOut, Voice, resampled, slope
from judge_tools.sound.track import step
from scipy.ndimage import gaussian_filter1d

from benchmarks.sound_rig import FEEDS, NETWORKS, track_of, trials, varied
from judge import Item, Judge
from judge.analysis.probe.planters.sound import RECOVERED_WITHIN_MS, shifted_audio
from judge.evidence.case import open_case

ENCODER = NETWORKS.load(speech_encoder)
LOUDNESS_ALONE = ReadOut(np.zeros((512, 2)), np.zeros((len(CUES), 2)))
PLAIN_BY_LOUDNESS = 0.36
RIDGES = (0.3, 1.0)
COPIES = ((1, False), (0.85, False), (1.15, False), (1, True), (0.9, True), (1.1, True))


def mouths_of(video):
    rows = FEEDS.read(video, Mouths)
    return [Mouth.of(rows, np.flatnonzero(rows["track"] == face)) for face in np.unique(rows["track"])]


def delays(mouths, voice):
    found = [(delay, mouth) for mouth in mouths if (delay := voice.delay_after(mouth))]
    return sorted(found, key=lambda pair: -pair[0].strength)


def offset_ms(mouths, voice):
    return next((round(delay.seconds * 1000) for delay, _ in delays(mouths, voice) if delay.is_sure), None)


def covariance(mouths, track):
    """Of the speaker's cues and the encoder's rows, side by side; None if the clip's delay is not plain."""
    found = delays(mouths, Voice(track, ENCODER, LOUDNESS_ALONE))
    if not found or found[0][0].strength < PLAIN_BY_LOUDNESS or abs(found[0][0].seconds) > 0.08:
        return None
    (delay, mouth), random, total = found[0], np.random.default_rng(0), 0
    steps = np.arange(step(mouth.time[0]), min(len(track.level), step(mouth.time[-1])))
    spoken = ~track.background[steps]
    for stretch, is_rough in COPIES:
        rows = ENCODER.states(varied(track.samples((0, track.duration)), stretch, random if is_rough else None))[-1]
        times = ((steps + 0.5) * STEP + delay.seconds) * stretch
        change = slope(resampled(rows, np.arange(len(rows)) * ROW_SECONDS, times))
        power = (change**2).mean(axis=1, keepdims=True)
        change /= np.sqrt(gaussian_filter1d(power, 15, axis=0) + 0.3 * power.mean())
        both = np.hstack([mouth.motion(steps), change])[spoken]
        total += both.T @ both / np.sqrt(len(both))
    return total


def fitted(covariances):
    total, count = sum(covariances), len(CUES)
    spread = np.sqrt(np.diag(total))
    total = total / np.outer(spread, spread)
    blocks = total[:count, :count], total[count:, count:]
    seen, heard = (np.linalg.cholesky(b + ridge * np.eye(len(b))) for b, ridge in zip(blocks, RIDGES, strict=True))
    left, _, right = np.linalg.svd(np.linalg.solve(seen, np.linalg.solve(heard, total[count:, :count]).T), False)
    mouth, sound = np.linalg.solve(seen.T, left[:, :2]), np.linalg.solve(heard.T, right[:2].T)
    mouth /= np.sqrt(np.diag(mouth.T @ blocks[0] @ mouth))
    return ReadOut(
        sound * (spread.mean() / spread[count:, None]), mouth * (spread[:count].mean() / spread[:count, None])
    )


def strangers(mouths, voice, seconds):
    """Whether each mouth, moved to other times of another clip's voice, gets an answer."""
    for mouth in mouths:
        for start in np.arange(0, max(0.1, seconds - np.ptp(mouth.time)), 1.5)[:4]:
            if delay := voice.delay_after(replace(mouth, time=mouth.time - mouth.time[0] + start)):
                yield "answered" if delay.is_sure else "abstained"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", type=Path, nargs="+")
    parser.add_argument("--repeats", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true")
    arguments, judge, counts = parser.parse_args(), Judge(), defaultdict(Counter)
    cases = {path: open_case(Item(artefact=[path])) for path in arguments.clips}
    clips = {path: (mouths_of(case.files[0]), track_of(case.files[0])) for path, case in cases.items()}
    clips = {path: clip for path, clip in clips.items() if clip[0]}
    plain = {path: found for path, clip in clips.items() if (found := covariance(*clip)) is not None}
    print("Fitted on:", *(path.name for path in plain))
    if arguments.write:
        np.savez(READ_OUT_FILE, **asdict(fitted(plain.values())))
        return
    for path, (mouths, track) in clips.items():
        read_out = fitted(found for other, found in plain.items() if other != path)
        voice, outcomes = Voice(track, ENCODER, read_out), Counter()
        own = offset_ms(mouths, voice)
        for planted, shifted in trials(shifted_audio, cases[path], judge, arguments.repeats, arguments.seed):
            found = offset_ms(mouths, Voice(shifted, ENCODER, read_out)) if shifted.phrases else None
            wrong = found is not None and abs(found - (own or 0) - planted.size) > RECOVERED_WITHIN_MS
            outcomes["abstained" if found is None else "wrong" if wrong else "recovered"] += 1
        others = [mouth for other, clip in clips.items() if other != path for mouth in clip[0]]
        counts["mouths with another clip's voice"].update(strangers(others, voice, track.duration))
        counts["shifts"] += outcomes
        print(path.name, "own offset:", own, dict(outcomes))
    for name, outcomes in counts.items():
        print(name, dict(outcomes))


if __name__ == "__main__":
    main()
