import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge import BadInput
from judge.batches.folder import folder_items
from judge.batches.sheets import write_sheet
from judge.items.manifest import read_manifest

FULL = {
    "id": "007",
    "artefact": ["a/镜 1.mp4", "b/镜 1.mp4"],
    "context": {
        "prompt": "Lin waits; then, she orders.",
        "duration": 2.5,
        "dialogue": [{"speaker": "林", "line": "老板，一碗阳春面。"}, {"speaker": "Chen", "line": "Yes; at once."}],
        "on_screen_text": ["[music]"],
        "characters": [{"name": "林", "images": ["lin.png"]}],
        "props": ["umbrella", "bowl"],
    },
    "labels": {"model": "gen", "shot": "03"},
}
COLUMNS = ["ID", "Artifact", "Prompt", "Duration", "context.dialogue", "On-screen text", "characters", "props"]
CELLS = ["007", "a\\镜 1.mp4; b/镜 1.mp4", "Lin waits; then, she orders.", "2,5 s"]
CELLS += ["林：老板，一碗阳春面。\nChen: Yes; at once.", "[music]", "[{name: 林, images: [lin.png]}]", "umbrella, bowl"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manifests")
    for name in ("a/镜 1.mp4", "b/镜 1.mp4", "lin.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(b"x")
    return folder


def read(folder, text, name="manifest.jsonl"):
    (folder / name).write_text(text if isinstance(text, str) else "\n".join(map(json.dumps, text)), encoding="utf-8")
    return read_manifest(folder / name)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_sheet_gives_the_same_item_as_json(folder, suffix):
    write_sheet(path := folder / f"sheet{suffix}", [*COLUMNS, "Model", "labels.shot"], [[*CELLS, "gen", "03"]])
    (item,) = read_manifest(path)
    assert item.model_dump() == read(folder, [FULL])[0].model_dump()
    assert item.artefact == [folder / "a/镜 1.mp4", folder / "b/镜 1.mp4"]
    assert item.context.characters[0].images == [folder / "lin.png"]


def test_every_bad_row_is_named(folder):
    rows = [FULL, {"artefact": "gone.mp4", "script": "lost.md"}, {"artefact": "a"}, FULL, {"stage": "shot"}, [1]]
    with pytest.raises(BadInput) as refusal:
        read(folder, "\n".join([*map(json.dumps, rows), "", '{"id": "cut']))
    heading, *faults = str(refusal.value).splitlines()
    assert "6 bad rows" in heading
    wanted = {2: "lost.md does not exist", 3: "is a folder", 4: "also on line 1", 5: "`artefact`", 6: "not an item"}
    for fault, (line, cause) in zip(faults, (wanted | {8: "not JSON"}).items(), strict=True):
        assert fault.startswith(f"  line {line}: ")
        assert cause in fault
    assert "gone.mp4 does not exist" in faults[0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("m.jsonl", "", "is empty"),
        ("m.jsonl", "\n\n", "lists no item"),
        ("m.csv", "artefact,prompt\n", "lists no item"),
        ("m.csv", "id,prompt\n1,x\n", "no `artefact` column"),
        ("m.csv", "video,image\nlin.png,lin.png\n", "Which of video and image"),
        ("m.csv", "artefact,prompt,context.prompt\nlin.png,x,y\n", "Keep one"),
        ("m.txt", "lin.png", "is no manifest"),
    ],
)
def test_a_manifest_that_cannot_be_used_is_refused(folder, name, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(folder, text, name)


def test_items_without_ids_get_ids_of_their_own(folder):
    rows = [{"artefact": name} for name in ("lin.png", "a/镜 1.mp4", "b/镜 1.mp4", "b/镜 1.mp4")] + [
        {"failed": "refused"}
    ]
    assert [item.id for item in read(folder, rows)] == ["lin", "a/镜 1", "b/镜 1", "b/镜 1#2", "failed"]


def test_an_unknown_column_becomes_a_label_and_is_named(folder, caplog):
    (item,) = read(folder, "video,promt,shot\nlin.png,Lin waits.,3\n", "m.csv")
    assert (item.labels, item.context.prompt, item.context.shot) == ({"promt": "Lin waits.", "shot": "3"}, None, None)
    assert "kept as labels: promt" in caplog.text


@settings(derandomize=True, max_examples=150, deadline=None)
@given(column=st.sampled_from([*COLUMNS, "labels", "context", "keyframes"]), cell=st.text('[]{}:,;|"\\=~/ a1\n\0林'))
def test_any_cell_gives_an_item_or_a_message(folder, column, cell):
    row = {"Artifact": "lin.png", column: cell}
    write_sheet(folder / "any.csv", list(row), [list(row.values())])
    try:
        (item,) = read_manifest(folder / "any.csv")
    except BadInput as error:
        assert "any.csv" in str(error)
    else:
        assert all(path.is_file() for path in item.files())


def test_each_file_in_a_folder_is_an_item(tmp_path):
    for name in ("b.MP4", "a.png", "a.mp4", "ep1/a.mov", ".hidden/c.mp4", "._b.mp4", "script.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [item.id for item in folder_items(tmp_path)] == ["a.mp4", "a.png", "b", "ep1/a"]


def test_numbers_are_read_as_spreadsheets_and_input_methods_spell_them(folder):
    (item,) = read(folder, "artefact,take,duration\nlin.png,1.0,２．５\n", "m.csv")
    assert (item.labels, item.context.duration) == ({"take": "1"}, 2.5)


def test_a_data_frames_gaps_and_whole_numbers_in_json_lines(tmp_path):
    (tmp_path / "a.mp4").touch()
    row = '{"id": 7.0, "artefact": "a.mp4", "prompt": NaN, "duration": NaN, "shot": 1.0, "take": NaN, "model": 2.5}'
    (manifest := tmp_path / "m.jsonl").write_text(row)
    (item,) = read_manifest(manifest)
    assert (item.id, item.labels) == ("7", {"shot": "1", "model": "2.5"})
    assert (item.context.prompt, item.context.duration) == (None, None)
    manifest.write_text(f"{row}\n# A note\n")
    with pytest.raises(BadInput, match=r"line 2: it is not JSON \(Expecting value, at column 1\)"):
        read_manifest(manifest)
