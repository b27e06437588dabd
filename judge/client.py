"""`Client`: the judge over HTTP, with the signatures of `Judge`. It loads no media or model library."""

import asyncio
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx
from pydantic_core import to_json
from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_random_exponential

from judge import limits
from judge.errors import BadInput, JudgeError, NotFound, TooLarge
from judge.hashing import file_digest
from judge.items.item import ItemLike, as_item
from judge.items.packing import pack
from judge.records.batch import Batch, BatchRequest, Order, ResultPage, Resumption
from judge.records.keyframes import KeyframeReport
from judge.records.measurement import Row
from judge.records.stored_item import StoredItem
from judge.records.trace import Trace
from judge.records.verdict import Verdict

_PASSING = (429, 502, 503, 504)
_ERRORS = {404: NotFound, 413: TooLarge}
_FIRST_CONTACT_SECONDS = 5  # A service that has never answered is more likely mistyped than restarting.
_BACKOFF = wait_random_exponential(0.1, max=3)
_POLL_SECONDS = 0.5


class ServiceError(JudgeError):
    """The service cannot be reached, or failed."""


class _TryAgain(ServiceError):
    retry_after = 0.0


class Client:
    def __init__(
        self, url: str = "http://127.0.0.1:8000", api_key: str | None = None, *, patience: float = 300
    ) -> None:
        """It is safe to share between threads.

        Args:
            api_key: By default `JUDGE_API_KEY`, or else the first of `JUDGE_API_KEYS`.
            patience: Seconds for which a busy or restarting service is tried again.
        """
        key = (api_key or os.environ.get("JUDGE_API_KEY") or os.environ.get("JUDGE_API_KEYS", "").split(",")[0]).strip()
        if not (key.isascii() and key.isprintable()):
            raise BadInput("An API key has only printable ASCII characters.")
        try:
            self._http = httpx.Client(
                base_url=url if "://" in url else f"http://{url}",
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=httpx.Timeout(120, connect=10),
            )
        except httpx.InvalidURL as error:
            raise BadInput(f"{url!r} is not an address: {error}") from None
        self._patience, self._has_answered = patience, False
        self._uploaded: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def score(self, item: ItemLike, dimension: str, *, fresh: bool = False) -> Verdict:
        """One dimension, by id or paper code. Raises `BadInput` if the item or the name cannot be used."""
        if any(sign in dimension for sign in "*?["):
            raise BadInput(f"{dimension!r} is a glob. Use score_all for several dimensions.")
        return self.score_all(item, [dimension], fresh=fresh)[0]

    def score_all(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Verdict]:
        """Several dimensions, by id, paper code or glob; by default, all of the item's stage."""
        body = dict(self.send(item)) | {"dimensions": _names(dimensions), "fresh": fresh}
        # No limit on reading: an episode takes minutes, and asking again would pay for it twice.
        answer = self._ask("POST", "/v1/score", body, timeout=httpx.Timeout(120, connect=10, read=None))
        return [Verdict.model_validate(verdict) for verdict in answer]

    async def ascore(self, item: ItemLike, dimension: str, *, fresh: bool = False) -> Verdict:
        return await asyncio.to_thread(self.score, item, dimension, fresh=fresh)

    async def ascore_all(self, item: ItemLike, dimensions: Iterable[str] = (), *, fresh: bool = False) -> list[Verdict]:
        return await asyncio.to_thread(self.score_all, item, dimensions, fresh=fresh)

    def keyframes(self, item: ItemLike, *, quality: bool = False, plot: bool = False) -> KeyframeReport:
        """How a video followed its keyframes. `quality` adds the general-quality suite, and `plot` the timeline."""
        body = dict(self.send(item)) | {"quality": quality, "plot": plot}
        patient = httpx.Timeout(120, connect=10, read=None)
        return KeyframeReport.model_validate(self._ask("POST", "/v1/keyframes/stored", body, timeout=patient))

    async def akeyframes(self, item: ItemLike, *, quality: bool = False, plot: bool = False) -> KeyframeReport:
        return await asyncio.to_thread(self.keyframes, item, quality=quality, plot=plot)

    def verdict(self, verdict_id: str) -> Verdict:
        return Verdict.model_validate(self._ask("GET", f"/v1/verdicts/{quote(verdict_id, safe='')}"))

    def trace(self, verdict_id: str) -> Trace:
        return Trace.model_validate(self._ask("GET", f"/v1/verdicts/{quote(verdict_id, safe='')}/trace"))

    def dimensions(self) -> list[dict[str, Any]]:
        return list(self._ask("GET", "/v1/dimensions"))

    def send(self, item: ItemLike) -> StoredItem:
        """Uploads those of the item's files that the service lacks, and names them all by content."""
        item = as_item(item)
        hashes = {path: content_hash(path) for path in item.files()}
        for path, sha256 in hashes.items():
            self.upload(path, sha256)
        return pack(item, hashes.__getitem__)

    def upload(self, path: Path, sha256: str) -> None:
        if sha256 not in self._uploaded:
            try:
                self._ask("HEAD", f"/v1/files/{sha256}")
            except NotFound:
                self._ask("PUT", f"/v1/files/{sha256}", file=path)
            self._uploaded.add(sha256)

    def start_batch(self, items: Iterable[ItemLike], dimensions: Iterable[str] = (), **options: Any) -> Batch:
        """Uploads and submits. `options` are the other fields of `BatchRequest`, such as `tools` and `max_cost`."""
        if not (sent := [self.send(item) for item in items]):
            raise BadInput("A batch needs at least one item.")
        return self.submit(BatchRequest(items=sent, dimensions=_names(dimensions), **options))

    def submit(self, request: BatchRequest) -> Batch:
        return Batch.model_validate(self._ask("POST", "/v1/batches", request))

    def batch(self, batch_id: str) -> Batch:
        return Batch.model_validate(self._ask("GET", _batch_path(batch_id)))

    def results(self, batch_id: str, after: int = 0, limit: int = 500, order: Order = "arrival") -> ResultPage:
        query = {"after": after, "limit": limit, "order": order}
        return ResultPage.model_validate(self._ask("GET", f"{_batch_path(batch_id)}/verdicts", params=query))

    def follow(self, batch_id: str) -> Iterator[Row]:
        """Each verdict and measurement as it comes, until the batch is no longer running."""
        cursor = 0
        while True:
            is_over = self.batch(batch_id).status != "running"
            page = self.results(batch_id, cursor)
            yield from page.rows()
            cursor = page.cursor
            if page.next is None:
                if is_over:
                    return
                time.sleep(_POLL_SECONDS)

    def resume(self, batch_id: str, *, retry_errors: bool = False, max_cost: float | None = None) -> Batch:
        how = Resumption(retry_errors=retry_errors, max_cost=max_cost)
        return Batch.model_validate(self._ask("POST", f"{_batch_path(batch_id)}/resume", how))

    def cancel(self, batch_id: str) -> Batch:
        return Batch.model_validate(self._ask("POST", f"{_batch_path(batch_id)}/cancel"))

    def _ask(self, method: str, path: str, body: object = None, file: Path | None = None, **options: Any) -> Any:
        def is_out_of_patience(state: RetryCallState) -> bool:
            patience = self._patience if self._has_answered else min(self._patience, _FIRST_CONTACT_SECONDS)
            return (state.seconds_since_start or 0) + state.upcoming_sleep > patience

        if body is not None:
            options |= {"content": to_json(body), "headers": {"Content-Type": "application/json"}}
        retrying = Retrying(retry=retry_if_exception_type(_TryAgain), wait=_wait, stop=is_out_of_patience, reraise=True)
        return retrying(self._ask_once, method, path, file, options)

    def _ask_once(self, method: str, path: str, file: Path | None, options: dict[str, Any]) -> Any:
        where = f"The service at {self._http.base_url.copy_with(userinfo=b'')}"
        try:
            with file.open("rb") if file else nullcontext() as content:
                sent: dict[str, Any] = {"content": content, **options}
                response = self._http.request(method, path, **sent)
        except httpx.TransportError as error:
            raise _TryAgain(f"{where} does not answer: {error}") from None
        self._has_answered = True
        if not response.is_success:
            raise _as_error(response, where)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise ServiceError(f"{where} is not drama-judge: it did not answer with JSON.") from None


