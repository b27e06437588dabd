"""Whether a batch may start another verdict on this worker."""

import threading
from collections.abc import Callable

from judge.records.batch import Batch
from judge.records.verdict import Usage


class Halted(Exception):
    """The batch or the worker has stopped. The job goes back to wait."""


class OverBudget(Halted):
    """The message says why the batch must pause."""


class Allowance:
    """Verdicts under way count at the mean price so far, so that the limit holds with many in flight."""

    def __init__(self, batch: Batch) -> None:
        self._changed = threading.Condition()
        self._under_way = 0
        self._recorded = self._unrecorded = 0.0
        self._paid = (batch.cost_usd, batch.results) if batch.cost_usd else (0.0, 0)
        self._is_priced = True
        self.follow(batch)

    def follow(self, batch: Batch) -> None:
        with self._changed:
            self.is_running, self._most = batch.status == "running", batch.max_cost
            self._recorded = max(self._recorded, batch.cost_usd)

    def spend[T](self, work: Callable[[], tuple[T, Usage]], check: Callable[[], None]) -> tuple[T, Usage]:
        """Waits until `work` is affordable. `check` may raise to stop it at the last moment."""
        with self._changed:
            self._changed.wait_for(lambda: not self._under_way or self._affords(self._under_way + 1))
            check()
            if not self.is_running:
                raise Halted
            if self._most is not None:
                self._refuse_past(self._most)
            self._under_way += 1
        usage = Usage(cost_usd=0.0)
        try:
            result, usage = work()
            return result, usage
        finally:
            self._count(usage)

    def settle(self, cost_usd: float, record: Callable[[], float]) -> None:
        """Moves a job's cost into the batch's total, which `record` writes and returns."""
        with self._changed:
            try:
                self._recorded = max(self._recorded, record())
            finally:
                self._unrecorded -= cost_usd

    def _count(self, usage: Usage) -> None:
        with self._changed:
            self._under_way -= 1
            self._is_priced &= usage.cost_usd is not None
            self._unrecorded += usage.cost_usd or 0.0
            if usage.input_tokens or usage.cost_usd:
                self._paid = self._paid[0] + (usage.cost_usd or 0.0), self._paid[1] + 1
            self._changed.notify_all()

    def _affords(self, verdicts: int) -> bool:
        if self._most is None:
            return True
        paid, count = self._paid
        if not count:  # One at a time until a price is known.
            return verdicts == 1 and self._recorded < self._most
        return self._is_priced and self._recorded + self._unrecorded + verdicts * paid / count <= self._most

    def _refuse_past(self, most: float) -> None:
        if not self._is_priced:
            raise OverBudget(
                "The model's price is unknown, so the cost cannot be limited. Set its prices, or no limit."
            )
        if not self._affords(self._under_way + 1):
            raise OverBudget(f"The next verdict would pass the limit of ${most:g}. Resume with a higher one.")
