"""`Judge`: the one entry that the command line, the service, the workers and Python programs share."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast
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
from judge.loop.compass.report import keyframe_report
from judge.loop.estimate import Estimate, estimate
from judge.loop.hearing import Hearing, why_not_applicable
from judge.loop.panel import Heard, tally
from judge.models.budget import Budget
from judge.models.choice import choose_models
from judge.models.hosted.model import HostedModel
from judge.models.interface import Ledger, Model
from judge.models.prompts import prompts_hash
from judge.records.keyframes import KeyframeReport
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

log = logging.getLogger(__name__)

# The settings that can change a judgement, beside the model and its endpoint.
_DECISIVE = (
    "max_rounds", "max_tool_calls", "max_pictures", "max_tokens", "max_seconds",
    "networks", "keyframe_thresholds", "repeats", "draft_checklist",
)  # fmt: skip


@dataclass(frozen=True)
class _Job:
    case: Case
    item: StoredItem
    item_key: str
    dimension: Dimension
    verdict_id: str
    reuse_key: str


class Judge:
    """Judges in this process. It is safe to share between threads."""

    def __init__(
        self, settings: Settings | None = None, *, model: str | list[str] | Model | None = None, **overrides: Any
    ) -> None:
        """Keywords are the fields of `Settings`; what is not given comes from the environment."""
        overrides["model"] = model if isinstance(model, str | list) else None
        self.settings = Settings.load(**(dict(settings or {}) | {k: v for k, v in overrides.items() if v is not None}))
        self.dimensions = Catalogue(self.settings.rubrics)
        self.files = Files(self.settings.home / "files", self.settings.files_url)
        self.lab = Lab(self.settings, self.files)
        is_named = model is None or isinstance(model, str | list)
        self.models = choose_models(self.settings, self.lab) if is_named else [cast(Model, model)]
        self.hosted = [one for one in self.models if isinstance(one, HostedModel)]
        if self.settings.draft_checklist and not self.hosted:
            raise BadInput("--draft-checklist needs a hosted model (--model).")

    @property
    def model(self) -> Model:
        """The first that was named. It answers for a tool that is run by itself."""
        return self.models[0]

    @property
    def model_name(self) -> str:
        return ",".join(model.name for model in self.models)

    @cached_property
    def store(self) -> Store:
        return Store(self.settings)

    def score(self, item: ItemLike, dimension: str, *, fresh: bool = False) -> Verdict:
        """One dimension, by id or paper code. Raises `BadInput` if the item or the name cannot be used."""
        return self.score_all(item, [self.dimensions[dimension].id], fresh=fresh)[0]

    def score_all(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Verdict]:
        """Several dimensions, by id, paper code or glob; by default, all of the item's stage."""
        item = as_item(item)
        if ignored := [*item.ignored()]:  # A misspelt field must not pass for one that was checked.
            log.warning("These fields are not known, and are ignored: %s", ", ".join(ignored[:20]))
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
        yield from self.finish(self.tasks(*self.plan(item, dimensions), fresh=fresh, verdict_id=verdict_id))

    def finish(self, tasks: list[Callable[[], Verdict]]) -> Iterator[Verdict]:
        """Runs tasks side by side, as far as the models allow, and gives their verdicts in order."""
        at_once = min(len(tasks), *(model.concurrency for model in self.models))
        if at_once <= 1:
            yield from (task() for task in tasks)
        else:
            with ThreadPoolExecutor(at_once) as pool:
                yield from pool.map(lambda task: task(), tasks)

    def tasks(
        self,
        case: Case,
        dimensions: list[Dimension],
        *,
        fresh: bool = False,
        verdict_id: Callable[[str], str] = lambda _dimension: uuid4().hex,
    ) -> list[Callable[[], Verdict]]:
        """Stores the item's files and decodes them once. Each task then gives one dimension's recorded verdict."""
        stored = pack(case.item, case.hashes.__getitem__)
        for path, sha256 in case.hashes.items():
            self.files.add_file(path, sha256)
        item_key = digest(stored)
        jobs = [_Job(case, stored, item_key, d, verdict_id(d.id), self.reuse_key(case, d)) for d in dimensions]
        earlier = [(job, None if fresh else self.store.reusable(job.reuse_key)) for job in jobs]
        self._prepare(case, [job.dimension for job, found in earlier if not found])
        return [partial(self._reuse, job, found) if found else partial(self._hear, job) for job, found in earlier]

    def estimate(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Estimate]:
        """The calls, tokens and cost that `score_all` would spend on hosted models. Nothing is sent or recorded."""
        case, chosen = self.plan(item, dimensions)

        def estimated(dimension: Dimension) -> Estimate:
            if why_not_applicable(case, dimension, self.lab):
                return Estimate(item_id=case.item.name, dimension=dimension.id, plan="not_applicable")
            if not fresh and self.store.reusable(self.reuse_key(case, dimension)):
                return Estimate(item_id=case.item.name, dimension=dimension.id, plan="reuse")
            return estimate(case, dimension, self.hosted * self.settings.repeats, self.lab)

        return [estimated(dimension) for dimension in chosen]

    def plan(self, item: ItemLike, dimensions: Iterable[str] = ()) -> tuple[Case, list[Dimension]]:
        """Opens and checks the item, and picks the dimensions, without judging."""
        names = [dimensions] if isinstance(dimensions, str) else list(dimensions)
        item = as_item(item)
        if names and item.artefact and _is_text_for_media(item, self.dimensions.select(names)):
            raise BadInput(f"{item.artefact[0].name} is not a picture or video, which {names[0]} needs.")
        stages = {dimension.stage for dimension in self.dimensions.select(names)} if names else set()
        # The stage says which storyboard rows fill the context: one video may be a whole episode.
        case = open_case(item.model_copy(update={"stage": stages.pop()}) if len(stages) == 1 else item)
        return case, self.dimensions.select(names, case.stage)

    def tool(self, name: str, item: ItemLike, /, **arguments: Any) -> Result:
        """One tool's result."""
        return self.measure(name, item, arguments)[0]

    def measure(self, name: str, item: ItemLike, arguments: dict[str, Any] | None = None) -> tuple[Result, Usage]:
        """One tool's result, and what it spent on asking the model."""
        case, ledger = open_case(as_item(item)), Ledger(Trace(verdict_id=""), Budget(self.settings))
        try:
            stages = find_tool(name).stages
            fitting = [stage for stage in (case.stage, *stages) if stage in stages and not wrong_artefact(case, stage)]
            if not fitting:
                raise BadInput(f"{name} needs {wrong_artefact(case, stages[0])}.")
            self.lab.prepare(case, fitting[0], [] if arguments else [name])
            step = self.lab.run(case, fitting[0], name, arguments or {}, partial(self.model.answer, ledger=ledger))
        except BadCall as error:
            raise BadInput(str(error)) from None
        except Unavailable as error:
            return Result(tool=name, status="unavailable", summary=str(error)), ledger.budget.usage()
        assert step.result
        return step.result, ledger.budget.usage()

    def keyframes(self, item: ItemLike, *, quality: bool = False, plot: bool = False) -> KeyframeReport:
        """How a video followed its keyframes. `quality` adds the general-quality suite, and `plot` the timeline."""
        return keyframe_report(self, as_item(item), quality=quality, plot=plot)

    async def akeyframes(self, item: ItemLike, *, quality: bool = False, plot: bool = False) -> KeyframeReport:
        return await asyncio.to_thread(self.keyframes, item, quality=quality, plot=plot)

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
        hearings = [self._hear_once(job, self.model)]
        # Where the rubric or the tools found nothing to judge, no model was asked, and none would be.
        if any(step.kind in ("model", "verdict") for step in hearings[0].steps):
            voters = [model for model in self.models for _ in range(self.settings.repeats)]
            hearings += [self._hear_once(job, model) for model in voters[1:]]
        fields, steps = tally(hearings)
        by = JudgedBy(model=self.model_name, rubric=job.dimension.hash, prompt=prompts_hash(), version=__version__)
        verdict = Verdict(**fields, **_of_item(job), dimension=job.dimension.id, judge=by)
        failed_tools = [s for s in steps if s.result and s.result.status in ("error", "unavailable")]
        is_final = all(heard.status != "error" for heard in hearings) and all(s.note == "refused" for s in failed_tools)
        trace = Trace(verdict_id=job.verdict_id, steps=steps)
        return self.store.record(verdict, trace, job.item, job.reuse_key if is_final else None)

    def _hear_once(self, job: _Job, model: Model) -> Heard:
        ledger = Ledger(Trace(verdict_id=job.verdict_id), Budget(self.settings))
        drafter = self.hosted[0] if self.settings.draft_checklist else None
        status, judgement = Hearing(job.case, job.dimension, model, self.lab, ledger, drafter).hold()
        return Heard(model.name, status, judgement, ledger.trace.steps, ledger.budget.usage())

    def _reuse(self, job: _Job, earlier: Verdict) -> Verdict:
        judged = earlier.model_dump(exclude={"created_at"})
        verdict = Verdict(**judged | _of_item(job) | {"reused_from": earlier.id, "usage": Usage(cost_usd=0.0)})
        return self.store.record(verdict, Trace(verdict_id=verdict.id, steps=self.trace(earlier.id).steps), job.item)

    def reuse_key(self, case: Case, dimension: Dimension) -> str:
        """Covers all that a judgement depends on, and nothing that the model never sees."""
        request = case.artefact_key, case.context_keys, case.item.failed, dimension.hash
        if wrong_artefact(case, dimension.stage) or unmet(dimension.needs, case, lambda _: None):
            return digest(request, self.model_name, code_version(__name__))
        # Weights count for routed tools only: finding the others' would download what may never be used.
        tools = [
            self.lab.version(tool, dimension.stage)
            if tool.name in dimension.routed
            else code_version(tool.function.__module__)
            for tool in all_tools(dimension.stage)
        ]
        chosen = [getattr(self.settings, name) for name in _DECISIVE]
        models = [(model.name, model.identity()) for model in self.models]
        return digest(request, tools, chosen, models, prompts_hash(), code_version(__name__))


def _is_text_for_media(item: Item, dimensions: list[Dimension]) -> bool:
    return item.artefact[0].suffix.lower() in TEXT_SUFFIXES and all(d.stage != "storyboard" for d in dimensions)


def _of_item(job: _Job) -> dict[str, Any]:
    item = job.case.item
    return {
        "id": job.verdict_id,
        "item_id": item.name,
        "item": job.item_key,
        "labels": item.labels,
        "upstream": item.upstream,
        "failed": item.failed,
    }
