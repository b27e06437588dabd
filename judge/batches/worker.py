"""A worker: it feeds the queue, does the jobs that it is handed, and takes over those of dead workers."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from tempfile import TemporaryFile
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from judge.batches.allowance import Allowance, Halted, OverBudget
from judge.batches.gate import Gate
from judge.batches.roster import HEARTBEAT_SECONDS, Roster
from judge.batches.service import Batches
from judge.batches.work import Work
from judge.records.batch import Batch
from judge.store.database import translating
from judge.store.failures import StoreFailure, Unreachable, noticing_full_disk
from judge.store.jobs import GIVE_UP_AFTER, SUSPECT_AFTER, Job, JobStore
from judge.threads import thread_count

if TYPE_CHECKING:
    from judge.batches.queue import Queue

log = logging.getLogger(__name__)

GRACE_SECONDS = 10.0
"""How long a stopping worker waits for verdicts that are being paid for."""

_ROUND_SECONDS = 1.0  # A worker that runs short of jobs starts a round at once.
_TIDY_SECONDS = 60.0
_ROOM_BYTES = 4 * 1024**2  # Enough to record what is in flight.
_HOLD_SECONDS = (1.0, 60.0)  # After a failure of the store: at first, and at most.


class Worker:
    def __init__(self, batches: Batches, only: Batch | None = None) -> None:
        """Works on every batch that was submitted with the same model and rubrics, or on one."""
        self._batches, self._judge, self._only = batches, batches.judge, only and only.id
        self._jobs = JobStore(self._judge.store.database)
        self._roster = Roster(self._judge.store.database, self._judge.settings.home, batches.judge_key)
        self._at_once = min(model.concurrency for model in self._judge.models)
        self._pool = ThreadPoolExecutor(self._at_once, thread_name_prefix="verdict")
        self._decoding = threading.Semaphore(thread_count())
        self._gate, self._lock = Gate(), threading.Lock()
        self._stopping, self._nudged = threading.Event(), threading.Event()
        self._allowances: WeakValueDictionary[str, Allowance] = WeakValueDictionary()
        self._queue: Queue | None = None
        self._threads: list[threading.Thread] = []
        self._warned_of: set[str] = set()
        self._has_one_batch = False
        self._due = {"reap": 0.0, "tidy": time.monotonic() + _TIDY_SECONDS, "probe": 0.0}
        self._hold = _HOLD_SECONDS[0]
        self.trouble: StoreFailure | None = None
        """What holds up its jobs now. It goes on by itself when that has passed."""
        self.failure: StoreFailure | None = None
        """The last trouble that will not pass without an operator."""

    def start(self) -> None:
        self._roster.join()
        for step, seconds, event in (
            (self._roster.beat, HEARTBEAT_SECONDS, self._stopping),
            (self._round, _ROUND_SECONDS, self._nudged),
        ):
            self._threads.append(threading.Thread(target=self._repeat, args=(step, seconds, event), daemon=True))
            self._threads[-1].start()

    def nudge(self) -> None:
        """A batch has changed, or there is room for more jobs."""
        self._nudged.set()

    def stop(self, grace_seconds: float = GRACE_SECONDS) -> bool:
        """Starts nothing more. Returns whether the verdicts under way were finished in time."""
        self._stopping.set()
        self._nudged.set()
        for thread in self._threads:
            thread.join(grace_seconds)
        if self._queue:
            self._queue.close()
        is_idle = self._gate.wait_until_empty(grace_seconds)
        with suppress(StoreFailure):
            self._roster.leave()
            if not self._queue:
                self._roster.strike_off(self._roster.worker_id)
        return is_idle

    def _repeat(self, step: Callable[[], None], seconds: float, event: threading.Event) -> None:
        while not self._stopping.is_set():
            with self._holding_up_on_failure():
                step()
            event.wait(seconds)

    @contextmanager
    def _holding_up_on_failure(self) -> Iterator[None]:
        try:
            with translating(self._judge.store.engine.url):  # For the queue's own statements.
                yield
        except StoreFailure as failure:
            self._hold_up(failure)
        except Exception as error:
            log.debug("The queue failed", exc_info=True)
            self._hold_up(StoreFailure(f"The queue failed: {type(error).__name__}: {error}"[:500]))

    def _round(self) -> None:
        self._nudged.clear()
        if self.trouble:
            if self._is_due("probe", self._hold):
                self._probe()
            return
        running = self._batches.store.running()
        mine = [batch for batch in running if batch.judge == self._batches.judge_key and self._only in (None, batch.id)]
        self._has_one_batch = len(mine) == 1
        for batch in running:
            if batch.judge != self._batches.judge_key and not self._only and batch.id not in self._warned_of:
                self._warned_of.add(batch.id)
                log.warning(
                    "Leaving batch %s to workers with its model (%s), settings and rubrics", batch.id, batch.model
                )
        with self._lock:
            allowances = dict(self._allowances)
        for batch_id in allowances.keys() - {batch.id for batch in running}:
            allowances[batch_id].is_running = False
        if mine and not self._queue:
            self._queue = self._open_queue(mine[0].queue if self._only else None)
        if queue := self._queue:
            if self._is_due("reap", 1.0):
                self._reap(queue)
            if self._is_due("tidy", _TIDY_SECONDS):
                queue.tidy({batch.queue for batch in running} | {self._batches.shared_queue})
            for batch in mine:
                self._feed(queue, batch.id, batch.queue, batch.workers)

    def _open_queue(self, only: str | None) -> Queue | None:
        # Only once there is work: it would add a second to the start of a service that gets no batch.
        from judge.batches.queue import Queue

        engine = self._judge.store.engine
        return Queue.open(engine, self._roster.worker_id, self._batches.judge_key, self._do, only)

    def _feed(self, queue: Queue, batch_id: str, name: str, workers: int) -> None:
        held = self._at_once + max(3, self._at_once // 2)  # A few are prepared while the model is busy.
        queue.register(name, held)
        if self._jobs.hand_out(batch_id, max(1, workers) * held, partial(queue.enqueue, name)):
            queue.wake()

    def _reap(self, queue: Queue) -> None:
        for worker_id, has_crashed in self._roster.gone().items():
            tickets = queue.held_by(worker_id)
            if has_crashed and tickets:
                log.warning("Taking over %d items from a worker that died", len(tickets))
            self._jobs.release(tickets, worker_id, has_crashed)
            queue.take_back(worker_id)
            self._roster.strike_off(worker_id)

    def _do(self, ticket: str) -> None:
        """The workflow. It returns only when no job holds the ticket, or the worker stops and the queue keeps it."""
        while not self._stopping.is_set():
            if self.trouble:
                self._stopping.wait(_ROUND_SECONDS)
                continue
            with self._holding_up_on_failure():
                if job := self._jobs.take(ticket):
                    with self._gate.entered(alone=SUSPECT_AFTER <= job.crashes < GIVE_UP_AFTER):
                        self._work_on(job)
                    continue
                if self._queue and self._gate.jobs <= self._at_once and not self._stopping.is_set():
                    self._queue.wake()
                if self._gate.jobs < self._at_once:
                    self.nudge()
                return
        raise SystemExit  # Not an outcome, so the ticket stays pending until it is taken back.

    def _work_on(self, job: Job) -> None:
        with self._lock:
            allowance = self._allowances.setdefault(job.batch.id, Allowance(job.batch))
        allowance.follow(job.batch)
        inherited, is_whole = self._jobs.inherited(job), False
        work = Work(self._judge, job, inherited, self._pool, self._decoding, allowance, self._check, self._hold_up)
        try:
            if job.crashes >= GIVE_UP_AFTER:
                work.fail(f"Judging this item killed its worker {job.crashes} times. It may need too much memory.")
                is_whole = True
            elif job.batch.status == "running":
                if job.crashes >= SUSPECT_AFTER:
                    self._jobs.mark_alone(job, self._roster.worker_id)
                work.do()
                is_whole = True
        except OverBudget as why:
            self._batches.store.stop(job.batch.id, "paused", str(why))
        except Halted:
            pass
        # A new ticket costs as much as a quick job, and is needed only to let batches take turns.
        passes_on = is_whole and self._has_one_batch and not self._stopping.is_set()
        allowance.settle(work.paid_usd, partial(self._jobs.finish, job, work.outcomes, is_whole, passes_on))
        self._hold = _HOLD_SECONDS[0]

    def _check(self) -> None:
        if self._stopping.is_set() or self.trouble:
            raise Halted

    def _hold_up(self, failure: StoreFailure) -> None:
        """Nothing is paid for while it could not be recorded."""
        with self._lock:
            if self.trouble or self._stopping.is_set():
                return
            self._due["probe"] = time.monotonic() + self._hold
            self.trouble = failure
            if not isinstance(failure, Unreachable):
                self._hold = min(2 * self._hold, _HOLD_SECONDS[1])
                self.failure = failure
        if isinstance(failure, Unreachable) or not self._only:
            log.warning("Batches wait. %s", failure)

    def _probe(self) -> None:
        home = self._judge.settings.home
        with noticing_full_disk(home), TemporaryFile(dir=home) as file:
            file.write(bytes(_ROOM_BYTES))
        self._roster.beat()
        self.trouble = None

    def _is_due(self, chore: str, seconds: float) -> bool:
        is_due = time.monotonic() >= self._due[chore]
        if is_due:
            self._due[chore] = time.monotonic() + seconds
        return is_due
