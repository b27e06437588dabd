"""Runs tools through the cache."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import cv2
from pydantic_core import to_json

from judge.errors import BadCall, BadInput, ModelFailure, Unavailable
from judge.evidence.bench import Ask, Bench
from judge.evidence.cache import Cache
from judge.evidence.case import Case
from judge.evidence.code_version import code_version
from judge.evidence.networks import Network, Networks
from judge.evidence.registry import find_tool
from judge.evidence.single_pass import Feeds, with_needs
from judge.evidence.tool import Tool
from judge.hashing import digest
from judge.records.result import Result
from judge.records.stage import Stage
from judge.records.trace import Step
from judge.settings import Settings
from judge.store.files import Files
from judge.threads import thread_count

log = logging.getLogger(__name__)


class Lab:
    def __init__(self, settings: Settings, files: Files) -> None:
        cv2.setNumThreads(thread_count())  # OpenCV ignores OMP_NUM_THREADS, and its idle threads spin.
        self.files, self._settings = files, settings
        self.networks = Networks(settings)
        self.cache = Cache(settings.home / "cache", settings.cache_gb)
        self.feeds = Feeds(self.cache, self.networks)
        self._versions: dict[tuple[Tool, Stage | None], str] = {}

    def run(self, case: Case, stage: Stage, name: str, arguments: dict[str, Any], ask: Ask | None = None) -> Step:
        """A failure of the tool is a result. `BadCall` is the caller's, and `BadInput` the artefact's."""
        started, cached = time.perf_counter(), False
        try:
            tool = find_tool(name)
        except Unavailable as error:
            result = Result(tool=name, status="unavailable", summary=str(error))
        else:
            if stage not in tool.stages:
                raise BadCall(f"{name} works on {', '.join(tool.stages)}, not on {stage}.")
            parsed = tool.parse(arguments)
            compute = partial(self._compute, case, stage, tool, parsed, ask)
            if any(part.asks_model for part in _with_used([tool])):
                result = compute()
            else:
                key = self._key(case, stage, tool, parsed)
                result, cached = self.cache.result(key, compute, is_dear=bool(case.files or tool.networks))
        seconds = time.perf_counter() - started
        return Step(kind="tool", tool=name, arguments=arguments, result=result, cached=cached, seconds=seconds)

    def measure(self, case: Case, stage: Stage, names: list[str], ask: Ask | None = None) -> list[Step]:
        """Runs routed tools side by side, after one pass for all their feeds."""
        started = time.perf_counter()
        self.prepare(case, stage, names)
        decoding = time.perf_counter() - started
        run = partial(self.run, case, stage, arguments={}, ask=ask)
        if len(names) > 1 and case.files and thread_count() > 1:
            with ThreadPoolExecutor(min(len(names), thread_count())) as pool:
                steps = list(pool.map(run, names))
        else:
            steps = [run(name) for name in names]
        for step in steps:
            step.kind = "measurement"
            step.seconds += decoding / len(steps)
        return steps

    def prepare(self, case: Case, stage: Stage, names: Iterable[str]) -> None:
        """Decodes each file once, for the feeds of those tools whose results are not yet kept."""
        if not case.files:
            return
        tools = [tool for tool in _installed(names) if stage in tool.stages]
        pending = [
            tool for tool in tools if not self.cache.place(self._key(case, stage, tool, tool.parse({}))).exists()
        ]
        feeds = [feed for tool in _with_used(pending) if stage in tool.stages for feed in tool.feeds]
        for media in case.files if feeds else ():
            self.feeds.fill(media, feeds)

    def version(self, tool: Tool, stage: Stage | None = None) -> str:
        """Stands for the code and weights behind a tool's results. Naming the stage spares needless downloads."""
        if (tool, stage) in self._versions:
            return self._versions[tool, stage]
        parts = [part for part in _with_used([tool]) if stage is None or stage in part.stages]
        weights = [self.networks.fingerprint(network) for network in _networks(parts)]
        feeds = [self.feeds.version(feed) for part in parts for feed in part.feeds]
        version = digest([code_version(part.function.__module__) for part in parts], feeds, weights)
        if None not in weights:  # Missing weights may arrive while the service runs.
            self._versions[tool, stage] = version
        return version

    def _key(self, case: Case, stage: Stage, tool: Tool, arguments: dict[str, Any]) -> str:
        context = {name: case.context_keys[name] for part in _with_used([tool]) for name in part.reads}
        return digest(tool.name, self.version(tool, stage), stage, case.artefact_key, context, arguments)

    def _compute(self, case: Case, stage: Stage, tool: Tool, arguments: dict[str, Any], ask: Ask | None) -> Result:
        def run_other(name: str, given: dict[str, Any]) -> Result:
            result = self.run(case, stage, name, given, ask).result
            assert result
            return result

        def kept(label: object, compute: Callable[[], Result]) -> Result:
            return self.cache.result(digest(self._key(case, stage, tool, arguments), label), compute)[0]

        try:
            bench = Bench(
                stage, tool, case, self.feeds, self.networks, self.files, run_other, ask, self._settings, kept
            )
            result = tool.function(bench, **arguments)
            # Through JSON, so that a fresh result equals a cached one.
            fields = to_json(result, inf_nan_mode="null", fallback=lambda array: array.tolist())
            result = Result.model_validate_json(fields)
        except BadCall, BadInput, ModelFailure:
            raise
        except Unavailable as error:
            result = Result(status="unavailable", summary=str(error))
        except Exception as error:
            log.debug("The tool %s failed", tool.name, exc_info=True)
            result = Result(status="error", summary=f"{tool.name} failed: {type(error).__name__}: {error}")
        result.tool = tool.name
        return result


def networks_of(tools: Iterable[Tool]) -> list[Network[Any]]:
    """Every network behind these tools, their feeds and the tools that they use."""
    return _networks(list(_with_used(tools)))


def _networks(parts: list[Tool]) -> list[Network[Any]]:
    feeds = with_needs(feed for part in parts for feed in part.feeds)
    declared = [part.networks for part in parts] + [feed.networks for feed in feeds]
    return list(dict.fromkeys(network for networks in declared for network in networks))


def _installed(names: Iterable[str]) -> Iterator[Tool]:
    for name in names:
        with suppress(Unavailable):
            yield find_tool(name)


def _with_used(tools: Iterable[Tool]) -> Iterator[Tool]:
    for tool in tools:
        yield tool
        yield from _with_used(_installed(tool.uses))
