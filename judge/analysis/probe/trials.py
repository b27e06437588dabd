"""Plants each defect in each source, and records what the tools and judges made of it."""

import logging
import pkgutil
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import islice, product
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from judge.analysis.probe import planters
from judge.analysis.probe.planting import Planted, Planter, Plot, Unsuitable
from judge.analysis.probe.report import DefectTrial, Outcome, Pair, TwinTrial
from judge.analysis.probe.sources import cut_down, middle_frame
from judge.analysis.probe.twins import harmless_twin
from judge.errors import BadInput, unknown
from judge.evidence.case import Case, open_case
from judge.hashing import digest
from judge.items.item import Item
from judge.loop.engine import Judge
from judge.records.result import Result

log = logging.getLogger(__name__)

PLACED_WITHIN = 0.25
"""Seconds between a finding's start and the planted one."""

Planting = tuple[Planter, Case, Planted, list[str]]
"""With its source, and the dimensions that it bears on."""


def find_planters(names: Sequence[str] = ()) -> list[Planter]:
    """By a planter's name or its family's; by default, all."""
    found = [
        (module.name, value)
        for module in pkgutil.iter_modules(planters.__path__)
        for value in vars(import_module(f"{planters.__name__}.{module.name}")).values()
        if isinstance(value, Planter)
    ]
    known = {name for family, planter in found for name in (family, planter.name)}
    for name in set(names) - known:
        raise BadInput(unknown("defect", name, known))
    return list(dict.fromkeys(p for family, p in found if not names or {family, p.name} & set(names)))


@dataclass
class Probe:
    judges: list[Judge]
    folder: Path
    dimensions: Sequence[str] = ()
    """Names or globs that narrow the probe."""
    with_verdicts: bool = True
    seed: int = 0
    pairs: int | None = None
    """The most plantings for one dimension, each with one harmless twin."""
    _sources: list[Case] = field(default_factory=list, init=False)
    _frames: list[Case] = field(default_factory=list, init=False)
    _judged_clean: list[tuple[Case, Item, list[str]]] = field(default_factory=list, init=False)

    def add(self, item: Item) -> None:
        added = cut_down(item, self._new_folder("source"))
        self._sources += added
        self._frames += [middle_frame(source, self.folder) for source in added if source.kind == "video"]

    def defects(self, chosen: list[Planter], repeats: int = 1) -> Iterator[DefectTrial]:
        return (self._trial(*planting) for planting in self.plantings(chosen, repeats))

    def plantings(self, chosen: list[Planter], repeats: int = 1) -> Iterator[Planting]:
        wanted = {d.id for d in self.judges[0].dimensions.select(self.dimensions)} if self.dimensions else None
        by_dimension = defaultdict[str, list[Iterator[Planting]]](list)
        for planter in chosen:
            dimensions = [name for name in planter.dimensions if wanted is None or name in wanted]
            if wanted is None or dimensions:
                plantings = self._plantings_of(planter, dimensions, repeats)
                by_dimension[next(iter(dimensions), planter.name)].append(plantings)
        for plantings_of_each in by_dimension.values():
            yield from islice(_in_turn(plantings_of_each), self.pairs)

    def twins(self, names: Sequence[str]) -> Iterator[TwinTrial]:
        """Every twin of each source; and one, in turn, of each clean item that `defects` built from them."""
        if not self.with_verdicts:
            return
        for source in () if self.pairs else self._sources:
            chosen = self.judges[0].dimensions.select(self.dimensions, source.stage)
            dimensions = [dimension.id for dimension in chosen if dimension.stage == source.stage]
            yield from self._twins_of(source.item, source.item.name, names if dimensions else (), dimensions)
        for n, (source, clean, dimensions) in enumerate(self._judged_clean):
            in_turn = [names[(n + step) % len(names)] for step in range(len(names))]
            if self.pairs or clean is not source.item or source not in self._sources:
                yield from islice(self._twins_of(clean, source.item.name, in_turn, dimensions), 1)

    def _plantings_of(self, planter: Planter, dimensions: list[str], repeats: int) -> Iterator[Planting]:
        fitting = [source for source in self._sources + self._frames if source.kind == planter.source]
        shuffled = Random(f"{self.seed} {planter.name}").sample(fitting, len(fitting))
        for repeat, source in product(range(repeats), shuffled):
            log.info("Planting %s in %s", planter.name, source.item.name)
            others = [other for other in fitting if other is not source]
            random = Random(f"{self.seed} {planter.name} {source.item.name} {repeat}")
            try:
                planted = planter.plant(Plot(source, others, random, self._new_folder(planter.name), self.judges[0]))
            except Unsuitable:
                continue
            yield planter, source, planted, dimensions

    def _twins_of(self, item: Item, source: str, names: Sequence[str], dimensions: list[str]) -> Iterator[TwinTrial]:
        for name in names:
            try:
                twin = harmless_twin(item, name, self._new_folder(name))
            except Unsuitable:
                continue
            log.info("Judging %s, %s", source, name.replace("_", " "))
            yield TwinTrial(twin=name, source=source, pairs=self._pairs(item, twin, dimensions))

    def _trial(self, planter: Planter, source: Case, planted: Planted, dimensions: list[str]) -> DefectTrial:
        clean = planted.clean or source.item
        clean_case = open_case(clean)
        self._judged_clean.append((source, clean, dimensions))
        trial = DefectTrial(
            defect=planter.name,
            source=source.item.name,
            clean=f"{clean_case.artefact_key[:12]}/{digest(clean_case.context_keys)[:6]}",
            files=planted.flawed.artefact,
            where=planted.where,
            size=planted.size,
            tool=planter.tool,
            pairs=self._pairs(clean, planted.flawed, dimensions),
        )
        if planter.tool:
            after, before = (self.judges[0].tool(planter.tool, item) for item in (planted.flawed, clean))
            trial.findings = [finding for finding in after.findings if finding.kind in planter.findings]
            trial.accusations = [finding for finding in before.findings if finding.kind in planter.findings]
            trial.outcome = _outcome(trial, planted, after, planter)
        return trial

    def _pairs(self, clean: Item, changed: Item, dimensions: list[str]) -> list[Pair]:
        if not self.with_verdicts or not dimensions:
            return []
        return [
            Pair.of(before, after)
            for judge in self.judges
            for before, after in zip(
                judge.score_all(clean, dimensions), judge.score_all(changed, dimensions), strict=True
            )
        ]

    def _new_folder(self, name: str) -> Path:
        return Path(mkdtemp(prefix=f"{name}-", dir=self.folder))


def _outcome(trial: DefectTrial, planted: Planted, result: Result, planter: Planter) -> Outcome:
    there = [finding for finding in trial.findings if finding.touches(planted.where, PLACED_WITHIN)]
    if planted.caught(result) if planted.caught else there:
        start = planted.where.start
        on_time = any(start is None or f.start is None or abs(f.start - start) <= PLACED_WITHIN for f in there)
        return "caught" if planted.caught or on_time else "misplaced"
    doubted = any(gap.kind in (None, *planter.findings) for gap in result.gaps)
    return "abstained" if result.status != "ok" or doubted else "missed"


def _in_turn(iterators: list[Iterator[Planting]]) -> Iterator[Planting]:
    """One from each, round after round. Nothing is planted before it is asked for."""
    waiting = deque(iterators)
    while waiting:
        if planting := next(iterator := waiting.popleft(), None):
            waiting.append(iterator)
            yield planting
