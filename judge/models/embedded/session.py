"""One verdict by the embedded model: it picks a call, then answers the checks that its card allows."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from judge.models.embedded.options import valid_calls
from judge.models.embedded.questions import Question, firmest_yes, questions_for
from judge.models.interface import Brief, Call
from judge.models.prompts import render
from judge.records.judgement import Judgement
from judge.records.result import Picture
from judge.records.trace import Step
from judge.records.verdict import BAND_OF, Defect
from judge.rubric.banding import judgement_from
from judge.rubric.settling import Outcome, settle

if TYPE_CHECKING:
    from judge.models.embedded.model import EmbeddedModel

# In log-odds, from true, near-miss and unrelated descriptions of 25 tuning pictures. Their answers spread by
# about this much; a near miss lies some 3 under the line, and an unrelated description 5 or more.
_SPREAD = 1.5
_PER_BAND = 4.0
_FIRM, _LONG_CHARACTERS = 0.75, 140  # Long descriptions of other clips got up to 0.3.
_IN = {"en": "in English", "zh": "in Chinese", "other": "in this language"}


class EmbeddedSession:
    def __init__(self, model: EmbeddedModel, brief: Brief) -> None:
        self._model, self._brief = model, brief
        self._options = valid_calls(brief)
        self._seen = list(brief.opening)

    def look(self) -> list[Call]:
        if len(self._seen) > len(self._brief.opening) or not self._options:
            return []
        text = render("embedded/look", brief=self._brief, options=list(self._options))
        return [self._options[self._model.choose(self._pictures()[:1], text, list(self._options), self._brief.ledger)]]

    def observe(self, results: Sequence[tuple[Call, Step]]) -> None:
        self._seen += [step for _, step in results]

    def decide(self, objections: Sequence[str] = (), passed_over: Sequence[str] = ()) -> Judgement:
        outcomes = settle(self._brief.checklist, self._brief.measurements)
        undecided = {outcome.entry.id: outcome for outcome in outcomes if outcome.result.answer == "unsure"}
        lines: dict[str, float] = {}
        questions = questions_for((o.entry for o in undecided.values()), self._brief.case.context.prompt)
        for question in questions if self._pictures() else ():
            if (line := self._model.card.line(question.kind, question.language)) is None:
                note = f"This model has not been shown to beat chance on such questions {_IN[question.language]}."
                undecided[question.entry.id].result.note = note
            else:
                lines[question.entry.id] = line
        allowed = [question for question in questions if question.entry.id in lines]
        ask = partial(self._model.log_odds, ledger=self._brief.ledger)
        answers = firmest_yes(allowed, self._pictures(), ask, lambda q, odds: odds >= lines[q.entry.id] + _SPREAD)
        margins = [(q, odds - lines[q.entry.id]) for q, odds in zip(allowed, answers, strict=True)]
        shows_its_subjects = min((margin for q, margin in margins if q.kind == "subject"), default=-1) >= 0
        for question, margin in margins:
            outcome, is_faint_no = undecided[question.entry.id], -_SPREAD < margin < 0
            if margin >= 0 and max(answers) < _FIRM and self._is_loose(question):
                outcome.result.note = "The model neither confirms nor denies any part of the prompt."
            elif is_faint_no and shows_its_subjects and self._is_loose(question):
                outcome.result.note = "The model sees each subject, but neither confirms nor denies the scene."
            elif is_faint_no and question.kind == "place":  # As with a portrait, where people fill the frame.
                outcome.result.note = f"Too little is seen to confirm or deny “{question.about}”."
            else:
                self._answer(outcome, question, margin)
        judgement = judgement_from(outcomes)
        self._brief.ledger.record(Step(kind="verdict", said=judgement.model_dump(mode="json")))
        return judgement

    def _is_loose(self, question: Question) -> bool:
        """On a long description, or one of events that a frame cannot hold, it shrugs whether or not they match."""
        is_of_events = self._brief.case.kind == "video"
        return not question.entry.subject and (is_of_events or len(question.about) > _LONG_CHARACTERS)

    def _pictures(self) -> list[Picture]:
        """Single frames and close-ups: it cannot read a strip."""
        shown = (picture for step in self._seen if step.result for picture in step.result.images)
        return [picture for picture in shown if len(picture.shows) == 1]

    def _answer(self, outcome: Outcome, question: Question, margin: float) -> None:
        check, result = outcome.entry.check, outcome.result
        assert check.look
        mildest, worst = BAND_OF[check.severity], BAND_OF[check.look.up_to or check.severity]
        outcome.doubt = 1 / (1 + math.exp(margin / _SPREAD))
        outcome.level = min(mildest, max(worst - 0.4, 1, mildest + 0.5 + margin / _PER_BAND))
        result.decided_by, result.probability, result.note = "model", 1 - outcome.doubt, None
        result.answer = "pass" if margin >= 0 else "fail"
        if margin < 0:
            media = self._brief.case.files[0]
            is_video = media.kind == "video"
            where = (
                f"None of the {len(self._pictures())} frames looked at shows"
                if is_video
                else "The picture does not show"
            )
            outcome.defects = [
                Defect(
                    tag=check.tag,
                    reason=f"{where} “{question.about}”." if question.about else f"{question.entry.question} No.",
                    severity=next(name for name, band in BAND_OF.items() if band == round(outcome.level)),
                    start=0 if is_video else None,
                    end=media.duration if is_video else None,
                )
            ]
