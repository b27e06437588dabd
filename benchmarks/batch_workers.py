"""One worker against three, each with its own home folder, sharing PostgreSQL and an S3 bucket.

python -m benchmarks.batch_workers
"""

from benchmarks.batch_rig import rig, write_items
from judge.batches.results import read_results
from tests.support.servers import Postgres, s3_server

# Slow enough that the model, not this machine's cores, is the limit.
ITEMS, SECONDS_A_CALL, IN_FLIGHT = 120, 2.0, 4


def run(workers):
    with rig(SECONDS_A_CALL) as bench, Postgres() as postgres, s3_server(bench.folder / "s3") as bucket:
        bench.environment |= bucket | {"JUDGE_DATABASE_URL": postgres.url, "JUDGE_CONCURRENCY": str(IN_FLIGHT)}
        bench.serve("--no-worker")
        for started in [bench.start("worker", home=f"worker{number}") for number in range(workers)]:
            started.until_it_says("Waiting for batches")
        assert bench.batch(write_items(bench.folder / "items", ITEMS), "--server", bench.url).exit_status() == 0
        seconds = bench.model.last_at + SECONDS_A_CALL - bench.model.first_at
        print(
            f"{workers} worker(s): {seconds:.1f} s from first call to last reply, {bench.model.calls} calls", flush=True
        )
        return seconds, [v.model_dump(exclude={"id", "usage", "created_at"}) for v in read_results(bench.out)]


if __name__ == "__main__":
    (alone, same), (together, verdicts) = run(1), run(3)
    print(f"{alone / together:.2f}x the rate; the {len(verdicts)} verdicts are the same: {verdicts == same}")
