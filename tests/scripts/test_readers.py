import json
import re
from pathlib import Path
from random import Random

import docx
import openpyxl
import pytest
import yaml

from judge.errors import BadInput
from judge.items.item import Item
from judge.items.reading.durations import lengths, timing
from judge.items.reading.scripts import read_script
from judge.items.reading.storyboards import read_storyboard
from judge.items.understand import understand

STORIES = Path(__file__).parent / "stories"
HEADER = ["镜号", "景别", "时长", "画面", "台词"]
CELLS = [["1", "全景", "3秒", "林夏推门进来。", "林夏：还有面吗？"], ["2", "特写", "0:04", "老周抬头。", "无"]]
RECORDS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]
BOARDS = {
    "commas.csv": "\n".join(map(",".join, [HEADER, *CELLS])),
    "titled.csv": "\n".join(map(";".join, [["深夜面馆"], [], HEADER, *CELLS, ["合计", "", "7秒"]])),
    "pasted.txt": "\n".join(map("\t".join, [HEADER, *CELLS])),
    "table.md": "# 分镜\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * 5, *CELLS]),
    "list.json": json.dumps(RECORDS),
    "fenced.json": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "nested.yaml": yaml.safe_dump({"scenes": [{"shots": RECORDS}]}),
    "bullets.md": "**镜头1（3秒）**\n- **画面：** 林夏推门进来。\n- **景别：** 全景\n- **光线/色调：** 暖\n"
    "- **声音：** 林夏：“还有面吗？”\n\n**镜头2（4秒）**\n- 画面：老周抬头。\n- 景别：特写\n\n## 备注\n- 镜头2：注意光",
    "numbered.txt": "1. 00:00-00:03 景别：全景 画面：林夏推门进来。\n"
    "林夏：还有面吗？\n2. 00:03-00:07 景别：特写 画面：老周抬头。",
}
SCRIPTS = {
    "marked.txt": "第一集\n1-1 夜 内 面馆\n人物：林夏、老周\n△林夏推门进来。\n林夏（低声）：还有面吗？\n老周OS：有。",
    "bold.md": "**人物：**\n林夏：白领。\n老周：店主。\n\n**1. 面馆 内 夜**\n\n"
    "*林夏推门进来。*\n\n**林夏**\n（低声）\n还有面吗？\n\n"
    "**老周**\n有。\n\n**[剧终]**",
    "play.fountain": "Title: 面\n\nINT. SHOP - NIGHT\n\n林夏推门进来。[[note]]\n\n"
    "@林夏\n还有面吗？\n\n@老周 (V.O.)\n有。\n\nCUT TO:",
    "flow.json": json.dumps(
        {
            "characters": [{"id": "C1", "name": "林夏"}, {"id": "C2", "name": "老周"}],
            "scenes": [
                {
                    "flow": [
                        {"action": "林夏推门进来。"},
                        {"speaker": "C1", "line": "还有面吗？"},
                        {"speaker": "C2", "line": "有。"},
                    ]
                }
            ],
        }
    ),
}


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def said(lines):
    return [(line.speaker, line.line) for line in lines]


def assert_is_the_board(path):
    assert [(r.shot, r.framing, r.duration, r.prompt, said(r.dialogue)) for r in read_storyboard(path).rows] == [
        ("1", "全景", 3, "林夏推门进来。", [("林夏", "还有面吗？")]),
        ("2", "特写", 4, "老周抬头。", []),
    ]


def assert_is_the_script(path):
    script = read_script(path)
    assert (script.beats, said(script.lines)) == (["林夏推门进来。"], [("林夏", "还有面吗？"), ("老周", "有。")])


@pytest.mark.parametrize("name", BOARDS)
def test_every_form_gives_the_same_storyboard(tmp_path, name):
    assert_is_the_board(saved(tmp_path, name, BOARDS[name]))


@pytest.mark.parametrize("name", SCRIPTS)
def test_every_form_gives_the_same_script(tmp_path, name):
    assert_is_the_script(saved(tmp_path, name, SCRIPTS[name]))


