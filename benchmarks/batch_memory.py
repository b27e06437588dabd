"""The resident memory of `judge batch` through 10,000 items: python -m benchmarks.batch_memory [ITEMS]"""

import sys

from benchmarks.batch_rig import cpu_seconds, resident_megabytes, rig, write_items
from tests.support.servers import wait_for


def main(items=10_000):
    items = int(items)
    with rig(0.05) as bench:
        running = bench.batch(write_items(bench.folder / "items", items))
        for share in (0.05, 0.1, 0.25, 0.5, 0.75, 0.99):
            wait_for(lambda share=share: bench.model.calls >= 2 * share * items, "progress", 3600)
            print(f"{share * items:,.0f} items: {resident_megabytes(running):.0f} MB", flush=True)
        seconds = cpu_seconds(running)
        database = sum(path.stat().st_size for path in (bench.folder / "home").glob("judge.db*"))
        print(f"{len(bench.out.read_text().splitlines()):,} verdicts, {seconds:.0f} CPU-s")
        print(f"The database takes {database / items / 1000:.1f} kB for each")


if __name__ == "__main__":
    main(*sys.argv[1:])
