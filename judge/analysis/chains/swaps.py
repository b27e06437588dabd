"""What it costs, at that stage and downstream, to change the generator of one stage and nothing else."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from judge.analysis.bootstrap import Score, difference
from judge.analysis.chains.lineage import Node
from judge.analysis.chains.report import Cost, Swap
from judge.analysis.grouping import counted_in_means, grouped
from judge.analysis.takes import Job, first_takes, group_of, job_of
from judge.records.stage import STAGES, Stage
from judge.records.verdict import BEST_BAND
from judge.rubric.catalogue import Catalogue

_MAKING: tuple[Stage, ...] = ("storyboard", "keyframe", "shot")
"""The other stages only put these together."""
_SAME_JOB = ("drama", "episode", "shot", "paradigm")

_Recipe = dict[Stage, str]


def swaps(nodes: Mapping[str, Node], catalogue: Catalogue, by: str, over: str) -> list[Swap]:
    verdicts = first_takes([verdict for node in nodes.values() for verdict in node.verdicts])
    counted = set(counted_in_means((verdict.dimension for verdict in verdicts), catalogue))
    recipes = {name: _recipe(node, by) for name, node in nodes.items() if not node.unknown}
    # By the swapped stage and its generator, then the scored stage, then the dimension.
    scores: dict[tuple[Stage, str], dict[Stage, dict[str, list[Score]]]] = {}
    for verdict in verdicts:
        if verdict.score is None or verdict.dimension not in counted:
            continue
        recipe, job = recipes.get(verdict.item_id, {}), _job(verdict.labels, by)
        for stage, generator in recipe.items():
            rest = tuple(entry for entry in recipe.items() if entry[0] != stage)
            score = Score(verdict.score, (job, rest), group_of(verdict, job, over))
            of_stage = scores.setdefault((stage, generator), {}).setdefault(nodes[verdict.item_id].stage, {})
            of_stage.setdefault(verdict.dimension, []).append(score)
    found = []
    for stage in _MAKING:
        for first, second in combinations(sorted(name for at, name in scores if at == stage), 2):
            costs = list(_costs(scores[stage, first], scores[stage, second], over))
            if costs and (costs[-1].change or 0) > 0:
                first, second = second, first
                costs = list(_costs(scores[stage, first], scores[stage, second], over))
            found += [Swap(stage=stage, first=first, second=second, costs=costs)] if costs else []
    return found


def _recipe(node: Node, by: str) -> _Recipe:
    """The generator of each stage that went into the item; a mix counts as a generator of its own."""
    made = grouped((n for n in (*node.ancestors.values(), node) if n.labels.get(by)), lambda n: n.stage)
    return {stage: " + ".join(sorted({n.labels[by] for n in made[stage]})) for stage in _MAKING if stage in made}


def _job(labels: Mapping[str, str], by: str) -> Job:
    """Runs often carry labels of their own, such as `run`, which must not keep them from being paired."""
    usual = {name: labels[name] for name in _SAME_JOB if name in labels}
    return job_of(usual or labels, (by, "run"))


def _costs(
    first: Mapping[Stage, Mapping[str, list[Score]]], second: Mapping[Stage, Mapping[str, list[Score]]], over: str
) -> Iterator[Cost]:
    for stage in STAGES:
        found = difference(second.get(stage, {}), first.get(stage, {}), over, BEST_BAND - 1)
        if found.n:
            yield Cost(stage=stage, pairs=found.n, change=found.mean, interval=found.interval, reason=found.reason)