def test_office_files(tmp_path):
    book, board, script = openpyxl.Workbook(), docx.Document(), docx.Document()
    table = board.add_table(0, len(HEADER))
    for cells in [HEADER, *CELLS]:
        book.active.append(cells)
        for cell, text in zip(table.add_row().cells, cells, strict=True):
            cell.text = text
    for line in SCRIPTS["marked.txt"].splitlines():
        script.add_paragraph(line)
    for document, name in ((book, "board.xlsx"), (board, "board.docx"), (script, "script.docx")):
        document.save(tmp_path / name)
    assert_is_the_board(tmp_path / "board.xlsx")
    assert_is_the_board(tmp_path / "board.docx")
    assert_is_the_script(tmp_path / "script.docx")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3", 3),
        ("4E+00", 4),
        ("3.5E+00", 3.5),
        ("3 S", 3),
        ("约3秒", 3),
        ("三秒", 3),
        ("2,5", 2.5),
        ("0:03", 3),
        ("00:10-00:13", 3),
        ("1分30秒", 90),
        ("3-5s", 4),
    ],
)
def test_durations_as_typed(typed, seconds):
    assert lengths([timing(typed)]) == [seconds]


def test_ranges_that_follow_on_are_spans():
    assert lengths([timing(typed) for typed in ("0-3s", "3-5s", "0-4s")]) == [3, 2, 4]


def test_run_on_prose(tmp_path):
    text = '1. Close-up, 2s. Zhou looks up. Lin: Hello.\n2. (3s) MR. ZHOU: "Sit." He points.'
    assert [(r.duration, r.prompt, said(r.dialogue)) for r in read_storyboard(saved(tmp_path, "b.txt", text)).rows] == [
        (2, "Close-up. Zhou looks up.", [("Lin", "Hello.")]),
        (3, "He points.", [("MR. ZHOU", "Sit.")]),
    ]


def test_a_bare_title_is_no_beat():
    assert read_script("The Last Bus\n\nINT. SHOP - DAY\n\nLin enters.").beats == ["Lin enters."]


def test_a_camera_direction_is_no_speaker():
    script = read_script("INT. SHOP - DAY\n\nHIS POV\nAn empty till.\n\nBACK TO SCENE.\n\nLIN\nGone.")
    assert (script.beats, said(script.lines)) == (["HIS POV An empty till."], [("LIN", "Gone.")])


def test_notes_around_an_outline_are_no_story():
    script = read_script(
        "# 面\n## 人物\n1. **林夏**\n - 年龄：28\n## 分场\n### 场景一：面馆\n"
        "**情节要点：**\n1. 林夏进门\n## 主题\n表层：饿"
    )
    assert (script.beats, script.lines, script.characters) == (["林夏进门"], [], ["林夏"])


def test_prose_tells_speech_from_writing():
    script = read_script('The sign reads "Closed." Nora knocks on the door.\n\n"Let me in," Nora says, "it is cold."')
    assert said(script.lines) == [("Nora", "Let me in, it is cold.")]


def context_of(path, **context):
    return understand(Item(artefact=["take.mp4"], context={"storyboard": path, **context}), False).context


def test_a_row_fills_the_context_and_given_fields_win():
    context = context_of(STORIES / "will.csv", shot="02", camera="手持")
    assert (context.camera, context.framing, context.duration) == ("手持", "中景", 4)
    assert said(context.dialogue) == [("顾母", "签了它，今天就搬出去。")]


def test_a_silent_shot_is_not_held_to_the_scripts_lines():
    context = {"storyboard": STORIES / "will.csv", "script": STORIES / "will.txt", "shot": 1}
    assert understand(Item(artefact=["take.mp4"], context=context), False).script.lines == []


def test_only_an_episode_takes_all_the_rows():
    item = Item(artefact=["1.mp4", "2.mp4"], context={"storyboard": STORIES / "will.csv"})
    assert len(understand(item, False).context.dialogue) == 10
    assert context_of(STORIES / "will.csv").dialogue == []


