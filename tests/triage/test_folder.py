import random
from pathlib import PurePosixPath

import pytest

from judge.batches.naming import EXAMPLE, naming_from, usual_naming
from judge.batches.plan_file import write_plan
from judge.batches.takes import plan_folder
from judge.errors import BadInput
from judge.items.item import Context
from judge.items.manifest import read_manifest
from judge.items.understand import understand

BOARD = "shot,prompt,dialogue\n1,A door opens.,Lin: Hello.\n2,She sits.,Lin: Tea.\n10,She leaves.,Lin: Bye.\n"
EPISODES = "episode,shot,prompt\n1,1,Dawn.\n1,2,Noon.\n2,1,Dusk.\n2,2,Night.\n3,1,Snow.\n"


@pytest.fixture
def plan(tmp_path):
    def planned(*names, pattern=EXAMPLE, board=BOARD):
        for name in names:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(b"x")
        (tmp_path / "board.csv").write_text(board or "")
        return plan_folder(tmp_path, pattern, Context(storyboard=tmp_path / "board.csv" if board else None))

    return planned


def context_of(item):
    return understand(item, artefact_is_text=False).context


def episodes(found):
    return {item.id: item.upstream for item in found.items if item.stage}


def test_takes_get_their_rows_and_each_generator_an_episode_in_the_storyboards_order(plan):
    found = plan(
        "wan_2_shot10_take1.mp4", "wan_2_shot02_take1.MP4", "WAN_2_Shot1_take01.mp4", "b_shot1_take1.mp4",
        "b_shot10_take1.mp4", "b_shot7_take1.mp4", "trailer.mp4", ".hidden.mp4",
    )  # fmt: skip
    items = {item.id: item for item in found.items}
    assert items["wan_2_shot02_take1"].labels == {"model": "WAN_2", "shot": "2", "take": "1"}
    assert context_of(items["wan_2_shot02_take1"]).prompt == "She sits."
    assert episodes(found) == {
        "WAN_2_episode": ["WAN_2_Shot1_take01", "wan_2_shot02_take1", "wan_2_shot10_take1"],
        "b_episode": ["b_shot1_take1", "b_shot10_take1"],
    }
    assert [notice.rpartition(": ")[2] for notice in found.notices] == ["trailer.mp4", "b_shot7_take1.mp4", "2"]
    assert [line.line for line in context_of(items["b_episode"]).dialogue] == ["Hello.", "Bye."]


def test_a_retake_adds_a_cut_and_leaves_the_first_as_it_was(plan):
    before = plan("a_shot1_take1.mp4", "a_shot2_take1.mp4").items
    after = plan("a_shot2_take2.mp4")
    new = [item for item in after.items if item not in before]
    assert all(item in after.items for item in before)
    assert [(item.id, item.labels["take"]) for item in new] == [("a_shot2_take2", "2"), ("a_episode_take2", "2")]
    assert new[1].upstream == ["a_shot1_take1", "a_shot2_take2"]


def test_episodes_come_from_the_names(plan):
    names = [f"a/ep{episode:02}-{shot}.mp4" for episode in (1, 2) for shot in (1, 2)]
    found = plan(*names, pattern="{model}\\ep{episode}-{shot}", board=EPISODES)
    assert list(episodes(found)) == ["a_ep1_episode", "a_ep2_episode"]
    assert context_of(found.items[2]).prompt == "Dusk."
    assert found.notices == ["These episodes of the storyboard have no file: 3"]


def test_without_a_pattern_each_file_is_an_item(plan):
    alone = plan("a_shot1.mp4", "a_shot2.mp4", "x.mp4", "list_thumbnails/0123456789ab.jpg", pattern=None, board=None)
    assert [(item.id, item.labels) for item in alone.items] == [("a_shot1", {}), ("a_shot2", {}), ("x", {})]
    boarded = plan(pattern=None)
    assert [item.id for item in boarded.items] == ["a_shot1", "a_shot2", "x", "a_episode"]
    assert context_of(boarded.items[1]).prompt == "She sits."


