"""Prometheus metrics and structured logs, for the service and for workers."""

import logging
import math
import sys
from collections.abc import Callable

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from judge.batches.service import Batches
from judge.records.verdict import Verdict
from judge.store.failures import StoreFailure

log = logging.getLogger(__name__)

_SECONDS = (0.005, 0.02, 0.1, 0.5, 2, 5, 15, 60, 240, 900)


class Metrics:
    """Counts what this process does; the queue's length is the whole database's."""

    def __init__(self, batches: Batches) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._requests = Counter("judge_requests", "HTTP requests", ["method", "route", "status"], registry=registry)
        self._request_seconds = Histogram(
            "judge_request_seconds", "Time to answer", ["route"], buckets=_SECONDS, registry=registry
        )
        self._verdicts = Counter("judge_verdicts", "Verdicts recorded", ["dimension", "status"], registry=registry)
        self._verdict_seconds = Histogram("judge_verdict_seconds", "Time to judge", buckets=_SECONDS, registry=registry)
        self._tokens = Counter("judge_tokens", "Tokens used", ["kind"], registry=registry)
        self._cost = Counter("judge_cost_usd", "US dollars spent, where the price is known", registry=registry)
        self.watch("judge_items_waiting", "Items of running batches that are not done", batches.store.items_waiting)
        batches.judge.store.listeners.append(self._count_verdict)

    def watch(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        def value() -> float:
            try:
                return read()
            except StoreFailure:  # The other metrics matter most just then.
                return math.nan

        Gauge(name, meaning, registry=self.registry).set_function(value)

    def count_request(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        self._request_seconds.labels(route).observe(seconds)

    def _count_verdict(self, verdict: Verdict) -> None:
        usage = verdict.usage
        self._verdicts.labels(verdict.dimension, verdict.status).inc()
        self._verdict_seconds.observe(usage.seconds)
        self._tokens.labels("input").inc(usage.input_tokens or 0)
        self._tokens.labels("output").inc(usage.output_tokens or 0)
        self._cost.inc(usage.cost_usd or 0)
        facts = verdict.model_dump(include={"id", "item_id", "dimension", "status", "band"})
        log.info("verdict", extra=facts | usage.model_dump(include={"seconds", "cost_usd"}))


def log_structured() -> None:
    """To standard error: a line of JSON for each event or, on a terminal, for people."""
    processors = structlog.processors
    for_people = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback, repr_native_str=True)
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                processors.TimeStamper("iso"),
                processors.add_log_level,
                structlog.stdlib.ExtraAdder(),
                lambda _logger, _method, event: {name: event[name] for name in event if name != "color_message"},
            ],
            processors=[
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                *([for_people] if sys.stderr.isatty() else [processors.format_exc_info, processors.JSONRenderer()]),
            ],
        )
    )
    for name in ("judge", "uvicorn.error"):
        logger = logging.getLogger(name)
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(logging.INFO)
    logging.getLogger("uvicorn.access").disabled = True  # The service writes its own line for each request.
