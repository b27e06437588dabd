"""An upright 1080x1920 episode and one ten times as long, each with its last shot in black and white."""

import json
from fractions import Fraction

import av
import cv2

from benchmarks.speed.rig import against
from judge.analysis.probe.filters import filling
from judge.media.pictures import crop
from tests.support.cli import JUDGE

SHOT_SECONDS = Fraction(16, 5)  # Whole frames and whole AAC packets, so that shots join without encoding again.
_SIZE = (1080, 1920)
_FRAMINGS = ((0, 0, 1, 1), (0.2, 0.1, 0.9, 0.8), (0, 0.05, 0.8, 0.85))


def make_shots(rig):
    """One for each framing, and the flawed one."""

    def shot(number, box, is_grey=False):
        def paint(frame):
            pixels = filling(crop(frame.content(), box), _SIZE)
            return cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB) if is_grey else pixels

        return rig.excerpt(float(SHOT_SECONDS), number * float(SHOT_SECONDS), paint)

    return [shot(*numbered) for numbered in enumerate(_FRAMINGS)], shot(3, (0.1, 0.1, 0.7, 0.7), is_grey=True)


def joined(shots, path):
    with av.open(str(path), "w") as episode:
        with av.open(str(shots[0])) as first:
            streams = [episode.add_stream_from_template(stream) for stream in first.streams]
        for number, shot in enumerate(shots):
            with av.open(str(shot)) as source:
                for packet in source.demux():
                    if packet.size and 0 <= packet.pts * packet.time_base < SHOT_SECONDS:
                        shift = round(number * SHOT_SECONDS / packet.time_base)
                        packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                        packet.stream = streams[packet.stream_index]
                        episode.mux(packet)
    return path


def measure(rig, options):
    (clean, flawed), costs = make_shots(rig), []
    chosen = [f"-d{d.id}" for d in rig.judge().dimensions.select([], "episode") if d.id not in options.without]
    tenth = max(2, round(options.episode_seconds / 10 / SHOT_SECONDS))
    for count in (tenth, 10 * tenth):
        path = joined([*(clean[n % len(clean)] for n in range(count - 1)), flawed], rig.new_folder() / "episode.mp4")
        costs.append(cost := rig.run(JUDGE, "score", path, *chosen, "--json"))
        verdicts = [json.loads(line) for line in cost.output.splitlines() if line.startswith("{")]
        seconds, last_cut = float(count * SHOT_SECONDS), float((count - 1) * SHOT_SECONDS)
        defects = [(verdict["dimension"], defect) for verdict in verdicts for defect in verdict["defects"]]
        at_end = sorted({name for name, defect in defects if (defect["start"] or 0) >= last_cut - 0.25})
        print(f"{seconds:.0f} s, {count} shots, {len(verdicts)} dimensions: {cost}")
        print(f"  Defects in the last shot: {', '.join(at_end) or 'NONE'}")
    short, long = costs
    print(f"Time: {against(long.cpu / short.cpu, 11, most=True)}")
    print(f"Peak memory: {against(long.megabytes / short.megabytes, 1.3, most=True)}")
