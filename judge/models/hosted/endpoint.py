"""Sends one request to a hosted model: the only place that retries, waits its turn, and pays."""

import json
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from pydantic_core import from_json, to_json
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, stop_before_delay

from judge.errors import BadInput, ModelFailure
from judge.media.sheets import LONGEST_EDGE
from judge.models.hosted.failures import Rejected, Secrets, Transient, sort_failure
from judge.models.hosted.library import litellm
from judge.models.hosted.messages import Message, estimated_tokens, mark_end, on_wire
from judge.models.hosted.purse import Purse
from judge.models.hosted.route import Route, find_route
from judge.models.hosted.schemas import without_empty_parameters
from judge.models.hosted.turns import Turns
from judge.models.interface import Ledger
from judge.records.trace import Step
from judge.settings import Settings
from judge.store.files import Files

_LONGEST_BACKOFF = 30.0
# No request is tried again later than this many seconds after its first try, whatever Retry-After asks.
_GIVE_UP_SECONDS = 600
# A verdict with a few defects fits; a request that cannot afford this is not worth sending.
_LEAST_REPLY_TOKENS = 600

_turns: dict[tuple[str, str | None, int], Turns] = {}


@dataclass
class Request:
    messages: list[Message]
    already_sent: int = 0
    """How many of the messages an earlier step of the trace holds."""
    kind: Literal["model", "verdict"] = "model"
    tools: list[dict[str, Any]] = field(default_factory=list)
    schema: dict[str, Any] | None = None
    edge: int = LONGEST_EDGE
    reply_tokens: int = 0


