"""Follows each defect upstream, to the first item that shows one on the same theme at the same shot."""

from collections.abc import Mapping
from dataclasses import dataclass

from judge.analysis.chains.lineage import Node
from judge.analysis.chains.report import Sighting, Trail
from judge.analysis.chains.themes import theme_shown, themes_of
from judge.analysis.grouping import grouped
from judge.records.stage import STAGES
from judge.records.verdict import BAND_OF, Defect, Verdict

# What one theme turns into downstream: a lost line or a botched action becomes a lost event.
_LEADS_TO = {"dialogue": ("story", "pacing"), "action": ("story",)}


@dataclass(eq=False)
class _Flaw:
    node: Node
    verdict: Verdict
    theme: str
    shot: int | None
    """For an item that holds several: the position, from 1, of the shot or episode that has the defect."""
    defects: list[Defect]
    root: _Flaw | None = None


def trails(nodes: Mapping[str, Node], at_most: int, by: str) -> list[Trail]:
    """`nodes` are in the order of production. A defect counts if it leaves a band of `at_most` or lower."""
    flaws: dict[str, list[_Flaw]] = {}
    for node in nodes.values():
        flaws[node.id] = [flaw for verdict in node.verdicts for flaw in _flaws(node, verdict, at_most)]
        for flaw in flaws[node.id]:
            causes = [f for source in _sources(flaw, nodes) for f in flaws[source.id] if _explains(f, flaw, nodes)]
            # The same theme is a surer sign than one that it may turn into.
            cause = min(
                causes, key=lambda f: (f.theme != flaw.theme, STAGES.index((f.root or f).node.stage)), default=None
            )
            flaw.root = cause and (cause.root or cause)
    # One defect is one trail, though two of an item's dimensions report it.
    families = grouped((flaw for own in flaws.values() for flaw in own), _origin)
    found = [_trail(family[0], family, nodes, by) for family in families.values()]
    return sorted(
        found, key=lambda t: (STAGES.index(t.origin) - STAGES.index(t.carried_to), -len(t.later), t.first.band)
    )


def _origin(flaw: _Flaw) -> tuple[str, int | None, str]:
    root = flaw.root or flaw
    return root.node.id, root.shot, root.theme


def _flaws(node: Node, verdict: Verdict, at_most: int) -> list[_Flaw]:
    if verdict.score is None or (verdict.band or round(verdict.score)) > at_most:
        return []
    telling = [d for d in verdict.defects if not d.severity or BAND_OF[d.severity] <= at_most] or verdict.defects
    about = grouped(telling, lambda defect: (theme_shown(verdict.dimension, defect.tag), _position(defect, node)))
    about = about or {(theme_shown(verdict.dimension, tag), None): [] for tag in verdict.tags or [""]}
    return [_Flaw(node, verdict, theme, shot, defects) for (theme, shot), defects in about.items()]


def _position(defect: Defect, node: Node) -> int | None:
    if node.stage in ("keyframe", "shot"):
        return None
    if node.stage == "drama":
        return defect.file + 1 if defect.file or defect.start is not None else None
    return defect.shot or (defect.file + 1 if defect.file else None)


def _parts(node: Node, nodes: Mapping[str, Node]) -> list[Node]:
    """What an episode, its keyframes or a drama is put together from, in order. Empty unless all are known."""
    stage = {"episode_keyframes": "keyframe", "episode": "shot", "drama": "episode"}.get(node.stage)
    if any(name not in nodes for name in node.upstream):
        return []
    return [nodes[name] for name in node.upstream if nodes[name].stage == stage]


def _part_at(flaw: _Flaw, nodes: Mapping[str, Node]) -> Node | None:
    parts = _parts(flaw.node, nodes)
    return parts[flaw.shot - 1] if flaw.shot and 0 < flaw.shot <= len(parts) else None


def _sources(flaw: _Flaw, nodes: Mapping[str, Node]) -> list[Node]:
    """Where it can have come from. An item in between need not show it: a shot keeps a wrong face steadily."""
    part = _part_at(flaw, nodes)
    if part is None:
        return list(flaw.node.ancestors.values())
    others = {name for p in _parts(flaw.node, nodes) for name in (p.id, *p.ancestors)} - {part.id, *part.ancestors}
    return [node for name, node in flaw.node.ancestors.items() if name not in others]


def _explains(earlier: _Flaw, later: _Flaw, nodes: Mapping[str, Node]) -> bool:
    if later.theme not in (earlier.theme, *_LEADS_TO.get(earlier.theme, ())):
        return False
    if earlier.shot is None or later.node.stage == "drama":
        return True
    target = _part_at(later, nodes) or later.node
    if (part := _part_at(earlier, nodes)) and target.stage in ("keyframe", "shot"):
        if part.id in target.upstream or part is target:
            return True
        if any(other.id in target.upstream for other in _parts(earlier.node, nodes)):
            return False
    label = target.labels.get("shot", "")
    shot = int(label) if label.isdecimal() and len(label) < 9 else later.shot
    return shot in (None, earlier.shot)


def _trail(root: _Flaw, family: list[_Flaw], nodes: Mapping[str, Node], by: str) -> Trail:
    later = {flaw.verdict.id: flaw for flaw in family if flaw.node is not root.node}
    ordered = sorted(later.values(), key=lambda flaw: STAGES.index(flaw.node.stage))
    unsure = [
        source.id
        for source in _sources(root, nodes)
        if (asked := [v for v in source.verdicts if root.theme in themes_of(v.dimension)])
        and all(v.score is None for v in asked)
        and any(v.status != "not_applicable" for v in asked)
    ]
    return Trail(
        theme=root.theme,
        origin=root.node.stage,
        first=_sighting(root, by),
        carried_to=(ordered[-1] if ordered else root).node.stage,
        later=[_sighting(flaw, by) for flaw in ordered],
        unchecked=sorted([*root.node.unknown, *unsure]),
    )


def _sighting(flaw: _Flaw, by: str) -> Sighting:
    verdict = flaw.verdict
    return Sighting(
        item_id=verdict.item_id,
        stage=flaw.node.stage,
        dimension=verdict.dimension,
        verdict_id=verdict.id,
        band=verdict.band or round(verdict.score or 0),
        tags=list(dict.fromkeys(defect.tag for defect in flaw.defects)) or verdict.tags,
        reason=flaw.defects[0].reason if flaw.defects else verdict.reason,
        generator=flaw.node.labels.get(by),
    )
