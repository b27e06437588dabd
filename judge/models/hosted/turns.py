"""The one limit on requests in flight to a model."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A semaphore that serves in order of arrival, so that a batch cannot starve a single request."""

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: deque[threading.Event] = deque()
        self._lock = threading.Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        turn = None
        with self._lock:
            if self._free:
                self._free -= 1
            else:
                self._waiting.append(turn := threading.Event())
        if turn:
            turn.wait()
        try:
            yield
        finally:
            with self._lock:
                if self._waiting:
                    self._waiting.popleft().set()
                else:
                    self._free += 1
