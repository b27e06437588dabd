"""The steps of `judge batch`: read, hand in, follow."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judge.batches.following import Desk, Follower
from judge.batches.takes import plan_folder
from judge.cli.batch_display import LINE_SECONDS, showing_progress
from judge.cli.destination import check_output
from judge.cli.output import complain
from judge.client import Client, content_hash
from judge.errors import BadInput
from judge.items.item import Item
from judge.items.manifest import read_manifest
from judge.items.packing import pack
from judge.records.batch import Batch
from judge.records.measurement import Row
from judge.records.stored_item import StoredItem
from judge.store.failures import StoreFailure, Unreachable

if TYPE_CHECKING:
    from judge.batches.service import Batches
    from judge.batches.worker import Worker


_POLL_SECONDS = 1.0
_QUICK_POLLS = (0.2,) * 15  # So that a short batch is not kept waiting.
_FILES_AT_ONCE = 4  # Hides the round trips to a server or bucket.
_FILES_A_STEP = 32


def read_items(
    source: Path, out: Path | None, stage: str | None, context: dict[str, Any], pattern: str | None = None
) -> list[Item]:
    """`stage` and `context` fill in what an item does not say itself."""
    if source.is_dir():
        shared = Item.parse({"artefact": source, "context": context}, "options").context
        plan = plan_folder(source, pattern, shared, [out] if out else [])
        items = plan.items
        for notice in plan.notices:
            complain(notice)
    elif pattern is not None and source.exists():
        raise BadInput(f"--pattern reads the names in a folder, and {source} is a file.")
    else:
        items = read_manifest(source)
    check_output(out, inputs=(path for item in items for path in item.files()))
    if not stage and not context:
        return items
    given = (item.model_dump(exclude_unset=True) for item in items)
    return [
        Item.parse({"stage": stage} | own | {"context": context | own.get("context", {})}, "options") for own in given
    ]


def hand_in(desk: Desk, items: list[Item]) -> list[StoredItem]:
    """Every file is read before any is sent, so that one that cannot be read is found first. Empties `items`."""
    paths = list(dict.fromkeys(path for item in items for path in item.files()))
    hashes = dict(zip(paths, _for_each(content_hash, paths, "Read"), strict=True))
    distinct = list({sha256: path for path, sha256 in hashes.items()}.values())
    _for_each(lambda path: desk.upload(path, hashes[path]), distinct, "Stored")
    return [pack(items.pop(), hashes.__getitem__) for _ in range(len(items))][::-1]


def _for_each[T](do: Callable[[Path], T], paths: list[Path], verb: str) -> list[T]:
    results: list[T] = []
    said_at = time.monotonic()
    with ThreadPoolExecutor(_FILES_AT_ONCE) as pool:
        for first in range(0, len(paths), _FILES_A_STEP):
            results += pool.map(do, paths[first : first + _FILES_A_STEP])
            if time.monotonic() - said_at > LINE_SECONDS:
                said_at = time.monotonic()
                complain(f"{verb} {len(results):,} of {len(paths):,} files")
    return results


def run(desk: Client | Batches, batch: Batch, follower: Follower, count: Callable[[Row], None]) -> Batch:
    """Until the batch stops, or Ctrl-C. Either way the file then has all that was judged."""
    here = desk if batch.status == "running" and not isinstance(desk, Client) else None
    try:
        with _working_here(here, batch) if here else nullcontext() as worker:
            _follow(follower, worker)
    except KeyboardInterrupt:
        if here:
            follower.finish(count)
        raise
    batch = follower.update()
    follower.finish(count)
    return batch


@contextmanager
def _working_here(batches: Batches, batch: Batch) -> Iterator[Worker]:
    """When the command ends, for whatever reason, nothing more is spent on the batch."""
    from judge.batches.worker import GRACE_SECONDS, Worker

    worker = Worker(batches, only=batch)
    worker.start()
    try:
        yield worker
    except KeyboardInterrupt:
        complain(f"Finishing the verdicts under way, for up to {GRACE_SECONDS:g} s. Ctrl-C again skips that.")
        raise
    finally:
        with suppress(StoreFailure):
            batches.store.stop(batch.id, "paused", "Its command was stopped. Run that again to resume.")
        worker.stop()


def _follow(follower: Follower, worker: Worker | None) -> None:
    with showing_progress() as show:
        for pause in chain(_QUICK_POLLS, repeat(_POLL_SECONDS)):
            with suppress(Unreachable):  # The worker says so, and waits for the database to be back.
                show(batch := follower.update())
                if batch.status != "running":
                    return
            if worker and worker.failure:
                raise worker.failure
            time.sleep(pause)
