"""Verdicts written by hand, for tests of the rules."""

from judge.analysis.triage.policy import Policy
from judge.analysis.triage.triage import triage
from judge.records.verdict import Defect, JudgedBy, Verdict
from judge.rubric.catalogue import Catalogue

CATALOGUE = Catalogue()
SMOOTH, PICTURE, ACTING, SETS = (
    "shot.motion_smoothness",
    "shot.image_quality",
    "shot.performance",
    "episode.scene_props",
)
EMBEDDED = "HuggingFaceTB/SmolVLM2-500M-Video-Instruct"


def verdict(item, outcome, dimension=SMOOTH, /, *, model="hosted", **fields):
    """`outcome` is a band or a status."""
    graded = (
        {"status": "scored", "band": outcome, "score": outcome} if isinstance(outcome, int) else {"status": outcome}
    )
    by = JudgedBy(model=model, rubric="r", prompt="p", version="0")
    return Verdict(
        **{"item_id": item, "dimension": dimension, "reason": f"It is {outcome}.", "judge": by} | graded | fields
    )


def defect(tag="freeze", severity="major", **place):
    return Defect(tag=tag, reason=f"It has {tag}.", severity=severity, **{"start": 1.0, "end": 2.0} | place)


def sort_out(*verdicts, **policy):
    return triage(verdicts, CATALOGUE, Policy(**policy))


def actions(*verdicts, **policy):
    return {shot.item_id: shot.action for shot in sort_out(*verdicts, **policy).shots}
