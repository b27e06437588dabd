"""Measures how well `voiceprint` tells voices apart, or fits its read-out.

    python -m benchmarks.voices FOLDER [--write]

FOLDER holds a folder of utterances for each speaker. The read-out is a linear discriminant; each speaker also stands in
for a smaller and a larger one, and two copies in three get another room and noise.
"""

import argparse
from itertools import combinations, product
from pathlib import Path

import numpy as np

from benchmarks.sound_rig import NETWORKS, varied
from judge.media.opening import open_media
from judge.media.sound import SPEECH_RATE, read_sound
from judge_tools.networks.speech_encoder import speech_encoder
from judge_tools.sound.voices import DIFFERENT, READ_OUT_FILE, UNLIKE, voiceprint_of

ENCODER = NETWORKS.load(speech_encoder)
STRETCHES, RIDGE, DIRECTIONS = (1, 0.85, 1.15), 0.05, 64


def discriminant(rows, labels):
    centre, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    rows = (rows - centre) / spread
    means = np.array([rows[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    within = np.linalg.cholesky(np.cov((rows - means[labels]).T) + RIDGE * np.eye(len(centre)))
    between = np.linalg.svd(np.linalg.solve(within, means.T), full_matrices=False)[0][:, :DIRECTIONS]
    return centre, np.linalg.solve(within.T, between) / spread[:, np.newaxis]


def fit(utterances):
    random, means, names = np.random.default_rng(0), [], []
    for (speaker, speech), stretch in product(utterances, STRETCHES):
        part = speech[: round(random.uniform(1.5, 3.5) * SPEECH_RATE)]
        if voice := voiceprint_of(ENCODER, varied(part, stretch, random if random.random() < 2 / 3 else None)):
            means.append(voice.means)
            names.append(f"{speaker} {stretch}")
    labels = np.unique(names, return_inverse=True)[1]
    centre, directions = zip(*(discriminant(depth, labels) for depth in np.stack(means, axis=1)), strict=True)
    np.savez(READ_OUT_FILE, centre=np.float32(centre), directions=np.float16(directions))
    print(f"Fitted on {len(means)} copies of {len(utterances)} utterances.")


def measure(utterances):
    voices = [(who, voice) for who, speech in utterances if (voice := voiceprint_of(ENCODER, varied(speech, 1)))]
    print(f"{len(voices)} utterances by {len({who for who, _ in voices})} speakers")
    for name, is_same in (("one voice", True), ("two voices", False)):
        pairs = np.array([a.distance(b) for (x, a), (y, b) in combinations(voices, 2) if (x == y) == is_same])
        shares = (f"{np.mean(pairs >= limit):.1%} over {limit}" for limit in (UNLIKE, DIFFERENT))
        print(f"{name}: {len(pairs)} pairs", *shares, sep=", ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    utterances = [(path.parent.name, read_sound(open_media(path))) for path in sorted(arguments.folder.glob("*/*"))]
    (fit if arguments.write else measure)(utterances)


if __name__ == "__main__":
    main()
