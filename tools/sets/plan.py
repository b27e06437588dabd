"""What the storyboard and the context say of each shot: where it is set, and how it was meant to look."""

import re
from dataclasses import dataclass

import numpy as np

from judge.evidence.bench import Bench
from judge.items.item import Reference
from judge.items.story import Row
from judge.records.place import Place
from judge.rubric.claims import clauses, is_denial

from ..segments import segments
from .place_words import SAME_SHOP, SHOPS, place_named, set_key
from .views import View

READS = ("storyboard", "scenes", "prompt", "framing")

_CLOSE = re.compile(r"(?<!medium )(?<!medium-)close[- ]?up|\b(?:e?cu|insert|macro|cutaway)\b|特写|微距", re.IGNORECASE)
_OFF_LENGTH = 0.2  # Share by which a cut may differ from its storyboard's length and still be laid against it.


@dataclass(frozen=True)
class Plan:
    set: str | None = None
    """Equal for shots that share a set; None where nothing says."""
    name: str = ""
    reference: Reference | None = None
    words: str = ""
    """All that was asked of the shot."""

    @property
    def is_close(self) -> bool:
        return self.asks_for(_CLOSE)

    def asks_for(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(clause) and not is_denial(clause) for clause in clauses(self.words))


def plans(bench: Bench, views: list[View]) -> list[Plan]:
    scenes, prompt = bench.context.scenes, bench.context.prompt or ""
    if bench.stage in ("keyframe", "shot"):
        plan = _plan(None, scenes, f"{bench.context.framing or ''}\n{prompt}")
        # A grid is one moment in one place, unless the context lists several or its panels name several.
        panels = re.split(r"(?i)(?:panel|shot|frame|格|镜头|分镜|画面) ?[\d一二三四五六七八九]", prompt)[1:]
        if len(views) > 1 and len(panels) == len(views):
            each = [_plan(None, scenes, words) for words in panels]
            if len({planned.set for planned in each} - {None}) > 1:
                return each
        several = len(scenes) > 1 and (len(views) > 1 or not plan.reference)
        whole = Plan(plan.set or "one", plan.name or "one place", plan.reference, plan.words)
        return [Plan(words=plan.words) if several else _in_only_scene(whole, scenes)] * len(views)
    rows = _rows_by_shot(bench)
    planned, last_shop = [], "shop"
    for row in (rows.get(view.place.shot) for view in views):
        kind = place_named(_words(row))
        last_shop = kind if kind in SHOPS else last_shop
        planned.append(_plan(row.scene if row else None, scenes, _words(row), last_shop))
    return planned


def _in_only_scene(plan: Plan, scenes: list[Reference]) -> Plan:
    """One picture or clip with one set in its context is in that set, whatever else its prompt mentions."""
    return Plan(plan.set, scenes[0].name, scenes[0], plan.words) if len(scenes) == 1 else plan


def _words(row: Row | None) -> str:
    return "\n".join(filter(None, (row.framing, row.description, row.prompt, row.lighting))) if row else ""


def _plan(heading: str | None, scenes: list[Reference], words: str, last_shop: str = "shop") -> Plan:
    if heading:
        key = set_key(heading)
        named = [s for s in scenes if key in (set_key(s.name), set_key(str(getattr(s, "id", ""))))]
        return Plan(key, heading, named[0] if named else None, words)
    kind = (place_named(words) or "").replace(SAME_SHOP, last_shop) or None
    named = [scene for scene in scenes if scene.name.casefold() in words.casefold()]
    of_kind = [scene for scene in scenes if not kind or kind == place_named(f"{scene.name} {scene.description or ''}")]
    # A lone set whose name says nothing, such as "set A", is where everything is.
    unnamed = [s for s in scenes if len(scenes) == 1 and not place_named(f"{s.name} {s.description or ''}")]
    fitting = next((found for found in (named, of_kind, unnamed) if len(found) == 1), None)
    if fitting and (fitting is of_kind or not (kind or "").startswith("outside")):
        return Plan(set_key(fitting[0].name), fitting[0].name, fitting[0], words)
    return Plan(kind, f"the {kind}" if kind else "", None, words)


def _rows_by_shot(bench: Bench) -> dict[int | None, Row]:
    if not (board := bench.storyboard):
        return {}
    shots = segments(bench)
    if bench.stage != "drama" or len(board.episodes) != len(bench.files):
        return _laid_against(board.rows, shots)
    return {
        shot: row
        for file, episode in enumerate(board.episodes)
        for shot, row in _laid_against(
            [row for row in board.rows if row.episode == episode], [shot for shot in shots if shot.file == file]
        ).items()
    }


def _laid_against(rows: list[Row], shots: list[Place]) -> dict[int | None, Row]:
    """One for one; else by clip; else by the clock, where a shot lies among rows of one set."""
    clips = list({row.clip: row for row in rows if row.clip}.values())
    for candidates in (rows, clips):
        if len(candidates) == len(shots):
            return {shot.shot: row for shot, row in zip(shots, candidates, strict=True)}
    places = [set_key(row.scene) if row.scene else place_named(_words(row)) for row in rows]
    if len(set(places) - {SAME_SHOP}) == 1 and places[0]:
        return {shot.shot: Row(shot="", scene=rows[0].scene or "one place") for shot in shots}
    planned = np.cumsum([row.duration or np.nan for row in rows])
    cut = np.cumsum([0.0, *((shot.end or 0) - (shot.start or 0) for shot in shots)])
    if not rows or not abs(cut[-1] / planned[-1] - 1) <= _OFF_LENGTH:
        return {}
    laid = {}
    for shot, start, end in zip(shots, cut[:-1], cut[1:], strict=True):
        inside = (start + (end - start) * np.array([0.1, 0.5, 0.9])) * planned[-1] / cut[-1]
        first, middle, last = np.searchsorted(planned, inside).clip(0, len(rows) - 1).tolist()
        if places[first] == places[last]:
            laid[shot.shot] = rows[middle]
    return laid
