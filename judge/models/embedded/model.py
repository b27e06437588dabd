"""The embedded model behind the loop's interface."""

import time
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from judge.errors import ModelFailure, Unavailable
from judge.evidence.case import Case
from judge.evidence.code_version import code_version
from judge.evidence.matcher import matcher
from judge.evidence.networks import TRANSFORMERS_FILES, Network, Networks
from judge.hashing import digest
from judge.media.pictures import from_jpeg
from judge.models.embedded.card import Card, load_card
from judge.models.embedded.options import opening_calls
from judge.models.embedded.questions import Question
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
# They put the matcher's logit on the chat model's scale. On true and near-miss descriptions of 25 tuning pictures,
# any weight from 0.2 to 0.5 told the two apart as well as the better model alone, or better.
_EVEN_MATCH, _MATCH_WEIGHT = -6.0, 0.4


def _chat_network(folder: Path) -> ChatNetwork:
    from judge.models.embedded.network import ChatNetwork

    return ChatNetwork(folder)


class EmbeddedModel:
    concurrency = 1
    reads_retellings = False

    def __init__(self, repo: str, networks: Networks, files: Files, home: Path) -> None:
        self.name = repo
        self.weights = Network("judge", repo, TRANSFORMERS_FILES, _chat_network)
        self._networks, self._files, self._home = networks, files, home

    @cached_property
    def _has_matcher(self) -> bool:
        return self._networks.fingerprint(matcher) is not None

    @cached_property
    def card(self) -> Card:
        """The two models together have one card, and the chat model alone has another."""
        return load_card(
            f"{self.name} + {self._networks.repo(matcher)}" if self._has_matcher else self.name, self._home
        )

    def identity(self) -> str:
        fingerprint = self._networks.fingerprint
        return digest(fingerprint(self.weights), fingerprint(matcher), self.card, code_version(__name__))

    def opening(self, case: Case, dimension: Dimension) -> list[Call]:
        calls = opening_calls(case.files)
        return calls if any(check.look for check in dimension.checks) else calls[:1]

    def begin(self, brief: Brief) -> EmbeddedSession:
        return EmbeddedSession(self, brief)

    def choose(self, pictures: Sequence[Picture], text: str, options: Sequence[str], ledger: Ledger) -> str:
        chat, started = self._load(self.weights), time.perf_counter()
        reply = chat.choose([self._view(picture) for picture in pictures], text, options)
        chosen = options[int(reply.value)]
        ledger.record(_step(pictures, text, {"content": chosen}, reply, started))
        return chosen

    def log_odds(self, picture: Picture, questions: Sequence[Question], ledger: Ledger) -> list[float]:
        """Of yes against no: the mean over a question's wordings, and of that with the matcher's opinion."""
        chat, started, view = self._load(self.weights), time.perf_counter(), self._view(picture)
        wordings = list(dict.fromkeys(text for question in questions for text in question.wordings))
        texts = [render("embedded/yes_or_no", question=text) for text in wordings]
        reply = chat.yes_odds(view, texts)
        odds = {text: round(value, 3) for text, value in zip(wordings, reply.value, strict=True)}
        captions = [question.about for question in questions if question.about and self._has_matcher]
        logits = self._load(matcher).logits(view.key, view.pixels, captions) if captions else []
        matches = {
            text: round(_MATCH_WEIGHT * (logit - _EVEN_MATCH), 3) for text, logit in zip(captions, logits, strict=True)
        }
        said = {"log_odds_of_yes": odds | {f"Caption: {text}": value for text, value in matches.items()}}
        ledger.record(_step([picture], "\n".join(texts), said, reply, started))
        own = [fmean(odds[text] for text in question.wordings) for question in questions]
        return [fmean([value, matches.get(q.about, value)]) for q, value in zip(questions, own, strict=True)]

    def answer(self, question: str, pictures: Sequence[Picture], ledger: Ledger) -> str:
        started, shown = time.perf_counter(), pictures[:_PICTURES_PER_ANSWER]
        reply = self._load(self.weights).write([self._view(picture) for picture in shown], question, _ANSWER_TOKENS)
        ledger.record(_step(shown, question, {"content": reply.value}, reply, started))
        return str(reply.value)

    def _load[T](self, weights: Network[T]) -> T:
        try:
            return self._networks.load(weights)
        except Unavailable as error:
            raise ModelFailure(str(error)) from error

    def _view(self, picture: Picture) -> View:
        from judge.models.embedded.network import View

        return View(picture.sha256, lambda: from_jpeg(self._files.path(picture.sha256).read_bytes()))


def _step(pictures: Sequence[Picture], text: str, said: dict[str, Any], reply: Reply, started: float) -> Step:
    content = [*({"type": "picture", "sha256": picture.sha256} for picture in pictures), {"type": "text", "text": text}]
    return Step(
        kind="model",
        sent=[{"role": "user", "content": content}],
        said=said,
        seconds=time.perf_counter() - started,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
        cost_usd=0.0,
    )
