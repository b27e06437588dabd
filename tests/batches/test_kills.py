"""Real processes, killed while four verdicts are in flight. `benchmarks/batch_kills.py` does the same at full size."""

import resource
import shutil
import signal
from collections import Counter
from functools import partial

import pytest

from judge.batches.results import read_results
from judge.settings import Settings
from judge.store.store import Store
from tests.support.batches import DIMENSIONS, write_manifest
from tests.support.servers import Postgres, postgres_programs, s3_server, wait_for

ITEMS, IN_FLIGHT = 20, 4


def held_at(commands, verdicts):
    wait_for(lambda: commands.model.paid().total() >= verdicts, f"{verdicts} calls")


def assert_one_verdict_each(commands, paid_again, **settings):
    wanted = Counter((f"i{number}", dimension) for number in range(ITEMS) for dimension in DIMENSIONS)
    stored = Store(Settings(home=commands.home, **settings)).page(limit=500).verdicts
    for verdicts in (read_results(commands.out), stored):
        assert Counter((verdict.item_id, verdict.dimension) for verdict in verdicts) == wanted
        assert {verdict.band for verdict in verdicts} == {5}
    assert commands.model.paid().total() == wanted.total() + paid_again


def test_a_killed_or_interrupted_command_resumes(commands, tmp_path):
    manifest = write_manifest(tmp_path / "items", ITEMS)
    commands.model.hold_after(10)
    killed = commands.batch(manifest)
    held_at(commands, 10 + IN_FLIGHT)
    wait_for(lambda: commands.out.exists() and commands.out.read_text().count("\n") >= 4, "results as they come")
    killed.kill()

    commands.model.hold_after(24)
    interrupted = commands.batch(manifest)
    held_at(commands, 24 + IN_FLIGHT)
    interrupted.process.send_signal(signal.SIGINT)
    interrupted.until_it_says("Finishing the verdicts under way")
    commands.model.release()
    assert interrupted.exit_status() == 130
    assert len(read_results(commands.out)) == commands.model.paid().total() - IN_FLIGHT

    assert commands.batch(manifest).exit_status() == 0
    assert_one_verdict_each(commands, paid_again=IN_FLIGHT)


def test_the_client_and_then_the_server_are_killed(commands, tmp_path):
    manifest = write_manifest(tmp_path / "items", ITEMS)
    commands.model.hold_after(10)
    server = commands.serve()
    client = commands.batch(manifest, "--server", commands.url)
    held_at(commands, 10 + IN_FLIGHT)
    client.kill()
    client = commands.batch(manifest, "--server", commands.url).until_it_says("Resuming")
    server.kill()
    commands.model.release()
    commands.serve(port=commands.port)
    assert client.exit_status() == 0
    assert_one_verdict_each(commands, paid_again=IN_FLIGHT)


def test_an_item_that_kills_its_workers_ends_as_an_error_and_alone(commands, tmp_path):
    manifest = write_manifest(tmp_path / "items", 4, i1="A deadly shot.")
    assert [commands.batch(manifest).exit_status() for _ in range(5)] == [-signal.SIGKILL] * 4 + [3]
    verdicts = read_results(commands.out)
    assert [verdict.status for verdict in verdicts[::2]] == ["scored", "error", "scored", "scored"]
    assert "killed its worker 4 times" in verdicts[2].reason


def test_a_full_disk_is_named_and_the_batch_resumes(commands, tmp_path):
    manifest = write_manifest(tmp_path / "items", ITEMS)
    no_file_past_2_mb = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))
    full = commands.batch(manifest, preexec_fn=no_file_past_2_mb)
    assert full.exit_status() == 2
    assert "The disk is full" in full.output
    assert 0 < commands.model.paid().total() < 2 * ITEMS
    assert commands.batch(manifest).exit_status() == 0
    paid_again = commands.model.paid().total() - 2 * ITEMS
    assert paid_again <= IN_FLIGHT
    assert_one_verdict_each(commands, paid_again)


@pytest.mark.skipif(not postgres_programs(), reason="PostgreSQL is not installed (Debian's package is postgresql)")
@pytest.mark.skipif(
    not shutil.which("weed"), reason="SeaweedFS is not on the PATH (conda-forge's package is seaweedfs)"
)
def test_workers_that_share_only_the_database_and_the_bucket(commands, tmp_path):
    manifest = write_manifest(tmp_path / "items", ITEMS)
    with Postgres() as postgres, s3_server(tmp_path / "s3") as bucket:
        commands.environment |= bucket | {"JUDGE_DATABASE_URL": postgres.url}
        commands.model.hold_after(6)
        commands.serve("--no-worker")
        doomed = commands.start("worker", home="first")
        client = commands.batch(manifest, "--server", commands.url)
        held_at(commands, 6 + IN_FLIGHT)
        survivor = commands.start("worker", home="second")
        held_at(commands, 6 + 2 * IN_FLIGHT)
        doomed.kill()
        postgres.crash()
        commands.model.release()  # The survivor's verdicts now have nowhere to go.
        survivor.until_it_says("The database does not answer")
        postgres.start()
        assert client.exit_status() == 0
        assert "Taking over" in survivor.output
        assert_one_verdict_each(commands, paid_again=IN_FLIGHT, database_url=postgres.url)
        survivor.process.terminate()
        assert survivor.exit_status() == 0
