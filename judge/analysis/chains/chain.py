"""`chain`: from results whose items name their upstream items to the whole report."""

from collections import Counter
from collections.abc import Collection

from judge.analysis.chains.lineage import lineage
from judge.analysis.chains.report import ChainReport, StageCount, Trail
from judge.analysis.chains.swaps import swaps
from judge.analysis.chains.trails import trails
from judge.analysis.grouping import some
from judge.analysis.selection import select
from judge.errors import BadInput
from judge.records.stage import STAGES, Stage
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue

DEFECT_BAND = 3
"""Band 4 is a blemish, and nearly every item has one somewhere: following those would link all to all."""


def chain(
    verdicts: Collection[Verdict],
    catalogue: Catalogue,
    *,
    judge: str | None = None,
    by: str = "model",
    over: str = "drama",
    at_most: int = DEFECT_BAND,
) -> ChainReport:
    chosen = select(verdicts, judge)
    nodes = lineage(chosen.verdicts, catalogue)
    if not any(node.upstream for node in nodes.values()):
        raise BadInput("No item names its `upstream` items. In the manifest, give each the ids that it was made from.")
    unknown = sorted({name for node in nodes.values() for name in node.unknown})
    found, items = trails(nodes, at_most, by), Counter(node.stage for node in nodes.values())
    lacking = (
        f"{len(unknown):,} upstream items are not in the results ({some(unknown)}). A defect may have begun there."
    )
    return ChainReport(
        judge=chosen.judge,
        defects=found,
        stages=[_count(stage, items[stage], found) for stage in STAGES if items[stage]],
        swaps=swaps(nodes, catalogue, by, over),
        warnings=chosen.warnings + [lacking] * bool(unknown),
    )


def _count(stage: Stage, items: int, found: list[Trail]) -> StageCount:
    began = [trail for trail in found if trail.origin == stage]
    reached = Counter(later for trail in began for later in {sighting.stage for sighting in trail.later})
    return StageCount(
        stage=stage,
        items=items,
        began=len(began),
        inherited=sum(sighting.stage == stage for trail in found for sighting in trail.later),
        reached={later: reached[later] for later in STAGES if reached[later]},
    )
