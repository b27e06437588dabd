"""Measures an embedded model's yes/no answers on planted pairs, and makes its reliability card."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from judge.analysis.probe.planting import Planter
from judge.analysis.probe.rates import rate
from judge.analysis.probe.trials import Probe
from judge.errors import BadInput
from judge.evidence.case import open_case
from judge.items.item import Item
from judge.loop.engine import Judge
from judge.models.budget import Budget
from judge.models.embedded.card import Card, Grade
from judge.models.embedded.model import EmbeddedModel
from judge.models.embedded.questions import Asker, Question, firmest_yes, questions_for
from judge.models.interface import Ledger
from judge.records.result import Picture
from judge.records.trace import Trace
from judge.rubric.checklist import checklist
from judge.rubric.dimension import Dimension

_CLEAN_FAILING = 0.05
_PLANTED_FAILING = 0.9
# Users' prompts are freer than any sample of them, and a false accusation costs a regeneration.
_ALLOWANCE = 0.75


def measure_card(probe: Probe, planters: list[Planter], repeats: int) -> Card:
    judge = probe.judges[0]
    if not isinstance(model := judge.model, EmbeddedModel):
        raise BadInput("Only an embedded model (hf:...) abstains by a card.")
    looked_at = {d.id: d for d in judge.dimensions if any(check.look for check in d.checks)}
    pairs = defaultdict[tuple[str, str], list[tuple[float, float]]](list)
    fitting = [planter for planter in planters if looked_at.keys() & planter.dimensions]
    ledger = Ledger(Trace(verdict_id=""), Budget(judge.settings))
    answers: dict[tuple[str, tuple[str, ...]], float] = {}

    def ask(picture: Picture, questions: Sequence[Question]) -> list[float]:
        if new := [q for q in questions if (picture.sha256, q.wordings) not in answers]:
            keys = [(picture.sha256, q.wordings) for q in new]
            answers.update(zip(keys, model.log_odds(picture, new, ledger), strict=True))
        return [answers[picture.sha256, q.wordings] for q in questions]

    for _, source, planted, names in probe.plantings(fitting, repeats):
        for dimension in (looked_at[name] for name in names if name in looked_at):
            clean, flawed = (
                _weakest(judge, ask, item, dimension) for item in (planted.clean or source.item, planted.flawed)
            )
            for key in clean.keys() & flawed.keys():
                if clean[key] != flawed[key]:  # Equal where the defect is not in what this kind asks about.
                    pairs[key].append((clean[key], flawed[key]))
    if not pairs:
        raise BadInput("No question could be tried. Give item files whose `prompt` truly describes their picture.")
    return Card(model=model.card.model, grades=[grade(*key, pairs[key]) for key in sorted(pairs)])


def grade(kind: str, language: str, pairs: Sequence[tuple[float, float]]) -> Grade:
    """The line is as lenient as catching most defects allows, and accuses few clean items whatever that costs."""
    clean, flawed = np.array(pairs).T
    catching = max(np.quantile(flawed, _PLANTED_FAILING), np.mean([np.median(clean), np.median(flawed)]))
    line = float(min(np.quantile(clean, _CLEAN_FAILING) - _ALLOWANCE, catching))
    ranked, answered = rate((clean > flawed).tolist()), rate(((clean >= line) & (flawed < line)).tolist())
    assert ranked.interval and answered.interval
    return Grade(
        kind=kind,
        language=language,
        pairs=len(pairs),
        ranked_rightly=ranked.count,
        answered_rightly=answered.count,
        line=line,
        beats_chance=ranked.interval[0] > 0.5 and answered.interval[0] > 0.25,  # What tossing coins gives.
    )


def _weakest(judge: Judge, ask: Asker, item: Item, dimension: Dimension) -> dict[tuple[str, str], float]:
    """By kind and language, the log-odds of the question that comes nearest to failing."""
    case = open_case(item)
    calls = judge.model.opening(case, dimension)
    steps = [judge.lab.run(case, dimension.stage, call.tool, call.arguments) for call in calls]
    pictures = [picture for step in steps if step.result for picture in step.result.images]
    questions = questions_for(checklist(dimension, case), case.context.prompt)
    answers = zip(questions, firmest_yes(questions, pictures, ask, lambda *_: False), strict=True)
    return {(question.kind, question.language): odds for question, odds in sorted(answers, key=lambda a: -a[1])}
