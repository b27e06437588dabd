"""Stand-ins for the judge's model, for tests that are about something else."""

from judge.records.trace import Step
from judge.rubric.banding import judgement_from
from judge.rubric.settling import settle


class RulesOnly:
    """Looks at nothing: measured checks are settled by the rubric's rules, and the rest stay unsure."""

    name = "rules-only"
    concurrency = 1
    reads_retellings = True

    def identity(self):
        return self.name

    def opening(self, case, dimension):
        return []

    def begin(self, brief):
        return _RulesSession(brief)

    def answer(self, question, pictures, ledger):
        return ""


class _RulesSession:
    def __init__(self, brief):
        self.brief = brief

    def look(self):
        return []

    def observe(self, results):
        raise AssertionError("no call was made")

    def decide(self, objections=(), passed_over=()):
        self.brief.ledger.record(Step(kind="verdict"))
        return judgement_from(settle(self.brief.checklist, self.brief.measurements))
