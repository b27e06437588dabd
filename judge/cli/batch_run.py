"""The steps of `judge batch`: read, hand in, follow."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from judge.batches.folder import folder_items
from judge.batches.following import Desk, Follower
from judge.batches.results import RESULTS_SUFFIXES
from judge.cli.batch_display import showing_progress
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

_POLL_SECONDS = 0.25


def check_out(out: Path, source: Path) -> None:
    if out.suffix.lower() not in RESULTS_SUFFIXES:
        raise BadInput(f"--out must end in {', '.join(RESULTS_SUFFIXES)}.")
    if out.is_dir():
        raise BadInput(f"{out} is a folder. --out names a file.")
    if out.exists() and source.exists() and out.samefile(source):
        raise BadInput("--out would overwrite the manifest.")


def read_items(source: Path, out: Path | None, stage: str | None, context: dict[str, Any]) -> list[Item]:
    """`stage` and `context` fill in what an item does not say itself."""
    items = folder_items(source, [out] if out else []) if source.is_dir() else read_manifest(source)
    if out and out.exists() and any(out.samefile(path) for item in items for path in item.files()):
        raise BadInput(f"--out would overwrite {out}, which an item names.")
    if not stage and not context:
        return items
    given = (item.model_dump(exclude_unset=True) for item in items)
    return [
        Item.parse({"stage": stage} | own | {"context": context | own.get("context", {})}, "options") for own in given
    ]


def hand_in(desk: Desk, items: list[Item]) -> list[StoredItem]:
    """Every file is read before any is sent, so that one that cannot be read is found first. Empties `items`."""
    hashes = {path: content_hash(path) for item in items for path in item.files()}
    for path, sha256 in hashes.items():
        desk.upload(path, sha256)
    return [pack(items.pop(), hashes.__getitem__) for _ in range(len(items))][::-1]


def run(desk: Desk, batch: Batch, follower: Follower, count: Callable[[Row], None]) -> Batch:
    """Until the batch stops, or Ctrl-C. Either way the file then has all that was judged."""
    is_here = batch.status == "running" and not isinstance(desk, Client)
    try:
        with _working_here(cast("Batches", desk), batch) if is_here else nullcontext() as worker:
            _follow(follower, worker)
    except KeyboardInterrupt:
        if is_here:
            follower.finish(count)
        raise
    batch = follower.update()
    follower.finish(count)
    return batch


@contextmanager
def _working_here(batches: "Batches", batch: Batch) -> Iterator["Worker"]:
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


def _follow(follower: Follower, worker: "Worker | None") -> None:
    with showing_progress() as show:
        while True:
            with suppress(Unreachable):  # The worker says so, and waits for the database to be back.
                show(batch := follower.update())
                if batch.status != "running":
                    return
            if worker and worker.failure:
                raise worker.failure
            time.sleep(_POLL_SECONDS)
