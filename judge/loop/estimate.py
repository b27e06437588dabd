"""What judging would cost, worked out without a request to any model."""

from collections.abc import Iterable
from typing import Literal

from judge.evidence.case import Case
from judge.evidence.lab import Lab
from judge.evidence.registry import all_tools
from judge.models.hosted.messages import estimated_tokens, text, user
from judge.models.hosted.model import HostedModel
from judge.models.hosted.opening import rubric_text
from judge.models.hosted.schemas import tool_schemas
from judge.models.hosted.wording import item_parts, system
from judge.records.place import Record
from judge.rubric.checklist import checklist
from judge.rubric.dimension import Dimension

# Assumed, not measured on a provider: one round of calls with two pictures, and no hidden reasoning.
_MEASUREMENT_TOKENS = 400
_ROUND_TOKENS = 2500
_DECIDE_TOKENS = 400
_CALL_REPLY_TOKENS = 150
_VERDICT_TOKENS = 400
_TOKENS_PER_CHECK = 15


class Estimate(Record):
    item_id: str
    dimension: str
    plan: Literal["judge", "reuse", "not_applicable"]
    calls: int = 0
    """Requests to hosted models, if each calls tools in one round."""
    most_calls: int = 0
    """If each uses every round, and its verdict is sent back twice. Retries and `ask` calls come on top."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """With no discount for cached prefixes; null when a model's price is unknown."""


def estimate(case: Case, dimension: Dimension, models: Iterable[HostedModel], lab: Lab) -> Estimate:
    """The first request is built as it would be sent, but for the measurements, which are not made."""
    total = Estimate(item_id=case.item.name, dimension=dimension.id, plan="judge")
    stage, entries = dimension.stage, checklist(dimension, case)
    for index, model in enumerate(models):
        opening = [lab.run(case, stage, call.tool, call.arguments) for call in model.opening(case, dimension)]
        parts = item_parts(case, stage, opening, *model.native(case))
        messages = [system(stage), user(*parts, text(rubric_text(dimension, entries, [], [])))]
        first = estimated_tokens(messages, lab.files, tool_schemas(all_tools(stage)))
        count = max((step.result.values.get("parts", 1) for step in opening if step.result), default=1)
        aside = count * (count > 1) + count * ("ask" in dimension.routed)
        aside += model.settings.draft_checklist and not index
        looks = min(2, model.settings.max_rounds)
        read = (looks + 1) * (first + _MEASUREMENT_TOKENS * len(dimension.routed)) + looks * _ROUND_TOKENS
        read += _DECIDE_TOKENS + aside * first
        written = looks * _CALL_REPLY_TOKENS + (aside + 1) * _VERDICT_TOKENS + _TOKENS_PER_CHECK * len(entries)
        total.calls += aside + looks + 1
        total.most_calls += aside + model.settings.max_rounds + 3
        total.input_tokens += read
        total.output_tokens += written
        prices = model.endpoint.route.prices
        if prices is None or total.cost_usd is None:
            total.cost_usd = None
        else:
            total.cost_usd = round(total.cost_usd + read * prices.input + written * prices.output, 6)
    return total
