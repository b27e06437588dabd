"""One job: an item's verdicts and measurements, each paid for once."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial

from judge import __version__
from judge.batches.allowance import Allowance, Halted
from judge.batches.folder import stage_by_name
from judge.batches.unpacking import unpack
from judge.errors import JudgeError, NotFound
from judge.evidence.case import Case
from judge.evidence.registry import find_tool
from judge.hashing import digest
from judge.items.item import Item
from judge.loop.engine import Judge
from judge.models.prompts import prompts_hash
from judge.records.measurement import Measurement, Row
from judge.records.result import Result
from judge.records.trace import Trace
from judge.records.verdict import JudgedBy, Usage, Verdict
from judge.rubric.dimension import Dimension
from judge.store.batches import BatchStore
from judge.store.failures import StoreFailure
from judge.store.jobs import Job, Outcome

log = logging.getLogger(__name__)

Task = Callable[[], tuple[Row, Usage]]


@dataclass
class Work:
    """A row's id follows from all that it depends on, so whoever does the job again finds what is recorded."""

    judge: Judge
    job: Job
    inherited: list[tuple[Row, float | None]]
    """Results from before an upgrade, with what was paid for each."""
    pool: Executor
    """Shared by the worker's jobs. Its size is the number of calls in flight."""
    decoding: AbstractContextManager[object]
    allowance: Allowance
    check: Callable[[], None]
    hold_up: Callable[[StoreFailure], None]
    outcomes: list[Outcome] = field(default_factory=list, init=False)
    paid_usd: float = field(default=0.0, init=False)

    def __post_init__(self) -> None:
        self._named = Item.parse(self.job.item.item)
        self._item_key = digest(self.job.item)
        self._tools = list(dict.fromkeys(self.job.batch.tools))
        self._kept = {_question(row): (row, cost_usd) for row, cost_usd in self.inherited}

    def do(self) -> None:
        """Raises `Halted` or `StoreFailure`, once the rows under way are in `outcomes`."""
        try:
            with self.decoding:
                self.check()
                tasks = self._plan()
        except Halted, StoreFailure:
            raise
        except Exception as error:  # noqa: BLE001 - one item's fault must not stop the rest
            self.fail(_cause(error))
            return
        futures = [self.pool.submit(self._run, part, name, task) for part, name, task in tasks]
        wait(futures)
        self._collect(futures)

    def fail(self, cause: str) -> None:
        """An error row for everything that was asked of the item."""
        dimensions = self.judge.dimensions.select(self.job.batch.dimensions, stage_by_name(self._named))
        names: list[str | Dimension] = [*self._tools, *dimensions * self.job.batch.wants_verdicts]
        self.outcomes = [Outcome(part, self._error(name, cause), 0.0) for part, name in enumerate(names)]

    def _plan(self) -> list[tuple[int, str | Dimension, Task]]:
        item = self._with_files()
        case, dimensions = self.judge.plan(item, self.job.batch.dimensions)
        tasks: list[tuple[int, str | Dimension, Task]] = []
        for part, name in enumerate(self._tools):
            if task := self._measuring(part, name, case):
                tasks.append((part, name, task))
        if not self.job.batch.wants_verdicts:
            return tasks
        ids = {dimension.id: self._id(self.judge.reuse_key(case, dimension)) for dimension in dimensions}
        recorded = self.judge.store.verdicts(ids.values())
        missing = {}
        for part, dimension in enumerate(dimensions, len(self._tools)):
            verdict = recorded.get(ids[dimension.id])
            is_ours = verdict is not None and verdict.created_at >= self.job.batch.created_at
            if verdict and (verdict.status != "error" or (is_ours and not self.job.retry_errors)):
                self.outcomes.append(Outcome(part, verdict, verdict.usage.cost_usd if is_ours else 0.0))
            elif kept := self._kept.get((dimension.id, dimension.hash)):
                self.outcomes.append(Outcome(part, *kept))
            else:
                missing[part] = dimension
        if missing:
            hearings = self.judge.tasks(
                case, [*missing.values()], fresh=self.job.batch.fresh, verdict_id=ids.__getitem__
            )
            tasks += [
                (*entry, partial(_with_usage, hear)) for entry, hear in zip(missing.items(), hearings, strict=True)
            ]
        return tasks

    def _with_files(self) -> Item:
        try:
            return unpack(self.job.item, self.judge.files, self._named)
        except NotFound as error:
            if self.judge.settings.database_url and not self.judge.settings.files_url:
                advice = "Workers that have their own home folders must share a bucket: set JUDGE_FILES_URL on all."
                raise StoreFailure(f"{error} {advice}") from None
            raise

    def _measuring(self, part: int, name: str, case: Case) -> Task | None:
        """None if it needs no run."""
        if case.item.failed:
            nothing = Result.nothing_there(f"The generation gave nothing: {case.item.failed}")
            self.outcomes.append(Outcome(part, self._measurement(name, nothing), 0.0))
            return None
        judge, tool = self.judge, find_tool(name)
        model = tool.asks_model and (judge.model.name, judge.model.identity(), prompts_hash())
        row_id = self._id(name, judge.lab.version(tool, case.stage), model)
        if found := BatchStore(judge.store.database).measurement(row_id):
            measurement, batch_id, cost_usd = found
            self.outcomes.append(Outcome(part, measurement, cost_usd if batch_id == self.job.batch.id else 0.0))
            return None
        if kept := self._kept.get((name,)):
            self.outcomes.append(Outcome(part, *kept))
            return None
        judge.lab.prepare(case, case.stage, [name])

        def measure() -> tuple[Row, Usage]:
            result, usage = judge.measure(name, case.item)
            return self._measurement(name, result, row_id), usage

        return measure

    def _run(self, part: int, name: str | Dimension, task: Task) -> Outcome:
        try:
            row, usage = self.allowance.spend(task, self.check)
        except Halted:
            raise
        except StoreFailure as failure:
            self.hold_up(failure)  # Now, or this thread would pay for more verdicts while the item's others finish.
            raise
        except Exception as error:  # noqa: BLE001 - such as a file that breaks off in the middle
            return Outcome(part, self._error(name, _cause(error)), 0.0)
        return Outcome(part, row, usage.cost_usd)

    def _collect(self, futures: list[Future[Outcome]]) -> None:
        done = [future.result() for future in futures if not future.exception()]
        self.paid_usd = sum(outcome.cost_usd or 0.0 for outcome in done)
        self.outcomes = sorted(self.outcomes + done, key=lambda outcome: outcome.part)
        for future in futures:
            future.result()

    def _id(self, *parts: object) -> str:
        return digest(self._item_key, parts, self.job.batch.fresh and self.job.batch.id)[:32]

    def _about_item(self) -> dict[str, object]:
        item = self._named
        return {"item_id": item.name, "labels": item.labels, "upstream": item.upstream, "failed": item.failed}

    def _measurement(self, name: str, result: Result, row_id: str | None = None) -> Measurement:
        fields = dict(result) | self._about_item() | {"tool": name, "id": row_id or self._id(name)}
        return Measurement.model_validate(fields)

    def _error(self, name: str | Dimension, cause: str) -> Row:
        if isinstance(name, str):
            return self._measurement(name, Result(status="error", summary=cause))
        by = JudgedBy(model=self.judge.model_name, rubric=name.hash, prompt=prompts_hash(), version=__version__)
        fields = {"id": self._id(name.id, by), "dimension": name.id, "status": "error", "reason": cause, "judge": by}
        fields |= {"item": self._item_key, "usage": Usage(cost_usd=0.0)}
        if name.stage in ("keyframe", "shot") and (files := len(self._named.artefact)) > 1:
            # Else a shot that cannot be read would also count against its generator as a part of the episode.
            fields |= {"status": "not_applicable", "reason": f"It needs one file, and the artefact has {files}."}
        verdict = Verdict.model_validate(fields | self._about_item())
        return self.judge.store.record(verdict, Trace(verdict_id=verdict.id), self.job.item)


def _question(row: Row) -> tuple[str, ...]:
    """A changed rubric asks another question, which an earlier verdict does not answer."""
    return (row.dimension, row.judge.rubric) if isinstance(row, Verdict) else (row.tool,)


def _with_usage(hear: Callable[[], Verdict]) -> tuple[Row, Usage]:
    verdict = hear()
    return verdict, verdict.usage


def _cause(error: Exception) -> str:
    if isinstance(error, JudgeError):
        return str(error)
    log.debug("A job failed", exc_info=error)
    return f"The judge failed: {type(error).__name__}: {error}"