def content_hash(path: Path) -> str:
    """A file that many items name, such as a character sheet, is read once."""
    if not path.is_file():
        raise BadInput(f"{path} is a folder, not a file." if path.is_dir() else f"{path} does not exist.")
    stat = path.stat()
    limits.refuse_over(limits.MEDIA_BYTES, stat.st_size, "bytes", path.name)
    return _hash(path.absolute(), (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


@lru_cache(maxsize=1024)
def _hash(path: Path, _version: tuple[int, ...]) -> str:
    return file_digest(path)


def _names(dimensions: Iterable[str]) -> list[str]:
    return [dimensions] if isinstance(dimensions, str) else list(dimensions)


def _batch_path(batch_id: str) -> str:
    return f"/v1/batches/{quote(batch_id, safe='')}"


def _wait(state: RetryCallState) -> float:
    return float(getattr(state.outcome and state.outcome.exception(), "retry_after", 0)) + _BACKOFF(state)


def _as_error(response: httpx.Response, where: str) -> JudgeError:
    status = response.status_code
    is_problem = response.content and "problem+json" in response.headers.get("content-type", "")
    detail = response.json()["detail"] if is_problem else f"{where} answered {status} {response.reason_phrase}."
    if status == 401:
        return BadInput(f"{where} needs a valid API key. Set JUDGE_API_KEY.")
    if status not in _PASSING:
        return (_ERRORS.get(status, BadInput) if response.is_client_error else ServiceError)(detail)
    again, seconds = _TryAgain(detail), response.headers.get("retry-after", "")
    again.retry_after = float(seconds) if seconds.isdecimal() else 0.0
    return again
