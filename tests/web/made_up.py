"""Verdicts on real files, recorded without judging them."""

from judge import Item
from judge.hashing import digest, file_digest
from judge.items.packing import pack
from judge.records.trace import Trace
from tests.support import results


def record(judge, fields, score=3, dimension=results.DIMENSION, steps=(), **more):
    item = Item.parse(fields)
    for path in item.files():
        judge.files.add_file(path, file_digest(path))
    stored = pack(item, file_digest)
    more = {"item": digest(stored), "labels": item.labels, "upstream": item.upstream} | more
    verdict = results.verdict(item.name, score, dimension, **more)
    trace = Trace(verdict_id=verdict.id)
    for step in steps:
        trace.add(step)
    return judge.store.record(verdict, trace, stored)
