import json

import pytest

from judge import BadInput, Judge
from judge.batches.results import read_measurements, read_results
from tests.batches.conftest import batch
from tests.support.batches import DIMENSIONS, PRICE, write_board, write_manifest
from tests.support.media import moving_clip
from tests.support.service import serving


def test_a_rerun_pays_only_for_what_changed(model, tmp_path):
    manifest, out = write_manifest(tmp_path / "items", 5), tmp_path / "results.jsonl"
    assert "5 of 5 items, 10 results, cost $0.1000" in batch(manifest).stdout
    first = read_results(out)
    assert [(v.item_id, v.dimension, v.band) for v in first] == [(f"i{n}", d, 5) for n in range(5) for d in DIMENSIONS]
    out.unlink()
    batch(manifest)
    assert read_results(out) == first
    write_board(tmp_path / "items/i3.csv", "A poor shot.")
    batch(manifest, "--fail-under", "3", status=1)
    changed = [new for old, new in zip(first, read_results(out), strict=True) if new != old]
    assert [(verdict.item_id, verdict.band) for verdict in changed] == [("i3", 2)] * 2
    assert model.paid().total() == 12
    batch(manifest, "--fresh")
    assert model.paid().total() == 22


def test_errors_get_their_own_rows_and_only_they_are_redone(model, tmp_path):
    manifest = write_manifest(tmp_path / "items", 4, i1="A flaky shot.")
    (tmp_path / "items/i2.csv").write_bytes(b"")
    assert "--retry-errors" in batch(manifest, status=3, out="results.xlsx").stdout
    rows = read_results(tmp_path / "results.xlsx")[::2]
    assert [(v.status, v.band) for v in rows] == [("scored", 5), ("error", None), ("error", None), ("scored", 5)]
    assert rows[2].reason == "i2.csv is empty."
    batch(manifest, status=3)
    assert model.paid().total() == 6
    shown = batch(manifest, "--retry-errors", "--json", status=3).stdout.splitlines()
    assert sorted(json.loads(line)["status"] for line in shown) == ["error"] * 2 + ["scored"] * 6
    assert model.paid().total() == 8
    assert len(Judge().store.page().verdicts) == 8


def test_the_batch_pauses_at_its_cost_limit_and_goes_on_with_a_higher_one(model, tmp_path):
    manifest = write_manifest(tmp_path / "items", 10)
    assert "limit of $0.075" in batch(manifest, "--max-cost", "0.075", status=3).stderr
    assert model.paid().total() == len(read_results(tmp_path / "results.jsonl")) == 7
    assert f"${20 * PRICE:.4f}" in batch(manifest, "--max-cost", "1").stdout
    assert set(model.paid().values()) == {1}


def test_a_folder_of_clips_is_measured_and_one_that_is_cut_short_stops_nothing(model, tmp_path):
    (folder := tmp_path / "clips").mkdir()
    whole = moving_clip(folder / "第一镜 (final).mp4", seconds=1).read_bytes()
    (folder / "cut.mp4").write_bytes(whole[: len(whole) // 2])
    (folder / "notes.txt").write_text("Not an item.")
    batch(folder, chosen=("--tool", "shots", "-d", "shot.motion_smoothness"), status=3, out="results.csv")
    measured, judged = read_measurements(tmp_path / "results.csv"), read_results(tmp_path / "results.csv")
    assert [(row.item_id, row.tool, row.status) for row in measured] == [
        ("cut", "shots", "error"),
        ("第一镜 (final)", "shots", "ok"),
    ]
    assert [verdict.status for verdict in judged] == ["error", "scored"]
    assert "cut.mp4 is cut short" in judged[0].reason


def test_an_episode_with_a_broken_shot_is_no_failure_on_a_shots_dimension(model, tmp_path):
    for name in ("a.mp4", "b.mp4"):
        (tmp_path / name).write_bytes(b"No video.")
    (manifest := tmp_path / "m.jsonl").write_text('{"artefact": ["a.mp4", "b.mp4"]}')
    batch(manifest, chosen=("-d", "shot.motion_smoothness", "-d", "episode.action_continuity"), status=3)
    statuses = {v.dimension.partition(".")[0]: v.status for v in read_results(tmp_path / "results.jsonl")}
    assert statuses == {"shot": "not_applicable", "episode": "error"}


def test_a_dry_run_judges_and_stores_nothing(model, tmp_path):
    manifest = write_manifest(tmp_path / "items", 3)
    (tmp_path / "items/i2.csv").write_bytes(b"")
    plan = json.loads(batch(manifest, "--dry-run", "--json").stdout)
    assert (plan["items"], plan["verdicts"], plan["unreadable"]) == (3, 4, {"i2": "i2.csv is empty."})
    assert not model.paid()
    assert not (tmp_path / "results.jsonl").exists()
    assert not (tmp_path / "home/files").exists()


def test_the_same_batch_on_a_server(model, tmp_path):
    manifest = write_manifest(tmp_path / "items", 3, i1="A poor shot.")
    with serving(Judge(api_keys="secret")) as http:
        with pytest.raises(BadInput, match="needs a valid API key"):
            batch(manifest, "--server", str(http.base_url))
        for _ in range(2):
            batch(manifest, "--server", str(http.base_url), "--api-keys", "secret")
    assert [verdict.band for verdict in read_results(tmp_path / "results.jsonl")] == [5, 5, 2, 2, 5, 5]
    assert model.paid().total() == 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("-d", "board.cleer"), "Nearest: board.clear"),
        (("--tool", "shotz"), "Nearest: shots"),
        (("--out", "items/manifest.jsonl"), "one of the inputs"),
        (("--out", "items/i0.csv"), "one of the inputs"),
        (("--out", "results.txt"), "must end in"),
        (("--server", "http://127.0.0.1:1", "--model", "x"), "the server's to choose"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_spent(model, tmp_path, arguments, cause):
    with pytest.raises(BadInput, match=cause):
        batch(write_manifest(tmp_path / "items", 1), *arguments)
    assert not model.paid()
