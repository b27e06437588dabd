"""Which of the video's segments each planned shot became."""

import json
import re
from collections.abc import Callable

import numpy as np

from judge.errors import ModelFailure
from judge.evidence.bench import Bench
from judge.media.pictures import fit
from judge.media.sheets import contact_sheet
from judge.models.choice import EMBEDDED_PREFIX
from judge.models.prompts import render

from .footage import Footage, Segment
from .inputs import Inputs
from .scores import Floats
from .windows import Mapping, Plan

Adviser = Callable[[Plan, list[Segment]], Mapping | None]

_MOST_SHOWN = 24  # Segments, three frames each, that one sheet holds legibly.
_EDGE = 320
_OWN_PLACE = 0.005  # Of a cosine: between two like segments, the one with the shot's own number wins.


def map_shots(
    plan: Plan, segments: list[Segment], footage: Footage, valid_cosine: Floats, adviser: Adviser | None
) -> tuple[Mapping, str]:
    """The mapping, and what made it. `valid_cosine` is NaN where a frame is not valid."""
    shots = sorted({shot for shot in plan.shots if shot})
    if not plan.by_shot:
        return dict.fromkeys(shots, 0), "whole_video"
    best = _best_cosines(plan, segments, footage, valid_cosine)

    def hits(mapping: Mapping) -> int:
        homes = ((n, mapping[shot]) for n, shot in enumerate(plan.shots) if shot)
        return sum(home is not None and not np.isnan(best[n, home]) for n, home in homes)

    measured = _in_order(plan, shots, best)
    if plan.shot_count == len(segments):
        counted: Mapping = {shot: shot - 1 for shot in shots}
        # The counts also agree by chance, when one shot is lost and another is cut in two.
        by_chance = hits(counted) < hits(measured) == (~np.isnan(best)).any(axis=1).sum()
        return (measured, "similarity") if by_chance else (counted, "count")
    advised = adviser(plan, segments) if adviser and len(segments) > 1 else None
    # A model's slip must not cost the video a keyframe that it plainly shows in its turn.
    return (advised, "model") if advised and hits(advised) >= hits(measured) else (measured, "similarity")


def _best_cosines(plan: Plan, segments: list[Segment], footage: Footage, valid_cosine: Floats) -> Floats:
    """Keyframes by segments."""
    parts = (valid_cosine[: len(plan.shots), footage.frames(segment.start, segment.end)] for segment in segments)
    best = np.stack([np.fmax.reduce(part, axis=1, initial=np.nan) for part in parts], axis=1)
    best[[shot is None for shot in plan.shots]] = np.nan
    # With no shot named, the opening `first` is the video's first frame and the closing `last` its last.
    if (plan.positions[0].role, plan.positions[0].shot) == ("first", None):
        best[0, 1:] = np.nan
    if (plan.positions[-1].role, plan.positions[-1].shot) == ("last", None):
        best[-1, :-1] = np.nan
    return best


def _in_order(plan: Plan, shots: list[int], best: Floats) -> Mapping:
    """The mapping that keeps the shots' order and shows the most keyframes; of those, the most alike."""
    count = best.shape[1]
    worth = np.nan_to_num(2 * len(best) + best)
    gains = np.stack([worth[[planned == shot for planned in plan.shots]].sum(axis=0) for shot in shots])
    gains += (gains > 0) * (np.array(shots)[:, None] - 1 == np.arange(count)) * _OWN_PLACE
    totals = gains.copy()
    for row in range(1, len(shots)):
        totals[row] += np.maximum.accumulate(totals[row - 1])
    mapping: Mapping = {}
    home = count - 1
    for row in reversed(range(len(shots))):
        home = int(totals[row, : home + 1].argmax())
        mapping[shots[row]] = home if gains[row, home] else None
    # A shot whose keyframe is nowhere in its turn takes the next segment that no other has.
    previous = -1
    for row, shot in enumerate(shots):
        taken = [later for later in map(mapping.get, shots[row + 1 :]) if later is not None]
        if mapping[shot] is None and previous + 1 < min(taken, default=count):
            mapping[shot] = previous + 1
        previous = previous if (own := mapping[shot]) is None else own
    return mapping


def model_adviser(bench: Bench, inputs: Inputs) -> Adviser | None:
    """None with the embedded model, which cannot compare two pictures."""
    if not bench.can_ask or any(name.startswith(EMBEDDED_PREFIX) for name in bench.settings.models):
        return None

    def advise(plan: Plan, segments: list[Segment]) -> Mapping | None:
        if len(segments) > _MOST_SHOWN:
            return None
        shots = sorted({shot for shot in plan.shots if shot})
        planned = zip(plan.shots, inputs.references, strict=False)
        keyframes = [(f"Shot {shot}", fit(reference.pixels, _EDGE)) for shot, reference in planned if shot]
        moments = [(n, t) for n, s in enumerate(segments, 1) for t in (s.opens, (s.opens + s.closes) / 2, s.closes)]
        frames = zip(moments, bench.files[0].frames_at(time for _, time in moments), strict=True)
        seen = [(f"Segment {n}", frame.content(_EDGE)) for (n, _), frame in frames]
        pictures = [
            bench.picture(contact_sheet(keyframes), "The keyframes of the planned shots"),
            bench.picture(contact_sheet(seen), "The start, middle and end of each of the video's segments"),
        ]
        try:
            answer = bench.ask(render("keyframes/mapping", shots=shots, segments=len(segments)), pictures)
        except ModelFailure:
            return None
        return parse_mapping(answer, shots, len(segments))

    return advise


def parse_mapping(answer: str, shots: list[int], segments: int) -> Mapping | None:
    """The answer's last list; None unless that gives each shot a segment, or null."""
    lists = re.findall(r"\[[^\[\]]{0,2000}\]", answer)
    try:
        homes = json.loads(lists[-1]) if lists else []
    except ValueError:
        return None
    if len(homes) != len(shots) or not all(h is None or (type(h) is int and 1 <= h <= segments) for h in homes):
        return None
    return {shot: home and home - 1 for shot, home in zip(shots, homes, strict=True)}
