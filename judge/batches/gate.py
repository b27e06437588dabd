"""Lets jobs run side by side, or one alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside = self._wanting_alone = 0

    @property
    def jobs(self) -> int:
        return self._inside

    @contextmanager
    def entered(self, alone: bool) -> Iterator[None]:
        with self._changed:
            self._wanting_alone += alone
            self._changed.wait_for(lambda: not (self._inside if alone else self._wanting_alone))
            self._inside += 1
        try:
            yield
        finally:
            with self._changed:
                self._wanting_alone -= alone
                self._inside -= 1
                self._changed.notify_all()

    def wait_until_empty(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: not self._inside, seconds)
