"""Back-pressure: what the service cannot take now gets 429 with Retry-After. All of it runs on the event loop."""

import math
import time
from collections.abc import Callable

from anyio import CapacityLimiter, to_thread

from judge.api.problems import too_many

_BURST_SECONDS = 10
_CALLERS_KEPT = 10_000
_BUSY_SECONDS = 5  # About one hosted verdict.


class RateLimit:
    """A token bucket for each caller, kept as the time at which it is full again."""

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._full_at: dict[str, float] = {}

    def take(self, caller: str) -> None:
        now = time.monotonic()
        full_at = max(now, self._full_at.get(caller, now))
        if (early := full_at - now - _BURST_SECONDS) >= 0:
            raise too_many("Too many requests.", max(1, math.ceil(early)))
        self._full_at.pop(caller, None)
        self._full_at[caller] = full_at + self._interval
        if len(self._full_at) > _CALLERS_KEPT:
            del self._full_at[next(iter(self._full_at))]


class Turns:
    """Single requests are judged on threads of their own, so neither batches nor reading wait for them."""

    def __init__(self, at_once: int, waiting: int) -> None:
        self._limiter, self._room = CapacityLimiter(at_once), at_once + waiting
        self.taken = 0

    async def run[T](self, judging: Callable[[], T]) -> T:
        if self.taken >= self._room:
            raise too_many("Too many verdicts are waiting.", _BUSY_SECONDS)
        self.taken += 1
        try:
            return await to_thread.run_sync(judging, limiter=self._limiter)
        finally:
            self.taken -= 1
