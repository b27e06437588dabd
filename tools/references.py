import math
from pathlib import Path
from typing import Annotated

from pydantic import Field

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.media.sheets import contact_sheet
from judge.records.result import Picture, Result
from judge.records.stage import VISUAL_STAGES

from .viewing import FRAME_EDGE


@tool(stages=VISUAL_STAGES, reads=("characters", "scenes", "keyframes"), only_shows=True)
def references(
    bench: Bench, pictures: Annotated[int, Field(ge=1, le=20, description="On at most so many pictures")] = 6
) -> Result:
    """Shows the character sheets, set pictures and input keyframes. They are not part of the artefact."""
    context = bench.context
    named = [(f"the character {who.name}", path) for who in context.characters for path in who.images]
    named += [(f"the set {scene.name}", path) for scene in context.scenes for path in scene.images]
    named += [(f"input keyframe {n}", keyframe.image) for n, keyframe in enumerate(context.keyframes, 1)]
    if not named:
        return Result.nothing_there("The item has no reference picture.")
    together = math.ceil(len(named) / pictures)
    images = [_show(bench, named[first : first + together]) for first in range(0, len(named), together)]
    return Result(summary=f"{len(named)} reference picture(s).", images=images)


def _show(bench: Bench, named: list[tuple[str, Path]]) -> Picture:
    frames = (bench.reference(path).frame_at() for _, path in named)
    pictures = [frame.rgb(min(FRAME_EDGE, max(frame.size))) for frame in frames]
    if len(named) == 1:
        return bench.picture(pictures[0], f"Reference: {named[0][0]}")
    legend = "; ".join(f"{n}: {what}" for n, (what, _) in enumerate(named, 1))
    return bench.picture(contact_sheet([(str(n), p) for n, p in enumerate(pictures, 1)]), f"References. {legend}")
