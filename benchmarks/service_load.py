"""The service's lists at 1,000 and 100,000 verdicts, and twenty clients at once.

python -m benchmarks.service_load [SECONDS]
"""

import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product

import httpx

from benchmarks.batch_rig import DIMENSION, resident_megabytes, rig, write_items
from judge import Judge
from tests.support.filling import fill_with_verdicts
from tests.support.models import RulesOnly
from tests.support.service import serving

CLIENTS = 20
FILTERS = {"item_id": "i1", "dimension": "shot.d0", "model": "m1", "status": "error", "band": 3}


def lists():
    """CPU time of server and client together, the least of five tries, for each of the 32 sets of filters."""
    queries = [
        dict(pair for pair, on in zip(FILTERS.items(), chosen, strict=True) if on)
        for chosen in product((0, 1), repeat=5)
    ]
    with tempfile.TemporaryDirectory() as home:
        judge, stored = Judge(model=RulesOnly(), home=home), 0
        with serving(judge, worker=False, requests_per_second=10_000) as http:

            def milliseconds(query):
                started = time.process_time()
                http.get("/v1/verdicts", params=query).raise_for_status()
                return 1000 * (time.process_time() - started)

            for total in (1000, 100_000):
                fill_with_verdicts(judge.store, total - stored, stored)
                stored, times = total, [min(milliseconds(query) for _ in range(5)) for query in queries]
                print(
                    f"{total:,} verdicts: mean {sum(times) / len(times):.1f} ms, slowest {max(times):.1f} ms",
                    flush=True,
                )


def many_clients(seconds):
    with rig(2.0) as bench, ThreadPoolExecutor(CLIENTS) as pool:
        board = write_items(bench.folder / "items", 1).with_name("0.csv").read_text()
        server, numbers = bench.serve(), count()
        http, end = httpx.Client(base_url=bench.url, timeout=600), time.monotonic() + seconds

        def client():
            statuses = Counter()
            while time.monotonic() < end:
                text = board.replace("door 0", f"door {next(numbers)}")
                answer = http.post(
                    "/v1/verdicts", files={"artefact": ("board.csv", text)}, data={"dimension": DIMENSION}
                )
                is_kept = answer.is_success and http.get(f"/v1/verdicts/{answer.json()['id']}").json()["band"] == 5
                statuses["kept" if is_kept else answer.status_code] += 1
            return statuses

        clients, waits, memory = [pool.submit(client) for _ in range(CLIENTS)], [], []
        while time.monotonic() < end:
            waits.append(http.get("/healthz").raise_for_status().elapsed.total_seconds())
            memory.append(resident_megabytes(server))
            time.sleep(0.5)
        print(f"{CLIENTS} clients for {seconds} s: {dict(sum((one.result() for one in clients), Counter()))}")
        print(
            f"/healthz, {len(waits)} times: median {sorted(waits)[len(waits) // 2]:.3f} s, slowest {max(waits):.2f} s"
        )
        print("Memory at each fifth:", *(f"{memory[len(memory) * fifth // 5 - 1]:.0f} MB" for fifth in range(1, 6)))


if __name__ == "__main__":
    lists()
    many_clients(int(sys.argv[1]) if sys.argv[1:] else 600)