def test_cuts_in_a_clip_with_their_lines_in_its_prompt(tmp_path):
    prompt = (
        'integrated_multimodal_description: [Shot 1] A sign reading "OPEN". '
        "An old man (S1) says: <d>[Chinese] 来了。</d> "
        "[Shot 2] At 00:03.000, a young woman (S2) sits. She answers: <d>[Chinese] 嗯。</d>\noverall_soundscape: Rain."
    )
    clip = {"id": "E02-01", "cuts": [{"seconds": 3, "characters": ["C1"]}, {"seconds": 2}], "h3Prompt": prompt}
    data = {"characters": {"C1": "Zhou"}, "episodes": [{"ep": 2, "segments": [clip]}]}
    path = saved(tmp_path, "board.json", json.dumps(data))
    whole = context_of(path, shot="E02-01", episode="第二集")
    assert said(whole.dialogue) == [("old man", "来了。"), ("young woman", "嗯。")]
    assert (whole.duration, whole.on_screen_text, whole.audio, whole.characters[0].name) == (
        5,
        ["OPEN"],
        ["Rain."],
        "Zhou",
    )
    assert said(context_of(path, shot="E02-01.2").dialogue) == [("young woman", "嗯。")]


@pytest.mark.parametrize(
    ("text", "context", "message"),
    [
        ("shot,idea\n1,A door.", {}, "columns: {prompt: NAME}"),
        ("shot,action\n1,A door.", {"columns": {"prompt": "acton"}}, "Nearest: action"),
        ("shot,action\n1,A door.", {"shot": 7}, "has no shot '7'"),
        ("shot,action,duration\n1,A door.,long", {}, "line 2: 'long' is not a duration"),
        ("ep,shot,action\n1,1,A door.\n2,1,A bus.", {"shot": 1}, "Give `episode` too"),
    ],
)
def test_what_cannot_be_guessed_is_named(tmp_path, text, context, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        context_of(saved(tmp_path, "board.csv", text), **context)


def test_a_column_can_be_named(tmp_path):
    assert context_of(saved(tmp_path, "b.csv", "shot,idea\n1,A door."), columns={"prompt": "idea"}).prompt == "A door."


def outcome(read, path):
    try:
        return read(path)
    except BadInput as error:
        return str(error)


@pytest.mark.parametrize("name", BOARDS | SCRIPTS)
def test_damaged_text_is_read_or_refused(tmp_path, name):
    random = Random(name)
    scraps = [*'\n\n|：:"“”（）()[]{}#*>-,.△@\t0 ', "镜头", "第2集", "<d>", "(S1)", "null", "1e999", "人物：", "/*"]
    for _ in range(60):
        text = (BOARDS | SCRIPTS)[name]
        for _ in range(random.randint(1, 6)):
            at = random.randrange(len(text) + 1)
            text = (
                text[:at] + random.choice(scraps) * random.choice((0, 1, 1, 2, 300)) + text[at + random.randrange(6) :]
            )
        path = saved(tmp_path, name, text)
        assert outcome(read_script, path) and outcome(read_storyboard, path)


def test_data_of_any_shape_is_read_or_refused(tmp_path):
    random = Random(0)
    keys = [
        "shots",
        "cuts",
        "scenes",
        "episodes",
        "id",
        "shot",
        "prompt",
        "dialogue",
        "line",
        "speaker",
        "characters",
        "duration",
        "1",
    ]

    def value(depth):
        kind = random.random() if depth else 1
        if kind < 0.5:
            return {random.choice(keys): value(depth - 1) for _ in range(random.randrange(5))}
        if kind < 0.75:
            return [value(depth - 1) for _ in range(random.randrange(3))]
        return random.choice([None, True, 3, -1.5, "", "3s", "林夏：走。", "A door.\n\nLIN\nGo."])

    for _ in range(500):
        path = saved(tmp_path, "data.json", json.dumps(value(5)))
        assert outcome(read_script, path) and outcome(read_storyboard, path)


def test_a_row_of_units_and_a_data_frame_s_empty_cells_are_passed_over(tmp_path):
    (path := tmp_path / "board.csv").write_text("shot,duration,action,dialogue\n-,s,,\n1,3,Rain falls.,NaN\n")
    [row] = read_storyboard(path).rows
    assert (row.duration, row.prompt, row.dialogue) == (3, "Rain falls.", [])


def test_a_speaker_is_one_person_however_the_name_is_typed(tmp_path):
    lines = [{"speaker": name, "line": "Hello."} for name in ("Zoë", "Zoe\u0308", "Ｚｏë", "Zoë.")]
    (path := tmp_path / "script.json").write_text(json.dumps({"dialogue": lines}))
    assert read_script(path).characters == ["Zoë"]
