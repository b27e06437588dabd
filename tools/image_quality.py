import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.tool import tool
from judge.records.result import Result
from judge.records.stage import VISUAL_STAGES

from .feeds.quality import Quality
from .quality.faults import FAULTS, in_picture, in_video, sizes

_SMALLEST_EDGE = 48


@tool(stages=VISUAL_STAGES, findings=tuple(FAULTS), feeds=(Quality,))
def image_quality(bench: Bench) -> Result:
    """Measures blur, noise, blocking, banding and exposure, and says where each shows. Shallow focus, night and flat
    animation are no faults."""
    if min(min(media.width, media.height) for media in bench.files) < _SMALLEST_EDGE:
        return Result.not_sure(f"A picture under {_SMALLEST_EDGE} pixels across is too small to measure.")
    feeds = [bench.feed(Quality, media) for media in bench.files]
    findings = [
        finding
        for file, (media, feed) in enumerate(zip(bench.files, feeds, strict=True))
        for finding in (in_video(feed, file, media) if media.kind == "video" else in_picture(feed, file, len(feeds)))
    ]
    each = [sizes(feed) for feed in feeds]
    usual = {kind: round(float(np.median(np.concatenate([of[kind] for of in each]))), 2) for kind in FAULTS}
    measured = ", ".join(f"{kind} {usual[kind]:g} ({FAULTS[kind].least:g})" for kind in FAULTS if kind != "blank")
    return Result(
        summary=f"Medians, where more is worse, and where each begins to show: {measured}. {len(findings)} finding(s).",
        values=usual | {"samples": sum(len(feed["time"]) for feed in feeds)},
        findings=findings,
    )
