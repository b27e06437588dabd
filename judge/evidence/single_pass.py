"""Fills every missing feed of a file in one decoding pass."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from judge.evidence.cache import Cache
from judge.evidence.code_version import code_version
from judge.evidence.feed import Feed, FeedData, FeedWriter
from judge.evidence.networks import Networks
from judge.hashing import digest
from judge.media.media import Media
from judge.store.atomic import atomically

Failures = dict[type[Feed], Exception]


def with_needs(feeds: Iterable[type[Feed]]) -> list[type[Feed]]:
    """Each feed once, after those that it needs."""
    return list(dict.fromkeys(needed for feed in feeds for needed in (*with_needs(feed.needs), feed)))


class Feeds:
    def __init__(self, cache: Cache, networks: Networks) -> None:
        self._cache = cache
        self._networks = networks

    def version(self, feed: type[Feed]) -> str:
        weights = [self._networks.fingerprint(network) for network in feed.networks]
        return digest(feed.__qualname__, code_version(feed.__module__), weights, [*map(self.version, feed.needs)])

    def read(self, media: Media, feed: type[Feed]) -> FeedData:
        if error := self.fill(media, [feed]).get(feed):
            raise error
        folder = self._cache.place(self._key(media, feed))
        os.utime(folder)  # Pruning drops what was used longest ago.
        return FeedData(folder)

    def fill(self, media: Media, feeds: Iterable[type[Feed]]) -> Failures:
        """Returns the feeds that failed. A file that cannot be decoded raises `BadInput` instead."""
        keys = {feed: self._key(media, feed) for feed in with_needs(feeds)}

        def missing() -> list[type[Feed]]:
            return [feed for feed, key in keys.items() if not self._cache.place(key).exists()]

        with ExitStack() as locks:
            for key in sorted(keys[feed] for feed in missing()):  # One order for all, so no deadlock.
                locks.enter_context(self._cache.lock(key))
            return _Pass(media, self._networks, self._cache, keys).run(missing())

    def _key(self, media: Media, feed: type[Feed]) -> str:
        return digest(media.sha256, self.version(feed))


class _Pass:
    def __init__(self, media: Media, networks: Networks, cache: Cache, keys: dict[type[Feed], str]) -> None:
        self._media, self._networks = media, networks
        self._places = {feed: cache.place(key) for feed, key in keys.items()}
        self._running: dict[type[Feed], tuple[Feed, ExitStack]] = {}
        self._failures: Failures = {}

    def run(self, feeds: list[type[Feed]]) -> Failures:
        with ExitStack() as unfinished:
            for feed in feeds:
                writing = unfinished.enter_context(ExitStack())
                with self._sparing_others(feed, writing):
                    out = FeedWriter(writing.enter_context(atomically(self._places[feed])))
                    writing.callback(out.close)
                    self._running[feed] = feed(self._media, out, self._networks, self._read), writing
            self._decode()
            for feed, (running, writing) in list(self._running.items()):
                with self._sparing_others(feed, writing):
                    running.finish()
                    writing.close()
        return self._failures

    def _decode(self) -> None:
        if all(feed.add is Feed.add for feed in self._running):
            return
        for frame in self._media.frames():
            for feed, (running, writing) in list(self._running.items()):
                with self._sparing_others(feed, writing):
                    running.add(frame)

    def _read(self, feed: type[Feed]) -> FeedData:
        if feed in self._failures:
            raise self._failures[feed]
        return FeedData(self._places[feed])

    @contextmanager
    def _sparing_others(self, feed: type[Feed], writing: ExitStack) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001 - kept, and raised to the tool that reads this feed
            self._failures[feed] = error
            self._running.pop(feed, None)
            writing.__exit__(type(error), error, error.__traceback__)
