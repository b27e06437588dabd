from typing import Annotated

from fastapi import APIRouter, Header, Query

from judge.api.dependencies import Service, TheService
from judge.api.problems import too_many
from judge.records.batch import Batch, BatchPage, BatchRequest, BatchStatus, Order, ResultPage, Resumption

router = APIRouter(prefix="/v1/batches", tags=["batches"])

Cursor = Query(ge=0, lt=2**31)


@router.post("", status_code=202)
def create_batch(
    service: TheService, request: BatchRequest, idempotency_key: Annotated[str | None, Header()] = None
) -> Batch:
    """Upload the files first. Sent again, it gives the same batch."""
    waiting = service.batches.store.items_waiting()
    is_full = waiting and waiting + len(request.items) > service.settings.waiting_items
    if is_full and not service.batches.existing(request, idempotency_key):
        raise too_many(f"{waiting:,} items are already waiting.", 60)
    return _seen_here(service, service.batches.submit(request, idempotency_key), has_changed=True)


@router.get("")
def list_batches(
    service: TheService,
    status: BatchStatus | None = None,
    before: Annotated[int | None, Cursor] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> BatchPage:
    """Newest first."""
    return service.batches.store.page(status, before, limit)


@router.get("/{batch_id}")
def read_batch(service: TheService, batch_id: str) -> Batch:
    return _seen_here(service, service.batches.batch(batch_id))


@router.get("/{batch_id}/verdicts")
def list_results(
    service: TheService,
    batch_id: str,
    after: Annotated[int, Cursor] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 500,
    order: Order = "arrival",
) -> ResultPage:
    return service.batches.results(batch_id, after, limit, order)


@router.post("/{batch_id}/cancel")
def cancel_batch(service: TheService, batch_id: str) -> Batch:
    """No new verdict is started. What is judged is kept."""
    return _seen_here(service, service.batches.cancel(batch_id), has_changed=True)


@router.post("/{batch_id}/resume")
def resume_batch(service: TheService, batch_id: str, how: Resumption | None = None) -> Batch:
    """Goes on with a paused or cancelled batch. Without a body, its limit on cost stays."""
    how = how or Resumption(max_cost=service.batches.batch(batch_id).max_cost)
    return _seen_here(service, service.batches.resume(batch_id, **dict(how)), has_changed=True)


def _seen_here(service: Service, batch: Batch, has_changed: bool = False) -> Batch:
    if service.worker and has_changed:
        service.worker.nudge()
    if service.worker and batch.status == "running" and (trouble := service.worker.trouble):
        batch.note = str(trouble)  # A full disk cannot be written down in the database.
    return batch
