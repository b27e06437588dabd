"""What a batch keeps when the judge changes under it, and how its tickets move."""

import shutil

import pytest

from judge import Judge
from judge.batches import service
from judge.batches.results import read_results
from judge.batches.service import Batches
from judge.items.manifest import read_manifest
from judge.items.packing import pack
from judge.loop import engine
from judge.records.batch import BatchRequest
from judge.store.jobs import JobStore
from tests.batches.conftest import batch
from tests.support.batches import PRICE, RUBRICS, write_manifest


@pytest.fixture
def upgrade(monkeypatch):
    def to(version):
        for module in (engine, service):
            monkeypatch.setattr(module, "__version__", version)
            monkeypatch.setattr(module, "code_version", lambda _name: version)

    return to


def test_upgrades_in_the_middle_of_a_batch_pay_for_nothing_twice(model, tmp_path, upgrade):
    manifest = write_manifest(tmp_path / "items", 6)
    batch(manifest, "--max-cost", "0.035", status=3)
    upgrade("0.2.0")
    batch(manifest, "--max-cost", "0.075", status=3)
    upgrade("0.3.0")
    done = batch(manifest)
    assert list(model.paid().values()) == [1] * 12 and f"${12 * PRICE:.4f}" in done.stdout
    assert "--fresh" in done.stderr
    assert {verdict.judge.version for verdict in read_results(tmp_path / "results.jsonl")} >= {"0.2.0", "0.3.0"}
    upgrade("0.4.0")
    batch(manifest, "--fresh")
    assert list(model.paid().values()) == [2] * 12


def test_after_an_upgrade_errors_and_changed_rubrics_are_judged_anew(model, tmp_path, upgrade, monkeypatch):
    rubrics = shutil.copytree(RUBRICS, tmp_path / "rubrics")
    monkeypatch.setenv("JUDGE_RUBRICS", str(rubrics))
    manifest = write_manifest(tmp_path / "items", 2, i1="A flaky shot.")
    batch(manifest, status=3)
    upgrade("0.2.0")
    (rubrics / "clear.yaml").write_text((rubrics / "clear.yaml").read_text().replace("?", ", truly?"))
    batch(manifest)
    assert sorted(model.paid().values()) == [1, 2, 2, 2]
    assert model.paid()["Lin opens door i0. board.brief"] == 1


def test_a_ticket_passes_on_until_its_worker_is_given_up(model, tmp_path):
    batches, tickets = Batches(Judge()), []
    items = read_manifest(write_manifest(tmp_path / "items", 3))
    stored = [pack(item, lambda path: batches.judge.files.add_bytes(path.read_bytes())) for item in items]
    batch_id, jobs = batches.submit(BatchRequest(items=stored)).id, JobStore(batches.judge.store.database)
    assert [jobs.hand_out(batch_id, 1, lambda _, ticket: tickets.append(ticket)) for _ in range(2)] == [1, 0]
    jobs.finish(jobs.take(tickets[0]), [], is_whole=True, passes_on=True)
    asleep = jobs.take(tickets[0])
    jobs.release(tickets, "sleeper", has_crashed=True)
    jobs.finish(asleep, [], is_whole=True, passes_on=True)
    assert (asleep.position, jobs.take(tickets[0]), batches.batch(batch_id).done) == (1, None, 1)
    jobs.hand_out(batch_id, 1, lambda _, ticket: tickets.append(ticket))
    assert (jobs.take(tickets[1]).position, jobs.take(tickets[1]).crashes) == (1, 1)
