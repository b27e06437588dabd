"""Holds a run to `max_cost`: a request is paid for before it is sent."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from judge.errors import ModelFailure


class Purse:
    """Shared by all the models and threads of one `Judge`."""

    def __init__(self, limit: float) -> None:
        self._limit, self._spent, self._held, self._holders = limit, 0.0, 0.0, 0
        self._change = threading.Condition()

    @contextmanager
    def hold(self, least: float, most: float) -> Iterator[float]:
        """Sets aside up to `most` dollars and gives the amount. Requests in flight may yet free some."""
        with self._change:
            self._change.wait_for(lambda: not self._holders or self._left() >= most)
            amount = min(most, self._left())
            if amount < least:
                raise ModelFailure(
                    f"The cost limit (--max-cost) of ${self._limit:g} is reached: ${self._spent:.4f} is spent, and the "
                    f"next request needs about ${least:.4f}. Run again to go on; finished verdicts are reused."
                )
            self._held, self._holders = self._held + amount, self._holders + 1
        try:
            yield amount
        finally:
            with self._change:
                self._held, self._holders = self._held - amount, self._holders - 1
                self._change.notify_all()

    def pay(self, dollars: float) -> None:
        with self._change:
            self._spent += dollars

    def _left(self) -> float:
        return self._limit - self._spent - self._held
