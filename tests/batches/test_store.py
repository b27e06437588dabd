import os
import time
from itertools import product

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from judge import BadInput, Judge
from judge.evidence.cache import Cache
from judge.models.interface import Call
from judge.records.result import Result
from judge.settings import Settings
from judge.store import tables
from judge.store.files import Files
from judge.store.store import Store, VerdictFilter
from tests.support.cli import json_lines, run_judge
from tests.support.filling import fill_with_verdicts
from tests.support.models import RulesOnly


def test_the_migrations_make_the_tables(tmp_path):
    with Store(Settings(home=tmp_path)).engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), tables.metadata)
    assert [change for change in differences if change[0] not in ("remove_table", "remove_index")] == []


def test_no_set_of_filters_makes_a_list_scan(tmp_path):
    """Counts SQLite's steps. Each value is common, but they never come together."""
    store, steps = Store(Settings(home=tmp_path)), []
    fill_with_verdicts(store, 6000)
    event.listen(store.engine, "checkout", lambda raw, *_: raw.set_progress_handler(lambda: steps.append(1), 100))
    choices = {"item_id": "i1", "dimension": "shot.d0", "model": "m1", "status": "error", "band": 3}
    for chosen in product((False, True), repeat=len(choices)):
        wanted = {name: value for (name, value), is_on in zip(choices.items(), chosen, strict=True) if is_on}
        steps.clear()
        page = store.page(VerdictFilter(**wanted), limit=10)
        assert len(steps) <= 5, wanted
        with store.engine.connect() as connection:
            where = " AND ".join(["1", *(f"{name} = :{name}" for name in wanted)])
            ids = connection.scalars(text(f"SELECT id FROM verdicts WHERE {where} ORDER BY number DESC"), wanted).all()
        assert [verdict.id for verdict in page.verdicts] == ids[:10]


def test_a_shared_folder_serves_as_a_bucket_and_its_copies_can_be_pruned(tmp_path):
    here, there = (Files(tmp_path / name / "files", (tmp_path / "shared").as_uri()) for name in ("here", "there"))
    sha256 = here.add_bytes(b"picture")
    assert there.named(sha256, "../../up.png").read_bytes() == b"picture"
    assert there.named(sha256, "../../up.png").is_relative_to(there.folder)
    assert Cache(tmp_path / "there/cache").prune(0, spare_seconds=0).freed_bytes == 7
    assert there.named(sha256, "up.png").read_bytes() == b"picture"
    with pytest.raises(BadInput, match="not a SHA-256"):
        here.path("../judge.db")


def test_the_cache_keeps_under_its_cap_by_dropping_what_was_used_longest_ago(tmp_path):
    result, keys = Result(summary="x" * 10_000), [f"{number:064d}" for number in range(11)]
    for age, key in zip(range(10, 0, -1), keys, strict=False):
        Cache(tmp_path).result(key, lambda: result)
        os.utime(Cache(tmp_path).place(key), (0, time.time() - age * 3600))
    cache = Cache(tmp_path, most_gigabytes=60_000 / 10**9)
    assert cache.kept(keys[0])
    cache.result(keys[10], lambda: result)
    assert [number for number, key in enumerate(keys) if cache.place(key).exists()] == [0, 8, 9, 10]


def test_pruning_drops_nothing_that_a_trace_refers_to(tmp_path, clip):
    class Looking(RulesOnly):
        def opening(self, case, dimension):
            return [Call("frame", {"at": 0.5})]

    judge = Judge(model=Looking(), home=tmp_path)
    verdict = judge.score(clip, "shot.motion_smoothness")
    trace = judge.trace(verdict.id)
    assert json_lines(run_judge("prune", "--home", tmp_path, "--json"))[0]["freed_bytes"] == 0
    (pruned,) = json_lines(run_judge("prune", "--home", tmp_path, "--all", "--json"))
    assert (pruned["entries"] > 0, pruned["kept_bytes"]) == (True, 0)
    assert judge.trace(verdict.id) == trace
    assert trace.pictures()
    assert all(
        judge.files.has(sha256) for sha256 in (*trace.pictures(), *judge.store.item(verdict.item).files.values())
    )
    assert judge.score(clip, "shot.motion_smoothness", fresh=True).band == verdict.band


def test_a_misplaced_field_is_named(tmp_path, clip, caplog):
    Judge(home=tmp_path, model=RulesOnly()).score({"artefact": clip, "prompt": "Lin waits."}, "shot.av_sync")
    assert "are ignored: prompt" in caplog.text
