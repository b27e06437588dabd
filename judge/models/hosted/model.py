"""A hosted model behind the loop's interface."""

import logging
import os
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from judge.errors import BadInput
from judge.evidence.case import Case
from judge.evidence.code_version import code_version
from judge.hashing import digest
from judge.models.hosted.endpoint import Endpoint, Request
from judge.models.hosted.messages import Part, captioned, text, user
from judge.models.hosted.native import native_parts
from judge.models.hosted.opening import Room, opening_calls
from judge.models.hosted.purse import Purse
from judge.models.hosted.session import HostedSession
from judge.models.interface import Brief, Call, Ledger
from judge.models.prompts import render
from judge.records.result import Picture
from judge.rubric.dimension import Dimension
from judge.settings import Settings
from judge.store.files import Files

log = logging.getLogger(__name__)

# litellm takes an endpoint from these when none is given.
_ENDPOINT_VARIABLE = re.compile(r"(API_BASE|BASE_URL|RUNTIME_ENDPOINT)$")
_PREFIXES_REMEMBERED = 256


class HostedModel:
    reads_retellings = True

    def __init__(self, settings: Settings, files: Files, name: str | None = None, purse: Purse | None = None) -> None:
        self.name = name or settings.models[0]
        self.concurrency = settings.concurrency
        self.settings, self.files = settings, files
        self.endpoint = Endpoint(self.name, settings, files, purse)
        self._prefixes: OrderedDict[str, threading.Event] = OrderedDict()
        self._lock = threading.Lock()

    def identity(self) -> str:
        return self._identity

    @cached_property
    def _identity(self) -> str:
        """Needs no litellm, so that a rerun whose verdicts are all reused never imports it."""
        from_environment = {name: value for name, value in os.environ.items() if _ENDPOINT_VARIABLE.search(name)}
        endpoint = self.settings.api_base or from_environment
        return digest(self.name, endpoint, sorted(self.settings.native), code_version(__name__))

    def opening(self, case: Case, dimension: Dimension) -> list[Call]:
        if not self.endpoint.route.sees and case.files:
            raise BadInput(f"{self.name} takes no pictures, so it can judge only storyboards.")
        return opening_calls(case, Room(self.settings.max_pictures))

    def begin(self, brief: Brief) -> HostedSession:
        return HostedSession(self, brief)

    def answer(self, question: str, pictures: Sequence[Picture], ledger: Ledger) -> str:
        system = {"role": "system", "content": [text(render("ask/system"))]}
        reply = self.endpoint.send(Request([system, user(*captioned(pictures), text(question))]), ledger)
        return str(reply.get("content") or "").strip()

    def native(self, case: Case) -> tuple[list[Part], bool]:
        return native_parts(case.files, self._native_kinds, self.endpoint.route, self.files)

    @cached_property
    def _native_kinds(self) -> list[str]:
        for kind in set(self.settings.native) - self.endpoint.route.takes:
            log.warning("%s takes no %s; it gets frames and measurements instead.", self.name, kind)
        return list(self.settings.native)

    @contextmanager
    def sharing(self, brief: Brief | None) -> Iterator[None]:
        """An item's first request goes alone where a prompt cache pays: requests sent beside it would all miss."""
        prices = self.endpoint.route.prices
        if not brief or not prices or prices.cache_read >= prices.input:
            yield
            return
        key, ours = digest(brief.case.artefact_key, brief.case.context_keys), threading.Event()
        with self._lock:
            written = self._prefixes.setdefault(key, ours)
            if len(self._prefixes) > _PREFIXES_REMEMBERED:
                self._prefixes.popitem(last=False)
        if written is not ours:
            written.wait(self.settings.timeout)
        try:
            yield
        finally:
            written.set()