def test_pictures_and_clips_make_separate_episodes(plan):
    found = plan("1.png", "2.png", "1.mp4", "2.mp4", pattern="{shot}.*")
    assert sorted(episodes(found)) == ["episode", "episode_keyframes"]


@pytest.mark.parametrize(
    ("names", "options", "said"),
    [
        (["a_shot1.mp4"], {}, "named like a_shot1.mp4"),
        (["a_shot1_take1.mp4", "a_shot01_take1.mp4"], {}, "same take"),
        (["x/a_shot1_take1.mp4", "y/a_shot1_take1.mp4"], {}, "same take"),
        (["a_shot7_take1.mp4"], {}, "No file has a row"),
        (["a_shot1_take1.mp4"], {"board": EPISODES}, "{episode}"),
        (["1_1.mp4", "2_1.mp4"], {"pattern": "{episode}_{shot}.mp4"}, "which episode"),
        (["a.mp4"], {"pattern": "{model}.mp4"}, "needs {shot}"),
        (["a.mp4"], {"pattern": "{model.mp4"}, "brace"),
        (["a.mp4"], {"pattern": "{model}{shot}.mp4"}, "follow each other"),
        (["a.mp4"], {"pattern": "{}.mp4"}, "no field"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(plan, names, options, said):
    with pytest.raises(BadInput, match=said):
        plan(*names, **options)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("minimax-h3_shot1.mp4", {"model": "minimax-h3", "shot": "1"}),
        ("wan2.1_ep2_shot03_take2.mp4", {"model": "wan2.1", "episode": "2", "shot": "03", "take": "2"}),
        ("可灵/第1集_镜头3.mp4", {"model": "可灵", "episode": "1", "shot": "3"}),
        ("kling/03.mp4", {"model": "kling", "shot": "03"}),
        ("Shot 3a v2.mp4", {"shot": "3a", "take": "2"}),
        ("wan2.1_film.mp4", None),
        ("IMG_0001.mp4", None),
    ],
)
def test_usual_names_need_no_pattern(name, labels):
    assert usual_naming(PurePosixPath(name)) == labels


def test_a_name_made_from_a_pattern_gives_its_fields_back():
    draw = random.Random(0)
    for _ in range(200):
        pattern = draw.choice(
            [EXAMPLE, "{model}/{shot}-{take}.mov", "{model}_{shot}_{take}.mp4", "{shot} ({take})+{model}.mp4"]
        )
        model = "m" + "".join(draw.choices("ab2_-.可(+", k=draw.randrange(8)))
        labels = {"model": model, "shot": str(draw.randrange(200)), "take": str(draw.randrange(20))}
        assert naming_from(pattern)(PurePosixPath(pattern.format(**labels))) == labels


@pytest.mark.parametrize("name", ["plan.jsonl", "elsewhere/plan.yaml", "plan.csv", "plan.xlsx"])
def test_a_plan_reads_back_as_the_same_items(plan, tmp_path, name):
    model = "可灵, a;b" if name.endswith(".csv") else "=可灵, a;b"
    items = plan(f"{model}_shot1_take1.mp4", f"{model}_shot2_take1.mp4").items
    write_plan(tmp_path / name, items)
    assert [item.map_files(lambda path: path.resolve()).model_dump() for item in read_manifest(tmp_path / name)] == [
        item.model_dump() for item in items
    ]


def test_a_plan_overwrites_neither_results_nor_the_storyboard(plan, tmp_path):
    items = plan("a_shot1_take1.mp4").items
    (tmp_path / "results.jsonl").write_text('{"item_id": "a", "dimension": "shot.av_sync", "band": 3}\n')
    for name in ("results.jsonl", "board.csv"):
        with pytest.raises(BadInput, match="overwrite"):
            write_plan(tmp_path / name, items)
