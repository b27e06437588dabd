"""Verdicts per CPU-second beside Inspect AI: the same two-round job, the same 200 ms server, 64 calls in flight.

python -m benchmarks.batch_peer PYTHON_WITH_INSPECT_AI [ITEMS]
"""

import json
import os
import sys
from pathlib import Path

from benchmarks.batch_rig import cpu_seconds, rig, write_items
from judge.batches.results import read_results
from tests.support.providers import KEY
from tests.support.servers import Running

FEW = 10  # A run this short is all start-up.


def text_of(message):
    content = message["content"]
    return content if isinstance(content, str) else "\n".join(part["text"] for part in content)


def compare(peer_python, items):
    """CPU seconds of each whole process."""
    with rig(0.2) as bench:
        bench.model.keep = True
        ours = cpu_seconds(bench.batch(write_items(bench.folder / "items", items), concurrency=64))
        assert [verdict.band for verdict in read_results(bench.out)] == [5] * items
        assert bench.model.calls == 2 * items
        with (jobs := bench.folder / "jobs.jsonl").open("w") as file:
            for seen in (seen for seen in bench.model.provider.seen if seen.turn):
                system, user, _call, result, decide = seen.body["messages"]
                parts = {"system": system, "user": user, "tool_result": result, "decide": decide}
                file.write(json.dumps({name: text_of(message) for name, message in parts.items()}) + "\n")
        bench.model.keep = False
        command = [
            peer_python,
            Path(__file__).with_name("peers") / "inspect_two_rounds.py",
            jobs,
            bench.folder / "logs",
        ]
        server = {"SCRIPTED_BASE_URL": bench.model.provider.url, "SCRIPTED_API_KEY": KEY}
        with Running(command, bench.folder / "peer.log", env=os.environ | server, cwd=bench.folder) as peer:
            theirs = cpu_seconds(peer)
        assert bench.model.calls == 4 * items
    return ours, theirs


def main(peer_python, items=2000):
    items = int(items)
    few, many = compare(peer_python, FEW), compare(peer_python, items)
    each = [(long - short) / (items - FEW) for short, long in zip(few, many, strict=True)]
    for name, seconds, marginal in zip(("drama-judge", "Inspect AI"), many, each, strict=True):
        print(f"{name}: {items} verdicts in {seconds:.1f} CPU-s; {marginal * 1000:.1f} ms for one more")
    print(f"Ratio: {many[1] / many[0]:.2f}x with start-up, {each[1] / each[0]:.2f}x without")


if __name__ == "__main__":
    main(*sys.argv[1:])
