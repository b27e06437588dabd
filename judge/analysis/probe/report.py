"""What a probe found, trial by trial and summed up."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from judge.analysis.grouping import grouped
from judge.analysis.probe.rates import Rate, rate
from judge.records.place import Place, Record, Rounded
from judge.records.result import Finding
from judge.records.verdict import USABLE_LINE, Verdict

Outcome = Literal["caught", "misplaced", "missed", "abstained"]


class Pair(Record):
    """One dimension's verdicts on a clean item and on its twin, in that order."""

    dimension: str
    model: str
    bands: tuple[int | None, int | None]
    scores: tuple[Rounded | None, Rounded | None]
    verdicts: tuple[str, str]

    @classmethod
    def of(cls, clean: Verdict, twin: Verdict) -> Pair:
        return cls(
            dimension=clean.dimension,
            model=clean.judge.model,
            bands=(clean.band, twin.band),
            scores=(clean.score, twin.score),
            verdicts=(clean.id, twin.id),
        )


class DefectTrial(Record):
    defect: str
    source: str
    clean: str
    """Equal for trials that share a clean twin, which is then counted once."""
    files: list[Path]
    where: Place
    size: Rounded | None
    tool: str | None
    outcome: Outcome | None = None
    findings: list[Finding] = []
    accusations: list[Finding] = []
    """Findings of the same kinds on the clean twin."""
    pairs: list[Pair] = []


class TwinTrial(Record):
    twin: str
    source: str
    pairs: list[Pair]


class ToolRow(Record):
    tool: str
    defect: str
    caught: Rate
    misplaced: int
    missed: int
    abstained: int
    falsely_accused: Rate


class DimensionRow(Record):
    model: str
    dimension: str
    clean_outscores: Rate
    """Of the planted pairs in which both got a band."""
    undecided: int
    """Planted pairs in which one got none."""
    clean_unusable: Rate
    twins_keep_band: Rate


class Report(Record):
    seed: int
    tools: list[ToolRow]
    dimensions: list[DimensionRow]
    twins: dict[str, Rate]
    defect_trials: list[DefectTrial]
    twin_trials: list[TwinTrial]


def report(seed: int, defects: list[DefectTrial], twins: list[TwinTrial]) -> Report:
    by_tool = grouped((trial for trial in defects if trial.tool), lambda trial: (trial.tool or "", trial.defect))
    planted = grouped(((t.clean, p) for t in defects for p in t.pairs), lambda one: (one[1].model, one[1].dimension))
    harmless = grouped((pair for trial in twins for pair in trial.pairs), lambda pair: (pair.model, pair.dimension))
    rows = [_dimension_row(*key, planted.get(key, []), harmless.get(key, [])) for key in sorted({*planted, *harmless})]
    by_twin = grouped(twins, lambda trial: trial.twin)
    return Report(
        seed=seed,
        tools=[_tool_row(*key, trials) for key, trials in sorted(by_tool.items())],
        dimensions=[row for row in rows if row.clean_outscores.of or row.undecided or row.twins_keep_band.of],
        twins={name: _kept(pair for trial in trials for pair in trial.pairs) for name, trials in by_twin.items()},
        defect_trials=defects,
        twin_trials=twins,
    )


def _tool_row(tool: str, defect: str, trials: list[DefectTrial]) -> ToolRow:
    outcomes = [trial.outcome for trial in trials]
    return ToolRow(
        tool=tool,
        defect=defect,
        caught=rate(outcome == "caught" for outcome in outcomes),
        misplaced=outcomes.count("misplaced"),
        missed=outcomes.count("missed"),
        abstained=outcomes.count("abstained"),
        falsely_accused=rate({trial.clean: bool(trial.accusations) for trial in trials}.values()),
    )


def _dimension_row(model: str, dimension: str, planted: list[tuple[str, Pair]], harmless: list[Pair]) -> DimensionRow:
    scores = (pair.scores for _, pair in planted)
    wins = [clean > flawed for clean, flawed in scores if clean is not None and flawed is not None]
    return DimensionRow(
        model=model,
        dimension=dimension,
        clean_outscores=rate(wins),
        undecided=len(planted) - len(wins),
        clean_unusable=rate({key: band < USABLE_LINE for key, pair in planted if (band := pair.bands[0])}.values()),
        twins_keep_band=_kept(harmless),
    )


def _kept(pairs: Iterable[Pair]) -> Rate:
    """Gaining or losing a band counts as a change; having none on both sides does not count at all."""
    return rate(pair.bands[0] == pair.bands[1] for pair in pairs if any(pair.bands))
