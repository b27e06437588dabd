"""Settles the checks that name a finding, by the rubric's rule on it."""

from dataclasses import dataclass, field

import numpy as np

from judge.phrasing import capital
from judge.records.result import Finding, Result
from judge.records.trace import Step
from judge.records.verdict import BAND_OF, BEST_BAND, CheckResult, Defect
from judge.rubric.checklist import Entry
from judge.rubric.dimension import Measure


@dataclass
class Outcome:
    """One checklist entry, as far as it is decided."""

    entry: Entry
    result: CheckResult
    defects: list[Defect] = field(default_factory=list)
    doubt: float = 0.0
    """The probability that it fails."""
    level: float = BEST_BAND
    """Where on the bands' scale a failure leaves the artefact."""


def settle(checklist: list[Entry], measurements: list[Step]) -> list[Outcome]:
    steps = {step.tool: step for step in measurements}
    outcomes = [Outcome(entry, entry.undecided()) for entry in checklist]
    for outcome in outcomes:
        rule = outcome.entry.check.measure
        if rule and not outcome.entry.skipped and (step := steps.get(rule.tool)) and step.result:
            siblings = [entry for entry in checklist if entry.check is outcome.entry.check]
            _apply(rule, outcome, siblings, step.result, step.n)
    return outcomes


def _apply(rule: Measure, outcome: Outcome, siblings: list[Entry], result: Result, step: int) -> None:
    entry, check = outcome.entry, outcome.result
    named = {key for sibling in siblings for key in sibling.keys}

    def is_ours(finding: Finding) -> bool:
        # A finding about nobody on the list is still a finding: the first entry takes it.
        return finding.subject in entry.keys if finding.subject in named else entry is siblings[0]

    check.decided_by = "measurement"
    findings = [f for f in result.findings if f.kind == rule.finding and f.size >= rule.steps[0][0] and is_ours(f)]
    gaps = [
        g for g in result.gaps if g.kind in (None, rule.finding) and (g.subject not in named or g.subject in entry.keys)
    ]
    doubts = [gap for gap in gaps if not gap.absent]
    absences = [gap for gap in gaps if gap.absent and (gap.subject is None or entry.keys == (gap.subject,))]
    if findings:
        check.answer, outcome.doubt = "fail", 1.0
        outcome.defects = [_defect(finding, rule, entry.check.tag, step) for finding in findings]
        outcome.level = _level(max(finding.size for finding in findings), rule)
    elif doubts or (result.status != "ok" and not absences):
        check.note = doubts[0].cause if doubts else result.summary
    elif absences:
        check.answer, check.note = "not_applicable", absences[0].cause
    else:
        check.answer = "pass"


def _defect(finding: Finding, rule: Measure, tag: str, step: int) -> Defect:
    return Defect(
        **dict(finding.place()),
        tag=tag,
        reason=capital(finding.note) or f"{rule.tool} found {finding.kind} of size {finding.size:g}.",
        severity=next(severity for size, severity in reversed(rule.steps) if finding.size >= size),
        against=finding.against,
        evidence=[step],
    )


def _level(size: float, rule: Measure) -> float:
    """The band, plus up to 0.4 for a size at the start of its range and less as much at the end."""
    starts = [start for start, _ in rule.steps]
    index = int(np.searchsorted(starts, size, "right")) - 1
    end = starts[index + 1] if index + 1 < len(starts) else 3 * abs(starts[index]) + 1e-9
    return max(1.0, BAND_OF[rule.steps[index][1]] + float(np.interp(size, (starts[index], end), (0.4, -0.4))))