class Endpoint:
    def __init__(self, name: str, settings: Settings, files: Files, purse: Purse | None) -> None:
        self._name, self._settings, self._files, self._purse = name, settings, files, purse
        key = name, settings.api_base, settings.concurrency
        self._turns = _turns.setdefault(key, Turns(settings.concurrency))
        self._secrets = Secrets(settings)
        self._refuses_schemas = False

    @cached_property
    def route(self) -> Route:
        route = find_route(self._name, self._settings)
        if self._purse and not route.prices:
            raise BadInput(f"--max-cost needs the price of {self._name}: give --input-price and --output-price.")
        return route

    def send(self, request: Request, ledger: Ledger) -> Message:
        """The model's whole message. Every try is a step of the trace. Raises `ModelFailure`."""
        request.reply_tokens = min(self._settings.reply_tokens, self.route.longest_reply)
        if self._refuses_schemas or not self.route.takes_schema:
            request.schema = None
        try:
            return self._with_retries(request, ledger)
        except Rejected:
            if request.schema is None:
                raise
        request.schema = None  # The prompt describes the form as well.
        message = self._with_retries(request, ledger)
        self._refuses_schemas = True
        return message

    def _with_retries(self, request: Request, ledger: Ledger) -> Message:
        retrying = Retrying(
            retry=retry_if_exception_type(Transient),
            stop=stop_after_attempt(self._settings.attempts) | stop_before_delay(_GIVE_UP_SECONDS),
            wait=self._pause,
            reraise=True,
        )
        try:
            return retrying(self._try, request, ledger)
        except Transient as failure:
            raise ModelFailure(f"{failure} Tried {retrying.statistics['attempt_number']} time(s).") from None

    def _pause(self, state: RetryCallState) -> float:
        failure = state.outcome.exception() if state.outcome else None
        backoff: float = min(_LONGEST_BACKOFF, self._settings.backoff * 2 ** min(state.attempt_number - 1, 20))
        return (failure.retry_after if isinstance(failure, Transient) else 0) + backoff * random.uniform(0.5, 1)

    def _try(self, request: Request, ledger: Ledger) -> Message:
        with self._turns.take(), self._affordable(request) as reply_tokens:
            options = self._options(request) | {"max_tokens": reply_tokens}
            noted = options | ({"tools": len(request.tools)} if request.already_sent and "tools" in options else {})
            step = Step(kind=request.kind, sent=request.messages[request.already_sent :], request=noted)
            request.already_sent, started = len(request.messages), time.perf_counter()
            try:
                return self._read(self._complete(request, options), request, step)
            except ModelFailure as failure:
                step.note = str(failure)
                raise
            finally:
                step.seconds = time.perf_counter() - started
                ledger.record(step)
                self._pay(step, request)

    def _options(self, request: Request) -> dict[str, Any]:
        options: dict[str, Any] = {}
        withdrawal = self.route.withdrawal if request.kind == "verdict" else None
        if request.tools and withdrawal != "omit_tools":
            tools = without_empty_parameters(request.tools) if self.route.is_gemini else request.tools
            options = {"tools": tools} | ({"tool_choice": "none"} if withdrawal == "choice_none" else {})
        if request.schema:
            options["response_format"] = {"type": "json_schema", "json_schema": request.schema}
        return options

    def _complete(self, request: Request, options: dict[str, Any]) -> Any:
        messages = on_wire(request.messages, self._files, marks=self.route.marks_cache, edge=request.edge)
        if self.route.marks_cache and request.tools and request.kind == "model":
            mark_end(messages)
        try:
            copied = from_json(to_json(options))  # litellm rewrites schemas in place.
            return self.route.complete(messages=messages, timeout=self._settings.timeout, **copied)
        except Exception as error:  # noqa: BLE001  Its errors have no common base.
            failure = sort_failure(error, self._secrets)
        raise failure  # Outside the handler, so that no traceback carries the original and its headers.

    def _read(self, response: Any, request: Request, step: Step) -> Message:
        self._count(response, step)
        choice = response.choices[0] if response.choices else None
        said = choice.message.model_dump_json(exclude_none=True, warnings=False) if choice else "{}"
        message: Message = json.loads(self._secrets.out_of_reply(said))
        step.said = message
        refusal = message.get("refusal") or message.get("provider_specific_fields", {}).get("refusal")
        if refusal or (choice and choice.finish_reason == "content_filter"):
            raise ModelFailure(f"The model refused to answer: {refusal or 'its content filter stopped the reply.'}")
        if choice and choice.finish_reason == "length":
            limit, request.reply_tokens = request.reply_tokens, min(2 * request.reply_tokens, self.route.longest_reply)
            raise Transient(f"The model's reply was truncated: it was cut off at the length limit of {limit} tokens.")
        if not message.get("tool_calls") and not str(message.get("content") or "").strip():
            raise Transient("The model's reply was empty.")
        return message

    def _count(self, response: Any, step: Step) -> None:
        usage, prices = getattr(response, "usage", None), self.route.prices
        if not usage or not usage.prompt_tokens:  # litellm writes 0 where the server says nothing.
            return
        step.input_tokens, step.output_tokens = usage.prompt_tokens, usage.completion_tokens or 0
        step.cached_tokens = getattr(usage.prompt_tokens_details, "cached_tokens", None)
        if prices:
            step.cost_usd = usage.prompt_tokens * prices.input + (step.output_tokens or 0) * prices.output
        if prices and not prices.are_given:
            with suppress(Exception):  # It knows of cached tokens and tiers, where it knows the name.
                step.cost_usd = litellm().completion_cost(response, self.route.model) or step.cost_usd

    @contextmanager
    def _affordable(self, request: Request) -> Iterator[int]:
        """The longest reply that the cost limit leaves room for."""
        prices, longest = self.route.prices, request.reply_tokens
        if not self._purse or not prices:
            yield longest
            return
        reading = estimated_tokens(request.messages, self._files, request.tools) * prices.input
        least = reading + min(longest, _LEAST_REPLY_TOKENS) * prices.output
        with self._purse.hold(least, reading + longest * prices.output) as amount:
            yield round((amount - reading) / prices.output) if prices.output else longest

    def _pay(self, step: Step, request: Request) -> None:
        if not self._purse or not (prices := self.route.prices) or step.said is None:
            return
        if step.cost_usd is not None:
            self._purse.pay(step.cost_usd)
        else:  # The server counted nothing, and the limit must hold all the same.
            read = estimated_tokens(request.messages, self._files, request.tools)
            self._purse.pay(read * prices.input + estimated_tokens([step.said], self._files) * prices.output)
