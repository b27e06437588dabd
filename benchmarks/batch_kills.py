"""Kills each part in the middle of a 300-item batch, and counts the verdicts and what was paid for again.

python -m benchmarks.batch_kills [EMPTY_FOLDER_ON_A_DISK_OF_ABOUT_64_MB]
"""

import shutil
import sys
from collections import Counter
from pathlib import Path

from benchmarks.batch_rig import rig, write_items
from judge.batches.results import read_results
from judge.settings import Settings
from judge.store.store import Store
from tests.support.servers import Postgres, s3_server

ITEMS, IN_FLIGHT, SECONDS_A_CALL = 300, 16, 4.0


def kills(bench, manifest):
    """The service and one more worker judge side by side, on PostgreSQL and S3."""
    postgres = bench.stack.enter_context(Postgres())
    bucket = bench.stack.enter_context(s3_server(bench.folder / "s3"))
    bench.environment |= bucket | {"JUDGE_DATABASE_URL": postgres.url}
    worker, server = bench.start("worker", home="other"), bench.serve()
    client = bench.batch(manifest, "--server", bench.url)

    bench.until_begun(40)
    client.kill()
    yield "kill -9 of the client"
    client = bench.batch(manifest, "--server", bench.url)

    bench.until_begun(100)
    postgres.crash()
    yield "a crash and restart of PostgreSQL"
    worker.until_it_says("The database does not answer")
    postgres.start()

    bench.until_begun(170)
    server.kill()
    yield "kill -9 of the server"
    bench.serve(port=bench.port)

    bench.until_begun(250)
    worker.kill()
    yield "kill -9 of a worker"
    assert client.exit_status() == 0, client.output


def full_disk(bench, manifest):
    disk = Path(sys.argv[1])
    (bench.folder / "home").symlink_to(disk)
    first = bench.batch(manifest)
    bench.until_begun(100)
    with (disk / "ballast").open("wb", buffering=0) as ballast:
        ballast.write(bytes(shutil.disk_usage(disk).free))
    assert first.exit_status() == 2
    print(first.output.splitlines()[-1])
    yield "a full disk"
    (disk / "ballast").unlink()
    assert bench.batch(manifest).exit_status() == 0


def main():
    for trial in (kills, *[full_disk] * len(sys.argv[1:2])):
        with rig(SECONDS_A_CALL) as bench:
            manifest = write_items(bench.folder / "items", ITEMS)
            begun_by = {event: set(bench.model.begun.copy()) for event in trial(bench, manifest)}
            database_url = bench.environment.get("JUDGE_DATABASE_URL")
            stored = Store(Settings(home=bench.folder / "home", database_url=database_url)).page(limit=2 * ITEMS)
            for verdicts in (read_results(bench.out), stored.verdicts):
                assert Counter((v.item_id, v.band) for v in verdicts) == Counter((str(n), 5) for n in range(ITEMS))
            print(f"One verdict for each of {ITEMS} items, with {IN_FLIGHT} in flight on each worker.")
            again = {item for item, times in bench.model.begun.items() if times > 1}
            for event, begun in begun_by.items():
                print(f"After {event}: {len(again & begun)} paid for again")
                again -= begun
            print(f"In all: {bench.model.begun.total() - ITEMS}", flush=True)


if __name__ == "__main__":
    main()
