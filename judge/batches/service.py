"""Submits batches and answers for them. `Client` has the same methods over HTTP."""

from functools import cached_property
from pathlib import Path

from judge import __version__
from judge.batches.unpacking import checked
from judge.errors import BadInput, NotFound
from judge.evidence.code_version import code_version
from judge.evidence.registry import all_tools, find_tool
from judge.hashing import digest
from judge.loop.engine import Judge
from judge.models.prompts import prompts_hash
from judge.records.batch import Asked, Batch, BatchRequest, Order, ResultPage, Resumption
from judge.store.batches import BatchStore
from judge.store.database import as_column

# A change in any other setting makes a new batch, which pays for nothing that was judged alike before.
_NO_BEARING_ON_RESULTS = {
    *("home", "database_url", "files_url", "models_dir", "rubrics", "cache_gb", "api_keys", "model_key"),
    *("concurrency", "timeout", "attempts", "backoff", "max_cost", "input_price", "output_price"),
}
_OUR_PACKAGES = ("judge", "judge_tools")


class Batches:
    def __init__(self, judge: Judge, own_queues: bool = False) -> None:
        """With `own_queues` each batch has a queue of its own, so that a command works on nobody else's."""
        self.judge = judge
        self.store = BatchStore(judge.store.database)
        self._own_queues = own_queues

    @cached_property
    def judge_key(self) -> str:
        """What a worker must share with the submitter to take its items."""
        rubrics = [dimension.hash for dimension in self.judge.dimensions]
        return digest(self._chosen, rubrics, prompts_hash(), __version__)[:16]

    @property
    def shared_queue(self) -> str:
        return f"items-{self.judge_key}"

    def upload(self, path: Path, sha256: str) -> None:
        self.judge.files.add_file(path, sha256)

    def submit(self, request: BatchRequest, idempotency_key: str | None = None) -> Batch:
        """The same content gives the same batch. So does a `fresh` request, until that batch is done."""
        asked = Asked.model_validate(request.model_dump(include=set(Asked.model_fields)))
        self.check(asked)
        self._check_items(request)
        wish, content = self._keys(request)
        earlier = self._followed(request, wish, content)
        batch_id = self._id(request, content, idempotency_key)
        fields = {"id": batch_id, "content": content, "judge": self.judge_key, "request": asked.model_dump_json()}
        fields |= {"queue": f"batch-{batch_id}" if self._own_queues else self.shared_queue}
        fields |= {"name": as_column(request.name), "model": self.judge.model_name}
        fields |= {"wish": wish} | ({"follows": earlier.follows or earlier.id} if earlier else {})
        sizes = {"total": len(request.items), "max_cost": request.max_cost}
        batch = self.store.add(fields | sizes, (item.model_dump_json() for item in request.items))
        if self.store.column(batch_id, "content") != content:
            raise BadInput("That idempotency key was used for another batch.")
        if earlier and not earlier.workers:  # Else it would wait for ever.
            self.store.stop(earlier.id, "cancelled", f"It goes on as batch {batch_id}.")
        return batch

    def existing(self, request: BatchRequest, idempotency_key: str | None = None) -> Batch | None:
        """The batch that `submit` would give, if it is already there."""
        try:
            return self.store.get(self._id(request, self._keys(request)[1], idempotency_key))
        except NotFound:
            return None

    def check(self, asked: Asked) -> None:
        self.judge.dimensions.select(asked.dimensions)
        for name in asked.tools:
            if required := find_tool(name).schema.get("required"):
                raise BadInput(f"{name} needs the argument {required[0]}, so it cannot run in a batch.")

    def batch(self, batch_id: str) -> Batch:
        return self.store.get(batch_id)

    def results(self, batch_id: str, after: int = 0, limit: int = 500, order: Order = "arrival") -> ResultPage:
        return self.store.results(batch_id, after, limit, order)

    def resume(self, batch_id: str, *, retry_errors: bool = False, max_cost: float | None = None) -> Batch:
        return self.store.resume(batch_id, Resumption(retry_errors=retry_errors, max_cost=max_cost))

    def cancel(self, batch_id: str) -> Batch:
        return self.store.stop(batch_id, "cancelled")

    def _keys(self, request: BatchRequest) -> tuple[str, str]:
        """What the user wishes, and the batch's content, which also covers all that an upgrade can change."""
        own_tools, shipped = self._code
        items = [digest(item) for item in request.items]
        wish = digest(items, request.dimensions, request.tools, self._chosen, self.judge.settings.api_base, own_tools)
        return wish, digest(wish, self.judge_key, shipped)

    def _id(self, request: BatchRequest, content: str, idempotency_key: str | None) -> str:
        latest = self.store.latest("content", content)
        if latest and not idempotency_key and _goes_on(latest, request):
            return latest.id
        return digest(idempotency_key or [content, latest and latest.id])[:32]

    def _followed(self, request: BatchRequest, wish: str, content: str) -> Batch | None:
        """The batch that this would be, but for an upgrade or a changed rubric."""
        earlier = None if self.store.latest("content", content) else self.store.latest("wish", wish)
        return earlier if earlier and _goes_on(earlier, request) else None

    def _check_items(self, request: BatchRequest) -> None:
        first_with: dict[str, int] = {}
        for index, stored in enumerate(request.items):
            name = checked(stored, self.judge.files, f"items.{index}").name
            if first_with.setdefault(name, index) != index:
                raise BadInput(f"items.{index} has the id {name[:200]!r}, as has items.{first_with[name]}.")

    @cached_property
    def _chosen(self) -> tuple[str, dict[str, object]]:
        settings = self.judge.settings.model_dump(mode="json", exclude=_NO_BEARING_ON_RESULTS | {"api_base"})
        return self.judge.model_name, settings

    @cached_property
    def _code(self) -> tuple[list[str], list[str]]:
        """The versions of the user's own tools, and those of our code."""
        modules = [Judge.__module__, *(tool.function.__module__ for tool in all_tools())]
        own = [module for module in modules if module.partition(".")[0] not in _OUR_PACKAGES]
        return [*map(code_version, own)], [*map(code_version, modules)]


def _goes_on(batch: Batch, request: BatchRequest) -> bool:
    return not request.fresh or (batch.fresh and batch.status != "done")
