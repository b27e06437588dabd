"""The embedded model behind the loop's interface."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.errors import ModelFailure, Unavailable
from judge.evidence.case import Case
from judge.evidence.code_version import code_version
from judge.evidence.networks import TRANSFORMERS_FILES, Network, Networks
from judge.hashing import digest
from judge.media.pictures import from_jpeg
from judge.models.embedded.card import load_card
from judge.models.embedded.options import opening_calls
from judge.models.embedded.session import EmbeddedSession
from judge.models.interface import Brief, Call, Ledger
from judge.models.prompts import render
from judge.records.result import Picture
from judge.records.trace import Step
from judge.rubric.dimension import Dimension
from judge.store.files import Files

if TYPE_CHECKING:
    from judge.models.embedded.network import ChatNetwork, Reply, View

_ANSWER_TOKENS = 60
_PICTURES_PER_ANSWER = 4


def _load(folder: Path) -> "ChatNetwork":
    from judge.models.embedded.network import ChatNetwork

    return ChatNetwork(folder)


class EmbeddedModel:
    concurrency = 1

    def __init__(self, repo: str, networks: Networks, files: Files, home: Path) -> None:
        self.name = repo
        self.card = load_card(repo, home)
        self.weights = Network("judge", repo, TRANSFORMERS_FILES, _load)
        self._networks, self._files = networks, files

    def identity(self) -> str:
        return digest(self._networks.fingerprint(self.weights), self.card, code_version(__name__))

    def opening(self, case: Case, dimension: Dimension) -> list[Call]:
        calls = opening_calls(case.files)
        return calls if any(check.look for check in dimension.checks) else calls[:1]

    def begin(self, brief: Brief) -> EmbeddedSession:
        return EmbeddedSession(self, brief)

    def choose(self, pictures: Sequence[Picture], text: str, options: Sequence[str], ledger: Ledger) -> str:
        network, started = self._network(), time.perf_counter()
        reply = network.choose([self._view(picture) for picture in pictures], text, options)
        chosen = options[int(reply.value)]
        ledger.record(_step(pictures, text, {"content": chosen}, reply, started))
        return chosen

    def log_odds(self, picture: Picture, questions: Sequence[str], ledger: Ledger) -> dict[str, float]:
        """Of yes against no, by question."""
        network, started, distinct = self._network(), time.perf_counter(), list(dict.fromkeys(questions))
        texts = [render("embedded/yes_or_no", question=question) for question in distinct]
        reply = network.yes_odds(self._view(picture), texts)
        odds = {question: round(value, 3) for question, value in zip(distinct, reply.value, strict=True)}
        ledger.record(_step([picture], "\n".join(texts), {"log_odds_of_yes": odds}, reply, started))
        return odds

    def answer(self, question: str, pictures: Sequence[Picture], ledger: Ledger) -> str:
        started, shown = time.perf_counter(), pictures[:_PICTURES_PER_ANSWER]
        reply = self._network().write([self._view(picture) for picture in shown], question, _ANSWER_TOKENS)
        ledger.record(_step(shown, question, {"content": reply.value}, reply, started))
        return str(reply.value)

    def _network(self) -> "ChatNetwork":
        try:
            return self._networks.load(self.weights)
        except Unavailable as error:
            raise ModelFailure(str(error)) from error

    def _view(self, picture: Picture) -> "View":
        from judge.models.embedded.network import View

        return View(picture.sha256, lambda: from_jpeg(self._files.path(picture.sha256).read_bytes()))


def _step(pictures: Sequence[Picture], text: str, said: dict[str, Any], reply: "Reply", started: float) -> Step:
    content = [*({"type": "picture", "sha256": picture.sha256} for picture in pictures), {"type": "text", "text": text}]
    return Step(
        kind="model",
        sent=[{"role": "user", "content": content}],
        said=said,
        seconds=time.perf_counter() - started,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
    )
