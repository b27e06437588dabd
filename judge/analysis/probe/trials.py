"""Plants each defect in each source, and records what the tools and judges made of it."""

import logging
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from judge.analysis.probe import planters
from judge.analysis.probe.planting import Planted, Planter, Plot, Unsuitable, with_artefact
from judge.analysis.probe.report import DefectTrial, Outcome, Pair, TwinTrial
from judge.analysis.probe.sources import cut_down, middle_frame
from judge.analysis.probe.twins import MEDIA_TWINS, renamed
from judge.errors import BadInput, unknown
from judge.evidence.case import Case, open_case
from judge.hashing import digest
from judge.items.item import Item
from judge.loop.engine import Judge
from judge.records.result import Result

log = logging.getLogger(__name__)

PLACED_WITHIN = 0.25
"""Seconds between a finding's start and the planted one."""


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
    _sources: list[Case] = field(default_factory=list, init=False)
    _frames: list[Case] = field(default_factory=list, init=False)

    def add(self, item: Item) -> None:
        added = cut_down(item, self._new_folder("source"))
        self._sources += added
        self._frames += [middle_frame(source, self.folder) for source in added if source.kind == "video"]

    def defects(self, chosen: list[Planter], repeats: int = 1) -> Iterator[DefectTrial]:
        return (self._trial(*planting) for planting in self.plantings(chosen, repeats))

    def plantings(self, chosen: list[Planter], repeats: int = 1) -> Iterator[tuple[Planter, Case, Planted, list[str]]]:
        """Each with its source, and the dimensions that it bears on."""
        wanted = {d.id for d in self.judges[0].dimensions.select(self.dimensions)} if self.dimensions else None
        for planter in chosen:
            dimensions = [name for name in planter.dimensions if wanted is None or name in wanted]
            if wanted is not None and not dimensions:
                continue
            fitting = [source for source in self._sources + self._frames if source.kind == planter.source]
            for source in fitting:
                log.info("Planting %s in %s", planter.name, source.item.name)
                others = [other for other in fitting if other is not source]
                for repeat in range(repeats):
                    random = Random(f"{self.seed} {planter.name} {source.item.name} {repeat}")
                    plot = Plot(source, others, random, self._new_folder(planter.name), self.judges[0])
                    try:
                        planted = planter.plant(plot)
                    except Unsuitable:
                        continue
                    yield planter, source, planted, dimensions

    def twins(self, names: Sequence[str]) -> Iterator[TwinTrial]:
        for source in self._sources if self.with_verdicts else ():
            chosen = self.judges[0].dimensions.select(self.dimensions, source.stage)
            dimensions = [dimension.id for dimension in chosen if dimension.stage == source.stage]
            for name in names if dimensions else ():
                folder = self._new_folder(name)
                try:
                    if name in MEDIA_TWINS and not source.files:
                        raise Unsuitable
                    make = MEDIA_TWINS.get(name)
                    path = make(source.files[0], folder) if make else renamed(source.item.artefact[0], folder)
                except Unsuitable:
                    continue
                log.info("Judging %s, %s", source.item.name, name.replace("_", " "))
                pairs = self._pairs(source.item, with_artefact(source.item, path), dimensions)
                yield TwinTrial(twin=name, source=source.item.name, pairs=pairs)

    def _trial(self, planter: Planter, source: Case, planted: Planted, dimensions: list[str]) -> DefectTrial:
        clean = planted.clean or source.item
        clean_case = open_case(clean)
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
