"""What a tool is handed: the artefact, and only what the tool declared that it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from judge.errors import BadCall, Unavailable
from judge.evidence.case import Case
from judge.evidence.feed import Feed, FeedData
from judge.evidence.networks import Network, Networks
from judge.evidence.single_pass import Feeds, with_needs
from judge.evidence.tool import Tool
from judge.items.item import Context
from judge.items.story import Script, Storyboard
from judge.media.media import Media
from judge.media.opening import open_media
from judge.media.pictures import Pixels, to_jpeg
from judge.records.place import Place
from judge.records.result import Picture, Result
from judge.records.stage import Stage
from judge.settings import Settings
from judge.store.files import Files

Ask = Callable[[str, Sequence[Picture]], str]
"""Puts a question and pictures to the judge's model, in a fresh context."""

_PAST_THE_END = 0.05  # Seconds of rounding that a caller is forgiven.


@dataclass(frozen=True)
class Bench:
    stage: Stage
    _tool: Tool
    _case: Case
    _feeds: Feeds
    _networks: Networks
    _store: Files
    _run: Callable[[str, dict[str, Any]], Result]
    _ask: Ask | None
    _settings: Settings
    _kept: Callable[[object, Callable[[], Result]], Result]

    @property
    def files(self) -> list[Media]:
        """The artefact's pictures or videos, in order."""
        return self._case.files

    @cached_property
    def context(self) -> Context:
        """Fields that the tool did not list under `reads` are empty."""
        return Context.model_construct(**{name: getattr(self._case.context, name) for name in self._tool.reads})

    @property
    def script(self) -> Script | None:
        return self._case.script if "script" in self._tool.reads else None

    @property
    def storyboard(self) -> Storyboard | None:
        return self._case.storyboard if "storyboard" in self._tool.reads else None

    def file(self, index: int, *seconds: float | None) -> Media:
        """That file, after checking a caller's index and times against it."""
        if index >= len(self.files):
            raise BadCall(f"There is no file {index}: the artefact's files are 0 to {len(self.files) - 1}.")
        media = self.files[index]
        for second in seconds:
            if second and media.kind == "video" and second > media.duration + _PAST_THE_END:
                raise BadCall(f"{second:g} s is past the end: file {index} lasts {media.duration:.2f} s.")
        return media

    def span(self, index: int, start: float | None, end: float | None) -> tuple[float, float]:
        """A caller's span of that file; all of it by default. An end past the last frame means "to the end"."""
        media = self.file(index, start)
        if start is not None and end is not None and end < start:
            raise BadCall(f"The span ends at {end:g} s, before it starts at {start:g} s.")
        return min(start or 0.0, media.duration), media.duration if end is None else min(end, media.duration)

    def reference(self, path: Path) -> Media:
        """A picture or voice that the context names."""
        return open_media(path)

    def feed(self, feed: type[Feed], media: Media) -> FeedData:
        self._require(feed in with_needs(self._tool.feeds), f"the feed {feed.__name__}")
        return self._feeds.read(media, feed)

    def load[T](self, network: Network[T]) -> T:
        self._require(network in self._tool.networks, f"the network {network.name}")
        return self._networks.load(network)

    def run(self, name: str, **arguments: Any) -> Result:
        """Another tool's result. If that tool fails, so does this one; if its weights are missing, `Unavailable`."""
        self._require(name in self._tool.uses, f"the tool {name}")
        result = self._run(name, arguments)
        if result.status == "unavailable":
            raise Unavailable(result.summary)
        if result.status == "error":
            raise RuntimeError(result.summary)
        return result

    @property
    def can_ask(self) -> bool:
        return self._ask is not None and self._tool.asks_model

    def ask(self, question: str, pictures: Sequence[Picture] = ()) -> str:
        self._require(self._tool.asks_model, "asks_model")
        if self._ask is None:
            raise Unavailable("There is no model to ask here.")
        return self._ask(question, pictures)

    @property
    def settings(self) -> Settings:
        """Only for a tool that asks a model, for they are not in the cache's key."""
        self._require(self._tool.asks_model, "asks_model")
        return self._settings

    def kept(self, label: object, compute: Callable[[], Result]) -> Result:
        """Caches the dear part of a tool that asks a model. `label` holds all else that the part depends on."""
        return self._kept(label, compute)

    def picture(self, pixels: Pixels, caption: str, *shows: Place) -> Picture:
        """Keeps a picture for the model and the trace. The caption must not hold a file's name."""
        return Picture(sha256=self._store.add_bytes(to_jpeg(pixels)), caption=caption, shows=list(shows))

    def _require(self, declared: bool, what: str) -> None:
        if not declared:
            raise TypeError(f"{self._tool.name} must declare {what} in @tool, or its cached results would go stale")
