"""The list of batches, and one of them."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import Field

from judge.analysis.grouping import grouped
from judge.api.dependencies import TheService
from judge.api.routes.batches import read_batch, resume_batch
from judge.records.batch import BatchStatus, Resumption
from judge.web.answering import Filled, go_to, page

router = APIRouter(prefix="/batches")


class Listing(Filled):
    status: BatchStatus | None = None
    before: int | None = Field(None, ge=0, lt=2**31)


class Resuming(Filled):
    retry_errors: bool = False
    max_cost: float | None = Field(None, ge=0, allow_inf_nan=False)


@router.get("")
def list_batches(request: Request, service: TheService, query: Annotated[Listing, Query()]) -> Response:
    return page(request, "batches", query=query, found=service.batches.store.page(query.status, query.before))


@router.get("/{batch_id}")
def show_batch(
    request: Request, service: TheService, batch_id: str, after: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> Response:
    batch, found = read_batch(service, batch_id), service.batches.results(batch_id, after, 500, "manifest")
    verdicts = grouped(found.verdicts, lambda verdict: verdict.item_id)
    measured = grouped(found.measurements, lambda measurement: measurement.item_id)
    return page(request, "batch", batch=batch, verdicts=verdicts, measured=measured, after=after, next=found.next)


@router.post("/{batch_id}/cancel")
def cancel(service: TheService, batch_id: str) -> Response:
    return go_to(f"/batches/{service.batches.cancel(batch_id).id}")


@router.post("/{batch_id}/resume")
def resume(service: TheService, batch_id: str, form: Annotated[Resuming, Form()]) -> Response:
    """An empty limit on cost keeps the one that the batch has."""
    limit = service.batches.batch(batch_id).max_cost if form.max_cost is None else form.max_cost
    batch = resume_batch(service, batch_id, Resumption(retry_errors=form.retry_errors, max_cost=limit))
    return go_to(f"/batches/{batch.id}")
