"""Fits the network that finds jumps and dropped frames, and writes tools/motion/leaps.npz.

    python -m benchmarks.fit_leaps FOLDER WORK [--rounds 9] [--folds 3]

Each round makes eight retimed copies of a stretch of each clip in FOLDER. Their evidence stays in WORK. With `--folds`
nothing is written: each fold is scored by a network that never saw its clips. SOURCE@1 and SOURCE@2 are one source.
"""

import argparse
import pickle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
import torch
from judge_tools.feeds.flow import Flow
from judge_tools.feeds.thumbnails import Thumbnails
from judge_tools.motion.cadence import fresh_frames
from judge_tools.motion.leaps import WEIGHTS_FILE
from judge_tools.motion.steps import abrupt_steps
from judge_tools.motion.takes import takes

from benchmarks.retimed import UNKNOWN, read_footage, retime
from judge import Judge
from judge.media.opening import open_media
from tests.support.models import RulesOnly

COPIES, CELLS, WIDTH, BATCHES, JUMP_SECONDS = 8, 144, 32, 5000, 0.3
SKIPS_A_BATCH, OTHERS_A_BATCH = 24, 48


def examples(clip, round_):
    """Retimed copies of one stretch of the clip, each with its takes."""
    random = Random(f"{clip.name} {round_}")
    footage = read_footage(open_media(clip), Judge(model=RulesOnly()).tool("shots", clip).values["cuts"], random)
    with TemporaryDirectory() as folder:
        judge = Judge(model=RulesOnly(), home=Path(folder))
        for number in range(COPIES):
            copy = retime(footage, Path(folder, f"{number}.mp4"), random)
            media = open_media(copy.path)
            judge.lab.feeds.fill(media, (Flow, Thumbnails))
            bench = SimpleNamespace(
                files=[media],
                run=lambda name, path=copy.path: judge.tool(name, path),
                feed=lambda feed, media: judge.lab.feeds.read(media, feed),
            )
            yield copy, list(takes(bench))


def labelled(copy, take):
    """The signs of the take's abrupt steps, and the seconds that each skips."""
    fresh = fresh_frames(take)
    skipped = copy.skipped[round(take.start / copy.times[1]) :]
    for steps in abrupt_steps(take, fresh[1:]):
        earlier = fresh[np.searchsorted(fresh, steps.frames) - 1]
        spans = [skipped[first + 1 : last + 1] for first, last in zip(earlier, steps.frames, strict=True)]
        seconds = np.array([span.sum() if span.size and span.min() >= 0 else UNKNOWN for span in spans])
        cells = steps.of_cells[:, np.linspace(0, steps.of_cells.shape[1] - 1, CELLS).round().astype(int)]
        yield cells[seconds >= 0].astype(np.float16), steps.of_timing[seconds >= 0], seconds[seconds >= 0]


class Network(torch.nn.Module):
    """`leaps._odds`, with gradients."""

    def __init__(self, cell_signs, timing_signs):
        super().__init__()
        self.first, self.second = torch.nn.Linear(cell_signs, WIDTH), torch.nn.Linear(WIDTH, WIDTH)
        self.pooled, self.last = torch.nn.Linear(2 * WIDTH + timing_signs, WIDTH), torch.nn.Linear(WIDTH, 2)

    def forward(self, cells, timing):
        cells = self.second(self.first(cells.float()).relu()).relu()
        return self.last(self.pooled(torch.cat([cells.amax(1), cells.mean(1), timing], 1)).relu())

    @torch.no_grad()
    def odds(self, cells, timing, rows):
        return torch.cat([self(cells[some], timing[some]) for some in torch.tensor(rows).split(128)])


def fitted(cells, timing, seconds, rows):
    torch.manual_seed(0)
    network, skips, others = Network(cells.shape[2], timing.shape[1]), rows[seconds[rows] > 0], rows[seconds[rows] == 0]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=BATCHES)
    truth = torch.tensor(np.c_[seconds > JUMP_SECONDS, seconds > 0]).float()
    is_told = torch.tensor(np.c_[(seconds > JUMP_SECONDS) | (seconds == 0), seconds >= 0])
    random, hardness = np.random.default_rng(0), np.ones(len(others))
    for quarter in range(4):
        if quarter:  # Most steps are plainly even, and teach nothing.
            hardness = (network.odds(cells, timing, others).amax(1) + 1).sigmoid().double().numpy() + 0.02
        hard = random.choice(others, (BATCHES // 4, OTHERS_A_BATCH), p=hardness / hardness.sum())
        for batch in torch.tensor(np.c_[random.choice(skips, (len(hard), SKIPS_A_BATCH)), hard]):
            # Without this noise it learns the clips by heart.
            jolt, nudge = 0.2 * torch.randn(len(batch), 1, cells.shape[2]), 0.2 * torch.randn_like(timing[batch])
            odds = network(cells[batch] + jolt, timing[batch] + nudge)
            optimiser.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(odds, truth[batch], is_told[batch].float()).backward()
            optimiser.step()
            schedule.step()
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--folds", type=int, default=0)
    given, blocks, clips = parser.parse_args(), [], []
    given.work.mkdir(exist_ok=True)
    for clip in sorted(given.folder.iterdir()):
        for round_ in range(given.rounds):
            if not (kept := given.work / f"{clip.name}.{round_}").exists():
                kept.write_bytes(pickle.dumps(list(examples(clip, round_))))
            for copy, found in pickle.loads(kept.read_bytes()):
                clips.append(clip.name.partition("@")[0])
                rows = (row for take in found for row in labelled(copy, take))
                blocks += [(*row, np.full(len(row[0]), len(clips) - 1)) for row in rows]
    cells, timing, seconds, copies = map(np.concatenate, zip(*blocks, strict=True))
    cells, timing = torch.from_numpy(cells), torch.from_numpy(timing)
    print(f"{len(clips)} copies, {len(seconds)} steps, {(seconds > JUMP_SECONDS).sum()} jumps")
    if not given.folds:
        network = fitted(cells, timing, seconds, np.arange(len(seconds)))
        np.savez(WEIGHTS_FILE, **network.state_dict())
        return
    folds, odds = np.unique(clips, return_inverse=True)[1][copies] % given.folds, np.zeros(len(seconds))
    for fold in range(given.folds):
        network = fitted(cells, timing, seconds, np.flatnonzero(folds != fold))
        odds[folds == fold] = network.odds(cells, timing, np.flatnonzero(folds == fold))[:, 0].numpy()
    for bar in (-1, -0.5, 0, 0.5, 1):
        accused = len(set(copies[(odds > bar) & (seconds == 0)])) / len(clips)
        print(
            f"Over {bar}: {(odds[seconds > JUMP_SECONDS] > bar).mean():.1%} of jumps, {accused:.1%} of copies accused"
        )


if __name__ == "__main__":
    main()
