from collections.abc import Iterator

import numpy as np

from judge.evidence.bench import Bench
from judge.evidence.matcher import matcher
from judge.evidence.tool import tool
from judge.records.result import Finding, Gap, Result
from judge.records.stage import VISUAL_STAGES

from .feeds.scenery import Scenery
from .feeds.thumbnails import Thumbnails
from .sets import plan
from .sets.commission import against_commission
from .sets.looks import MEDIUM, odd_styles, shifts_in_take, usual
from .sets.takes import no_take
from .sets.views import View, views

_IN_TAKES, _BETWEEN_SHOTS = ("style_shift", "grade_shift"), ("odd_style", "odd_grade")
_SURE = 1.5  # Log odds.


@tool(
    stages=VISUAL_STAGES,
    findings=(*_IN_TAKES, *_BETWEEN_SHOTS, "style_mismatch"),
    feeds=(Scenery, Thumbnails),
    networks=(matcher,),
    reads=(*plan.READS, "style"),
    uses=("shots",),
)
def style_match(bench: Bench) -> Result:
    """Compares the look along a take, between shots or panels, and with the commissioned style: drawn or filmed,
    colour or monochrome, and the grade. It cannot tell two drawing styles apart, and `look` can take 3D for film."""
    shots = views(bench)
    if not shots:
        return Result.nothing_there("The picture is blank, so it has no style.")
    outcomes = [
        *(no_take(bench, _IN_TAKES) or _in_takes(bench, shots)),
        *_between_shots(bench, shots),
        *against_commission(bench, shots),
    ]
    findings = [outcome for outcome in outcomes if isinstance(outcome, Finding)]
    drawn = [round(usual(view, MEDIUM), 1) for view in shots]
    middle = float(np.median(drawn))
    look = "unclear" if abs(middle) < _SURE else "animation" if middle > 0 else "live_action"
    return Result(
        summary=f"The look is {look}: {len(shots)} shot(s) score {min(drawn):g} to {max(drawn):g}, where under "
        f"-{_SURE} is filmed and over {_SURE} is drawn. {len(findings)} finding(s).",
        values={"look": look, "drawn": drawn},
        findings=findings,
        gaps=[outcome for outcome in outcomes if isinstance(outcome, Gap)],
    )


def _in_takes(bench: Bench, shots: list[View]) -> Iterator[Finding]:
    files = bench.run("shots").values["files"]
    for view in shots:
        file = view.place.file
        yield from shifts_in_take(view, bench.feed(Thumbnails, bench.files[file]), files[file]["cuts"])


def _between_shots(bench: Bench, shots: list[View]) -> Iterator[Finding | Gap]:
    if len(shots) < 2:
        cause = "There is only one shot with a picture in it."
        yield from (Gap(cause=cause, absent=True, kind=kind) for kind in _BETWEEN_SHOTS)
    else:
        yield from odd_styles(shots, plan.plans(bench, shots), bench.context.style)
