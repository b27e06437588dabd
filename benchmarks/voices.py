"""Measures how well `voiceprint` tells voices apart, or fits its read-out.

    python -m benchmarks.voices CLIP...       Each clip has one speaker, who is in no other.
    python -m benchmarks.voices --write ROOT  ROOT holds the Debian packages named in RECORDINGS, unpacked.

The read-out is a linear discriminant; each speaker also stands in for a smaller and a larger one, and two copies in
three get another room and noise.
"""

import argparse
from contextlib import suppress
from itertools import chain, combinations, product
from pathlib import Path

import numpy as np
from judge_tools.networks.speech_encoder import speech_encoder
from judge_tools.sound.voices import DIFFERENT, READ_OUT_FILE, UNLIKE, voiceprint_of

from benchmarks.sound_rig import NETWORKS, track_of, varied
from judge.errors import BadInput
from judge.media.opening import open_media
from judge.media.sound import SPEECH_RATE, read_sound

ENCODER = NETWORKS.load(speech_encoder)
STRETCHES, RIDGE, DIRECTIONS = (1, 0.85, 1.15), 0.05, 64
# Under usr/share: the folders that each hold one speaker, and the speaker's files in them.
RECORDINGS = {
    "ktuberling-data": [("ktuberling/sounds/??", "*")],
    "klettres-data": [("klettres/*", "*/*.ogg")],
    "hedgewars-data": [("games/hedgewars/Data/Sounds/voices/Default*", "*.ogg")],
    "asterisk-core-sounds-{en,fr,it,ru}-wav": [("asterisk/sounds/[efir][nrtu]_*", "*.wav")],
    "fillets-ng-data-{cs,nl}": [
        ("games/fillets-ng/sound", f"*/{language}/*-{fish}-*.ogg") for language in ("cs", "nl") for fish in "mv"
    ],
}
UTTERANCES, SECONDS = 12, 3.5


def recorded(root):
    """Each speaker's files are joined at random, without their silences, and cut into utterances."""
    random = np.random.default_rng(0)
    for folders, files in chain(*RECORDINGS.values()):
        for folder in sorted((root / "usr/share").glob(folders)):
            speech, size = np.zeros(0, np.float32), round(SECONDS * SPEECH_RATE)
            for path in random.permutation(sorted(folder.glob(files))):
                if len(speech) >= UTTERANCES * size:
                    break
                with suppress(BadInput, ValueError):  # A few files are empty, or damaged.
                    sound = read_sound(open_media(path))
                    loud = np.flatnonzero(np.abs(sound) >= np.abs(sound).max() / 30)
                    speech = np.concatenate([speech, sound[loud[0] : loud[-1] + SPEECH_RATE // 20]])
            count = min(UTTERANCES, len(speech) // size)
            yield from ((f"{folder} {files}", speech[n * size : (n + 1) * size]) for n in range(count))


def spoken(clip):
    """Up to four turns of 1.2 s or more."""
    track = track_of(open_media(clip))
    speech = track.samples(*track.phrases)
    return np.array_split(speech, np.clip(len(speech) // round(1.2 * SPEECH_RATE), 1, 4))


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
    print(f"Fitted on {len(means)} copies of {len(utterances)} utterances by {len(dict(utterances))} speakers.")


def measure(utterances):
    voices = [(who, voice) for who, speech in utterances if (voice := voiceprint_of(ENCODER, varied(speech, 1)))]
    print(f"{len(voices)} utterances by {len({who for who, _ in voices})} speakers")
    for name, is_same in (("one voice", True), ("two voices", False)):
        pairs = np.array([a.distance(b) for (x, a), (y, b) in combinations(voices, 2) if (x == y) == is_same])
        shares = (f"{np.mean(pairs >= limit):.1%} over {limit}" for limit in (UNLIKE, DIFFERENT))
        print(f"{name}: {len(pairs)} pairs", *shares, sep=", ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    if arguments.write:
        fit([*recorded(arguments.paths[0])])
    else:
        measure([(clip, turn) for clip in arguments.paths for turn in spoken(clip)])


if __name__ == "__main__":
    main()
