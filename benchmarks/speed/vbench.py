"""Our verdicts beside VBench's flicker and subject consistency, on clean clips and twins with a planted defect."""

import json
from itertools import islice, product
from pathlib import Path
from unittest.mock import patch

from judge_tools.networks.picture_embedder import picture_embedder, unit

from benchmarks.speed.rig import against, timed
from judge import Item
from judge.analysis.probe.planting import rewrite, timed_frames
from judge.analysis.probe.trials import Probe, find_planters
from judge.media.opening import open_media
from judge.media.writing import write_video

_SECONDS = 3  # VBench's own clips last 2 to 5 s.
_PATCHES = 16  # On the short side: 224 px.
_FLICKER = Path(__file__).parent.parent / "peers" / "vbench_flicker.py"


def flicker(rig, options, paths):
    return [json.loads(line) for line in rig.run(options.vbench, _FLICKER, *paths).output.splitlines()]


def subject_consistency(rig, _options, paths):
    """Its formula over every frame, on our backbone, with our batches and our precision."""
    embedder = rig.judge().lab.networks.load(picture_embedder)

    def score(media):
        columns, rows = (
            round(_PATCHES * edge / min(media.width, media.height)) for edge in (media.width, media.height)
        )
        pictures = [frame.rgb(14 * max(columns, rows)) for frame in media.frames()]
        vectors = unit(embedder.tokens(pictures, (columns, rows))[0])
        to_previous, to_first = (vectors[1:] * vectors[:-1]).sum(axis=1), vectors[1:] @ vectors[0]
        return float((to_previous.clip(0) + to_first.clip(0)).mean() / 2)

    return [timed(score, open_media(path)) for path in paths]


_CONTESTS = (
    (flicker, "shot.motion_texture", ("flicker", "boiling")),
    (subject_consistency, "shot.character_appearance", ("swapped_face", "recoloured_clothes")),
)


def prepared(rig, count, names, edge):
    """A probe over the beginnings of clips from all over the folder, and each one's twin without a defect."""
    probe, clean = Probe([rig.judge()], rig.new_folder()), {}
    clips = [media for media in rig.clips if not names or media.path.name in names]
    for media in clips[:: max(1, len(clips) // count)][:count]:
        side, folder = min(edge, max(media.width, media.height)), rig.new_folder()
        frames = islice(timed_frames(media, side), round(_SECONDS * media.fps))
        source = write_video(folder / "source.mp4", frames, fps=media.fps, crf=14)
        with patch("judge.analysis.probe.sources.LONGEST_EDGE", edge):
            probe.add(Item(id=media.path.name, artefact=[source]))
        # Encoded as often as the flawed twins, which would otherwise be the smoother.
        clean[media.path.name] = rewrite(open_media(source), folder / "clean.mp4")
    return probe, clean


def ranked_rightly(scores, pairs):
    """A tie, or a clip without a score, is not right."""
    right = sum(None not in (scores[a], scores[b]) and scores[a] > scores[b] for a, b in pairs)
    return f"{right}/{len(pairs)}"


def measure(rig, options):
    probe, clean = prepared(rig, options.sources, options.among, options.edge)
    print("Sources:", ", ".join(clean))
    for metric, dimension, defects in _CONTESTS:
        plantings = probe.plantings(find_planters(defects))
        pairs = [(clean[source.item.name], planted.flawed.artefact[0]) for _, source, planted, _ in plantings]
        if not pairs:
            print(f"{metric.__name__}: none of these clips can take {' or '.join(defects)}.")
            continue
        cleans, flawed = ([*dict.fromkeys(side)] for side in zip(*pairs, strict=True))
        paths, judge = cleans + flawed, rig.judge()
        rig.judge().score(paths[0], dimension)  # Neither side is charged for loading.
        judge.store.reusable("")
        ours = [(cost, verdict.score) for cost, verdict in (timed(judge.score, path, dimension) for path in paths)]
        sides = {dimension: ours, f"VBench {metric.__name__}": metric(rig, options, paths)}
        costs = []
        for name, rows in sides.items():
            costs.append(sum(cost for cost, _ in rows))
            scores = {path: score for path, (_, score) in zip(paths, rows, strict=True)}
            print(
                f"{name}: {costs[-1]:.1f} CPU-s for {len(paths)} clips. A clean clip outscores its own flawed twin in "
                f"{ranked_rightly(scores, pairs)}, and any flawed clip in "
                f"{ranked_rightly(scores, [*product(cleans, flawed)])}."
            )
            print("  Pairs:", [[scores[path] and round(scores[path], 4) for path in pair] for pair in pairs])
        print(f"  Speed: {against(costs[1] / costs[0], 2)}")
