"""Items, and what each was made from."""

from collections.abc import Collection
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from judge.analysis.grouping import grouped, some
from judge.errors import BadInput
from judge.records.stage import STAGES, Stage
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue


@dataclass(eq=False)
class Node:
    id: str
    stage: Stage
    labels: dict[str, str]
    verdicts: list[Verdict]
    upstream: list[str]
    ancestors: dict[str, Node] = field(default_factory=dict)
    unknown: set[str] = field(default_factory=set)
    """Upstream items, at any distance, that have no verdict."""


def lineage(verdicts: Collection[Verdict], catalogue: Catalogue) -> dict[str, Node]:
    """By id, each item after those that it was made from."""
    nodes = {}
    for item_id, own in grouped((v for v in verdicts if _stage(v, catalogue)), lambda v: v.item_id).items():
        if any(verdict.labels != own[0].labels for verdict in own):
            raise BadInput(f"Several items have the id {item_id[:80]!r}, so `upstream` cannot tell them apart.")
        # A batch may also put a shot to an episode's dimensions, which then do not apply.
        judged = [verdict for verdict in own if verdict.status != "not_applicable"] or own
        stage = max(grouped(judged, lambda v: _stage(v, catalogue)).items(), key=lambda entry: len(entry[1]))[0]
        upstream = list(dict.fromkeys(name for verdict in own for name in verdict.upstream))
        nodes[item_id] = Node(item_id, stage or "shot", own[0].labels, own, upstream)
    try:
        order = list(TopologicalSorter({name: node.upstream for name, node in nodes.items()}).static_order())
    except CycleError as error:
        raise BadInput(f"These items are each other's upstream: {some(error.args[1])}.") from None
    for node in (nodes[name] for name in order if name in nodes):
        node.unknown = {name for name in node.upstream if name not in nodes}
        for parent in (nodes[name] for name in node.upstream if name in nodes):
            node.ancestors |= parent.ancestors | {parent.id: parent}
            node.unknown |= parent.unknown
    return {name: nodes[name] for name in order if name in nodes}


def _stage(verdict: Verdict, catalogue: Catalogue) -> Stage | None:
    if verdict.dimension in catalogue:
        return catalogue[verdict.dimension].stage
    return next((stage for stage in STAGES if verdict.dimension.startswith(f"{stage}.")), None)
