"""Adds a hosted model's drafted checks to the rubric's. They are drafted once per context, and then kept."""

from judge.evidence.cache import Cache
from judge.evidence.case import Case
from judge.hashing import digest
from judge.models.hosted.drafting import draft, draft_request
from judge.models.hosted.model import HostedModel
from judge.models.interface import Ledger
from judge.records.result import Result
from judge.rubric.checklist import Entry
from judge.rubric.dimension import Check, Dimension


def drafted_entries(model: HostedModel, case: Case, dimension: Dimension, cache: Cache, ledger: Ledger) -> list[Entry]:
    """None is core: the rubric alone says what a verdict cannot do without."""
    request = draft_request(case, dimension)

    def ask() -> Result:
        return Result(summary="Drafted checks.", values={"checks": draft(model.endpoint, request, dimension, ledger)})

    kept, _ = cache.result(digest("drafted checklist", model.identity(), request), ask)
    checks = [Check(id="drafted", **fields) for fields in kept.values["checks"]]
    return [Entry(f"drafted.{n}", check) for n, check in enumerate(checks, 1)]
