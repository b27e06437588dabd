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
from judge.models.embedded.options import show, valid_calls
from judge.models.interface import Brief, Call, Ledger
from judge.models.prompts import render
from judge.records.judgement import Judgement
from judge.records.place import Place
from judge.records.result import Picture
from judge.records.trace import Step
from judge.rubric.banding import judgement_from
from judge.rubric.dimension import Dimension
from judge.rubric.settling import settle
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

    def __init__(self, repo: str, networks: Networks, files: Files) -> None:
        self.name = repo
        self.weights = Network("judge", repo, TRANSFORMERS_FILES, _load)
        self._networks, self._files = networks, files

    def identity(self) -> str:
        return digest(self._networks.fingerprint(self.weights), code_version(__name__))

    def opening(self, case: Case, dimension: Dimension) -> list[Call]:
        if not case.files:
            return []
        media = case.files[0]
        return [show(len(case.files), Place(start=media.duration / 2 if media.kind == "video" else None))]

    def begin(self, brief: Brief) -> "EmbeddedSession":
        return EmbeddedSession(self, brief)

    def answer(self, question: str, pictures: Sequence[Picture], ledger: Ledger) -> str:
        started, shown = time.perf_counter(), pictures[:_PICTURES_PER_ANSWER]
        reply = self.network().write([self.view(picture) for picture in shown], question, _ANSWER_TOKENS)
        ledger.record(model_step(shown, question, {"content": reply.value}, reply, started))
        return str(reply.value)

    def network(self) -> "ChatNetwork":
        try:
            return self._networks.load(self.weights)
        except Unavailable as error:
            raise ModelFailure(str(error)) from error

    def view(self, picture: Picture) -> "View":
        from judge.models.embedded.network import View

        return View(picture.sha256, lambda: from_jpeg(self._files.path(picture.sha256).read_bytes()))


def model_step(pictures: Sequence[Picture], text: str, said: dict[str, Any], reply: "Reply", started: float) -> Step:
    content = [*({"type": "picture", "sha256": picture.sha256} for picture in pictures), {"type": "text", "text": text}]
    return Step(
        kind="model",
        sent=[{"role": "user", "content": content}],
        said=said,
        seconds=time.perf_counter() - started,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
    )


class EmbeddedSession:
    def __init__(self, model: EmbeddedModel, brief: Brief) -> None:
        self._model, self._brief = model, brief
        self._outcomes = settle(brief.checklist, brief.measurements)
        self._options = valid_calls(brief)
        self._seen = list(brief.opening)

    def look(self) -> list[Call]:
        if len(self._seen) > len(self._brief.opening) or not self._options:
            return []
        network, started = self._model.network(), time.perf_counter()
        pictures = [picture for step in self._seen[:1] if step.result for picture in step.result.images]
        text = render("embedded/look", brief=self._brief, options=list(self._options))
        reply = network.choose([self._model.view(picture) for picture in pictures], text, list(self._options))
        chosen = list(self._options)[reply.value]
        self._brief.ledger.record(model_step(pictures, text, {"content": chosen}, reply, started))
        return [self._options.pop(chosen)]

    def observe(self, results: Sequence[tuple[Call, Step]]) -> None:
        self._seen += [step for _, step in results]

    def decide(self, objections: Sequence[str] = (), passed_over: Sequence[str] = ()) -> Judgement:
        judgement = judgement_from(self._outcomes)
        self._brief.ledger.record(Step(kind="verdict", said=judgement.model_dump(mode="json")))
        return judgement
