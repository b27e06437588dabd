"""`Judge`: the one entry that the command line, the service, the workers and Python programs share."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any
from uuid import uuid4

from judge import __version__
from judge.errors import BadCall, BadInput, Unavailable
from judge.evidence.case import Case, open_case
from judge.evidence.code_version import code_version
from judge.evidence.lab import Lab
from judge.evidence.registry import all_tools, find_tool
from judge.hashing import digest
from judge.items.documents import TEXT_SUFFIXES
from judge.items.item import Item, ItemLike, as_item
from judge.items.packing import pack
from judge.loop.hearing import Hearing
from judge.models.budget import Budget
from judge.models.choice import choose_model
from judge.models.interface import Ledger, Model
from judge.models.prompts import prompts_hash
from judge.records.result import Result
from judge.records.stored_item import StoredItem
from judge.records.trace import Trace
from judge.records.verdict import JudgedBy, Usage, Verdict
from judge.rubric.catalogue import Catalogue
from judge.rubric.dimension import Dimension
from judge.rubric.needs import unmet, wrong_artefact
from judge.settings import Settings
from judge.store.files import Files
from judge.store.store import Store


@dataclass(frozen=True)
class _Job:
    case: Case
    item: StoredItem
    dimension: Dimension
    verdict_id: str
    reuse_key: str


class Judge:
    """Judges in this process. It is safe to share between threads."""

    def __init__(self, settings: Settings | None = None, *, model: str | Model | None = None, **overrides: Any) -> None:
        """Keywords are the fields of `Settings`; what is not given comes from the environment."""
        overrides["model"] = model if isinstance(model, str) else None
        self.settings = Settings.load(**(dict(settings or {}) | {k: v for k, v in overrides.items() if v is not None}))
        self.dimensions = Catalogue(self.settings.rubrics)
        self.files = Files(self.settings.home / "files")
        self.lab = Lab(self.settings, self.files)
        self.model = choose_model(self.settings, self.lab) if model is None or isinstance(model, str) else model

    @cached_property
    def store(self) -> Store:
        return Store(self.settings)

    def score(self, item: ItemLike, dimension: str, *, fresh: bool = False) -> Verdict:
        """One dimension, by id or paper code. Raises `BadInput` if the item or the name cannot be used."""
        return self.score_all(item, [self.dimensions[dimension].id], fresh=fresh)[0]

    def score_all(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Verdict]:
        """Several dimensions, by id, paper code or glob; by default, all of the item's stage."""
        return list(self.verdicts(item, dimensions, fresh=fresh))

    async def ascore(self, item: ItemLike, dimension: str, *, fresh: bool = False) -> Verdict:
        return await asyncio.to_thread(self.score, item, dimension, fresh=fresh)

    async def ascore_all(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Verdict]:
        return await asyncio.to_thread(self.score_all, item, dimensions, fresh=fresh)

    def verdicts(
        self,
        item: ItemLike,
        dimensions: Iterable[str] = (),
        *,
        fresh: bool = False,
        verdict_id: Callable[[str], str] = lambda _dimension: uuid4().hex,
    ) -> Iterator[Verdict]:
        """`score_all`, giving each verdict as soon as it and those before it are recorded.

        Args:
            fresh: Judge again, even if the same request was judged before.
            verdict_id: Gives the id for a dimension's verdict. A worker that repeats an id gets one verdict, not two.
        """
        case, chosen = self.plan(item, dimensions)
        stored = pack(case.item, case.hashes.__getitem__)
        for path, sha256 in case.hashes.items():
            self.files.add_file(path, sha256)
        jobs = [_Job(case, stored, d, verdict_id(d.id), self._reuse_key(case, d)) for d in chosen]
        earlier = {job.verdict_id: None if fresh else self.store.reusable(job.reuse_key) for job in jobs}
        self._prepare(case, [job.dimension for job in jobs if not earlier[job.verdict_id]])

        def finish(job: _Job) -> Verdict:
            found = earlier[job.verdict_id]
            return self._reuse(job, found) if found else self._hear(job)

        if min(self.model.concurrency, len(jobs)) == 1:
            yield from map(finish, jobs)
        else:
            with ThreadPoolExecutor(self.model.concurrency) as pool:
                yield from pool.map(finish, jobs)

    def plan(self, item: ItemLike, dimensions: Iterable[str] = ()) -> tuple[Case, list[Dimension]]:
        """Opens and checks the item, and picks the dimensions, without judging."""
        names = [dimensions] if isinstance(dimensions, str) else list(dimensions)
        item = as_item(item)
        if names and item.artefact and _is_text_for_media(item, self.dimensions.select(names)):
            raise BadInput(f"{item.artefact[0].name} is not a picture or video, which {names[0]} needs.")
        case = open_case(item)
        return case, self.dimensions.select(names, case.stage)

    def tool(self, name: str, item: ItemLike, /, **arguments: Any) -> Result:
        """One tool's result."""
        case = open_case(as_item(item))
        try:
            stages = find_tool(name).stages
            fitting = [stage for stage in (case.stage, *stages) if stage in stages and not wrong_artefact(case, stage)]
            if not fitting:
                raise BadInput(f"{name} needs {wrong_artefact(case, stages[0])}.")
            ledger = Ledger(Trace(verdict_id=""), Budget(self.settings))
            self.lab.prepare(case, fitting[0], [] if arguments else [name])
            step = self.lab.run(case, fitting[0], name, arguments, partial(self.model.answer, ledger=ledger))
        except BadCall as error:
            raise BadInput(str(error)) from None
        except Unavailable as error:
            return Result(tool=name, status="unavailable", summary=str(error))
        assert step.result
        return step.result

    def trace(self, verdict_id: str) -> Trace:
        return self.store.trace(verdict_id)

    def _prepare(self, case: Case, dimensions: list[Dimension]) -> None:
        """One decoding pass for all the dimensions that may apply."""
        likely = [
            d for d in dimensions if not wrong_artefact(case, d.stage) and not unmet(d.needs, case, lambda _: None)
        ]
        for stage in {dimension.stage for dimension in likely}:
            self.lab.prepare(case, stage, {tool for d in likely if d.stage == stage for tool in d.routed})

    def _hear(self, job: _Job) -> Verdict:
        ledger = Ledger(Trace(verdict_id=job.verdict_id), Budget(self.settings))
        status, judgement = Hearing(job.case, job.dimension, self.model, self.lab, ledger).hold()
        by = JudgedBy(model=self.model.name, rubric=job.dimension.hash, prompt=prompts_hash(), version=__version__)
        verdict = Verdict(
            **dict(judgement),
            **_of_item(job),
            dimension=job.dimension.id,
            status=status,
            judge=by,
            usage=ledger.budget.usage(),
        )
        failed_tools = [s for s in ledger.trace.steps if s.result and s.result.status in ("error", "unavailable")]
        is_final = status != "error" and all(step.note == "refused" for step in failed_tools)
        return self.store.record(verdict, ledger.trace, job.item, job.reuse_key if is_final else None)

    def _reuse(self, job: _Job, earlier: Verdict) -> Verdict:
        judged = earlier.model_dump(exclude={"created_at"})
        verdict = Verdict(**judged | _of_item(job) | {"reused_from": earlier.id, "usage": Usage(cost_usd=0.0)})
        return self.store.record(verdict, Trace(verdict_id=verdict.id, steps=self.trace(earlier.id).steps), job.item)

    def _reuse_key(self, case: Case, dimension: Dimension) -> str:
        """Covers all that a judgement depends on, and nothing that the model never sees."""
        request = case.artefact_key, case.context_keys, case.item.failed, dimension.hash
        if wrong_artefact(case, dimension.stage) or unmet(dimension.needs, case, lambda _: None):
            return digest(request, self.model.name, code_version(__name__))
        # Weights count for routed tools only: finding the others' would download what may never be used.
        tools = [
            self.lab.version(tool) if tool.name in dimension.routed else code_version(tool.function.__module__)
            for tool in all_tools(dimension.stage)
        ]
        budget = {name: value for name, value in self.settings if name.startswith("max_")}
        judge = self.model.name, self.model.identity(), prompts_hash(), code_version(__name__), self.settings.networks
        return digest(request, tools, budget, judge)


def _is_text_for_media(item: Item, dimensions: list[Dimension]) -> bool:
    return item.artefact[0].suffix.lower() in TEXT_SUFFIXES and all(d.stage != "storyboard" for d in dimensions)


def _of_item(job: _Job) -> dict[str, Any]:
    item = job.case.item
    return {
        "id": job.verdict_id,
        "item_id": item.name,
        "item": digest(job.item),
        "labels": item.labels,
        "upstream": item.upstream,
        "failed": item.failed,
    }
