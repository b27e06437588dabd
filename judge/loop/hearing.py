"""One item on one dimension: applies, measure, checklist, look, decide, validate. The engine records."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from judge.errors import BadCall, BadInput, ModelFailure, unknown
from judge.evidence.case import Case
from judge.evidence.lab import Lab
from judge.evidence.registry import all_tools
from judge.evidence.tool import Tool
from judge.loop.drafted import drafted_entries
from judge.loop.validation import nothing_to_judge, objections_to, passed_over, steps_showing
from judge.models.hosted.model import HostedModel
from judge.models.hosted.reading import LEFT_OUT
from judge.models.interface import Brief, Call, Ledger, Malformed, Model, Session
from judge.records.judgement import Judgement
from judge.records.result import Picture, Result
from judge.records.trace import Step
from judge.records.verdict import CheckResult, Status
from judge.rubric.banding import FORCED_BAND
from judge.rubric.checklist import checklist
from judge.rubric.dimension import Dimension
from judge.rubric.needs import unmet, wrong_artefact
from judge.rubric.settling import Outcome, settle

log = logging.getLogger(__name__)

_UNCHECKED_NAMED = 4
_NEEDS = re.compile(r"It needs (.+)\.")


@dataclass
class Hearing:
    case: Case
    dimension: Dimension
    model: Model
    lab: Lab
    ledger: Ledger
    drafter: HostedModel | None = None
    """The model that adds checks for the item, if one is to."""
    _checks: list[CheckResult] = field(default_factory=list, init=False)

    def hold(self) -> tuple[Status, Judgement]:
        """Only a fault in the artefact raises. Any other failure is a status with its cause, never a band."""
        try:
            if missing := why_not_applicable(self.case, self.dimension, self.lab):
                return "not_applicable", Judgement(band=None, reason=missing, checks=[])
            brief = self.brief()
            settled = settle(brief.checklist, brief.measurements)
            self._checks = [outcome.result for outcome in settled]
            if nothing_to_judge(self._checks):
                causes = _sentences(check.note for check in self._checks if check.core and check.note)
                return "not_applicable", Judgement(band=None, reason=causes, checks=self._checks)
            # Before the model is paid: whatever the tool would have found is missing from any band.
            if crashed := _with_status(brief.measurements, "error"):
                return "error", Judgement(band=None, reason=_sentences(crashed.values()), checks=self._checks)
            if self.drafter:
                brief.checklist += drafted_entries(self.drafter, self.case, self.dimension, self.lab.cache, self.ledger)
                self._checks += [entry.undecided() for entry in brief.checklist[len(settled) :]]
            session = self.model.begin(brief)
            self._look(session, brief)
            return self._concluded(self._decide(session, brief, settled), settled)
        except BadInput:
            raise
        except ModelFailure as error:
            cause = str(error)
        except Exception as error:
            log.debug("Judging %s failed", self.dimension.id, exc_info=True)
            cause = f"The judge failed: {type(error).__name__}: {error}"
        return "error", Judgement(band=None, reason=cause, checks=self._checks)

    def brief(self) -> Brief:
        case, dimension, stage = self.case, self.dimension, self.dimension.stage
        entries = checklist(dimension, case, lambda tool: self.lab.run(case, stage, tool, {}).result)
        self._checks = [entry.undecided() for entry in entries]
        opening = [self._show(call) for call in self.model.opening(case, dimension)]
        measured = [self.ledger.record(step) for step in self.lab.measure(case, stage, self._routed(), self._ask)]
        tools = all_tools(stage)
        allowed = frozenset(tool.name for tool in tools if _allows(dimension, tool))
        return Brief(case, dimension, entries, opening, measured, tools, allowed, self.ledger, self._show)

    def _show(self, call: Call) -> Step:
        step = self.lab.run(self.case, self.dimension.stage, call.tool, call.arguments)
        step.kind = "measurement"
        return self.ledger.record(step)

    def _look(self, session: Session, brief: Brief) -> None:
        budget = self.ledger.budget
        while budget.allows_round():
            budget.rounds += 1
            steps_before = len(self.ledger.trace.steps)
            calls = session.look()
            if not calls:
                budget.rounds -= len(self.ledger.trace.steps) == steps_before  # It was not even asked.
                return
            session.observe([(call, self.ledger.record(self._dispatch(call, brief))) for call in calls])

    def _dispatch(self, call: Call, brief: Brief) -> Step:
        budget = self.ledger.budget
        try:
            if limit := budget.spent():
                raise BadCall(f"The budget for {limit} is spent. Decide on what you have seen.")
            budget.tool_calls += 1
            if call.fault:
                raise BadCall(call.fault)
            if all(tool.name != call.tool for tool in brief.tools):
                raise BadCall(unknown("tool", call.tool, brief.allowed))
            if call.tool not in brief.allowed:
                raise BadCall(
                    f"This dimension does not allow {call.tool}. It allows {', '.join(sorted(brief.allowed))}."
                )
            return self.lab.run(self.case, self.dimension.stage, call.tool, call.arguments, self._ask)
        except BadCall as error:
            refusal = Result(tool=call.tool, status="error", summary=str(error))
            return Step(
                kind="tool", tool=call.tool, arguments=call.arguments, result=refusal, cached=False, note="refused"
            )

    def _routed(self) -> list[str]:
        if self.model.reads_retellings:
            return self.dimension.routed
        retelling = {tool.name for tool in all_tools() if tool.asks_model and not tool.findings}
        return [name for name in self.dimension.routed if name not in retelling]

    def _ask(self, question: str, pictures: Sequence[Picture]) -> str:
        return self.model.answer(question, pictures, self.ledger)

    def _decide(self, session: Session, brief: Brief, settled: list[Outcome]) -> Judgement:
        """One repair, and one reminder of what was measured."""
        objections: list[str] = []
        reminders: list[str] = []
        repaired = reminded = False
        while True:
            self.ledger.budget.rounds += 1
            try:
                judgement = session.decide(objections, reminders)
                objections, reminders = objections_to(judgement, brief), []
            except Malformed as error:
                objections, reminders = [str(error)], []
            if objections:
                self.ledger.trace.steps[-1].note = " ".join(objections)
                if repaired:
                    raise ModelFailure(
                        f"The model's verdict was invalid, and so was its repair. {' '.join(objections)}"
                    )
                repaired = True
            elif not reminded and (silent_on := passed_over(judgement, settled)):
                reminders, reminded = [f"Step {d.evidence[0]}, {d.tag}: {d.reason}" for d in silent_on], True
            else:
                return judgement

    def _concluded(self, judgement: Judgement, settled: list[Outcome]) -> tuple[Status, Judgement]:
        for defect in judgement.defects:
            kinds = {c.measure.finding for c in self.dimension.checks if c.measure and c.tag == defect.tag}
            defect.evidence = defect.evidence or steps_showing(defect, self.ledger.trace.steps, kinds)
        judgement.tags = list(dict.fromkeys([*judgement.tags, *(defect.tag for defect in judgement.defects)]))
        if set_aside := passed_over(judgement, settled):
            judgement.reason += f" Measured, shown to the model and not charged by it: {set_aside[0].reason}"
        missing = _with_status(self.ledger.trace.steps, "unavailable")
        core = (outcome.entry.check for outcome in settled if outcome.entry.check.core and not outcome.entry.skipped)
        needed = [missing[check.measure.tool] for check in core if check.measure and check.measure.tool in missing]
        if needed and (judgement.band or 0) > FORCED_BAND:
            judgement.band = None
            judgement.reason = f"Undecided: {_sentences(needed)} Without that, the model said: {judgement.reason}"
        if judgement.band is None:
            judgement.score = None
            return "not_applicable" if nothing_to_judge(judgement.checks) else "inconclusive", judgement
        if missing:
            judgement.reason += f" Judged without {', '.join(missing)}, which could not be run."
        judgement.score = judgement.score or float(judgement.band)
        # A check that a model merely left out of its reply shows as unsure; the model's reason stays as it wrote it.
        open_checks = (c for c in judgement.checks if c.answer == "unsure" and c.note != LEFT_OUT)
        unchecked = list(dict.fromkeys(check.id.partition(".")[0] for check in open_checks))
        if unchecked:
            more = len(unchecked) - _UNCHECKED_NAMED
            judgement.reason += (
                f" Not checked: {', '.join(unchecked[:_UNCHECKED_NAMED])}{f' and {more} more' * (more > 0)}."
            )
        return "scored", judgement


def why_not_applicable(case: Case, dimension: Dimension, lab: Lab) -> str | None:
    if case.item.failed:
        return f"The generation gave nothing: {case.item.failed}"
    if wrong := wrong_artefact(case, dimension.stage):
        return f"It needs {wrong}."
    # What is given comes first, so that nothing is measured for a dimension that cannot apply anyway.
    missing = unmet(dimension.needs, case, lambda _tool: None) or unmet(
        dimension.needs, case, lambda tool: lab.run(case, dimension.stage, tool, {}).result
    )
    return f"It needs {' and '.join(missing)}, which the item lacks." if missing else None


def _with_status(steps: list[Step], status: str) -> dict[str, str]:
    """The routed tools that ended so, each with its cause."""
    results = (step.result for step in steps if step.kind == "measurement" and step.result)
    return {result.tool: result.summary for result in results if result.status == status}


def _sentences(causes: Iterable[str]) -> str:
    """Each said once. Several checks' "It needs" become one sentence."""
    distinct = list(dict.fromkeys(causes))
    needs = [found[1] for cause in distinct if (found := _NEEDS.fullmatch(cause))]
    others = [cause for cause in distinct if not _NEEDS.fullmatch(cause)]
    return " ".join([f"It needs {', or '.join(needs)}."] * bool(needs) + others)


def _allows(dimension: Dimension, tool: Tool) -> bool:
    if tool.alters_pixels and dimension.pixel_sensitive:
        return False
    return dimension.callable is None or tool.only_shows or tool.name in (*dimension.routed, *dimension.callable)
