import json
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from judge_tools.story.order import in_order
from judge_tools.story.played import played

from judge.analysis.probe.trials import Probe, find_planters
from judge.items.item import Item
from judge.items.reading.scripts import read_script
from tests.support.cli import run_judge

STORIES = Path(__file__).parent / "stories"
EXAMPLE = Path(__file__).parents[2] / "examples" / "storyboard.yaml"
CHINESE = Item(artefact=[STORIES / "will.csv"], context={"script": STORIES / "will.txt"})
MEASURED = ["event_coverage", "dialogue_fidelity", "executability", "restraint", "narrative_flow", "shooting_rhythm"]
SCRIPT = "林夏：我今天被公司裁了，来这里五年了。\n老周：先吃面吧。\n林夏：谢谢你的荷包蛋。"


def bands(judge, item, names):
    return [verdict.band for verdict in judge.score_all(item, [f"storyboard.{name}" for name in names])]


def board(folder, shots, **context):
    (folder / "board.json").write_text(json.dumps(shots))
    return Item(artefact=[folder / "board.json"], context=context)


@pytest.mark.parametrize("item", [Item.load(EXAMPLE), CHINESE], ids=["English", "Chinese"])
def test_a_faithful_paraphrase_is_not_accused(judge, item):
    assert bands(judge, item, MEASURED) == [5] * 6


def test_a_beat_is_missed_across_languages_though_a_shot_is_somewhat_like_it(judge, tmp_path):
    board = tmp_path / "board.csv"
    stairs = "The woman quietly turns away and heads for the stairwell."
    board.write_text((STORIES / "ward-english.csv").read_text().replace(stairs, "The young man speaks."))
    result = judge.tool("beat_coverage", Item(artefact=[board], context={"script": STORIES / "ward.txt"}))
    assert [beat["state"] for beat in result.values["beats"]] == ["staged"] * 6 + ["missing"]


def test_a_retelling_in_rare_words_is_not_accused(judge):
    findings = judge.tool("beat_coverage", Item.load(STORIES / "driver.yaml")).findings
    assert [finding.note for finding in findings] == []


def test_a_beat_that_is_staged_out_of_place_is_not_missing_and_its_order_does_not_pass(judge, tmp_path):
    lines = (STORIES / "baker.md").read_text().splitlines()
    first, last = (next(n for n, line in enumerate(lines) if word in line) for word in ("broom", "pedals"))
    lines[first], lines[last] = lines[last].replace("13", "10"), lines[first].replace("10", "13")
    (tmp_path / "board.md").write_text("\n".join(lines))
    item = Item(artefact=[tmp_path / "board.md"], context={"script": STORIES / "baker.fountain"})
    coverage, flow = bands(judge, item, ["event_coverage", "narrative_flow"])
    assert coverage in (5, None)
    assert flow != 5


def test_ten_turns_in_three_shots_are_unusable(judge, tmp_path):
    lines = [line.model_dump() for line in read_script(STORIES / "will.txt").lines]
    shots = [{"画面": "众人在客厅争吵。", "时长": 10, "台词": part} for part in (lines[:3], lines[3:6], lines[6:])]
    assert max(bands(judge, board(tmp_path, shots), ["executability", "shooting_rhythm"])) <= 2


def test_planted_defects_are_caught(judge, tmp_path):
    probe = Probe([judge], tmp_path, with_verdicts=False)
    probe.add(CHINESE)
    trials = list(probe.defects([planter for planter in find_planters(["story"]) if planter.source == "text"]))
    assert len(trials) >= 6
    assert {trial.defect: trial.outcome for trial in trials if trial.outcome != "caught" or trial.accusations} == {}


@pytest.mark.parametrize(
    ("lines", "kinds"),
    [
        (["林夏：我今天被公司裁了", "林夏：來這裡5年了", "老周：先吃麵吧", "林夏：謝謝你的荷包蛋!"], []),
        (["woman: 我今天被公司裁了，来这里五年了。", "owner: 先吃面吧。", "woman: 谢谢你的荷包蛋。"], []),
        (["林夏：我今天被公司裁了，来这里五年了。", "老周：趁热。", "林夏：谢谢你的荷包蛋。"], ["reworded_line"]),
        (["林夏：我今天被公司裁了，来这里五年了。", "林夏：先吃面吧。", "林夏：谢谢你的荷包蛋。"], ["wrong_speaker"]),
        (
            ["老周：先吃面吧。", "林夏：我今天被公司裁了，来这里五年了。", "林夏：谢谢你的荷包蛋。"],
            ["line_out_of_order"],
        ),
        (["老周：先吃面吧。", "林夏：谢谢你的荷包蛋。", "老周：明天再来。"], ["missing_line", "invented_line"]),
    ],
)
def test_lines_against_the_script(judge, tmp_path, lines, kinds):
    item = board(tmp_path, [{"画面": "面馆里。", "台词": line} for line in lines], script_text=SCRIPT)
    assert [finding.kind for finding in judge.tool("dialogue_match", item).findings] == kinds


def test_translated_lines_get_no_band(judge, tmp_path):
    item = board(tmp_path, [{"prompt": "A shop.", "dialogue": "Lin: They let me go."}], script_text=SCRIPT)
    assert judge.score(item, "storyboard.dialogue_fidelity").status == "inconclusive"


def test_a_line_that_outruns_its_shot(judge, tmp_path):
    item = board(tmp_path, [{"画面": "林夏低头。", "时长": "1.5s", "台词": SCRIPT.splitlines()[0]}])
    assert judge.score(item, "storyboard.shooting_rhythm").tags == ["lines_overrun"]


def test_a_drama_is_told_by_what_is_heard():
    script = read_script(STORIES / "will.txt")
    heard = [{"file": 0, "end": n + 1.0, "text": line.line.replace("顾", "故")} for n, line in enumerate(script.lines)]
    assert played(script, heard).findings == played(script, heard).gaps == []
    [missing] = played(script, heard[:6]).findings
    assert (missing.kind, missing.start) == ("missing_event", 6)
    assert played(script, []).status == "not_measurable"


def test_in_order_keeps_as_much_as_can_be_kept():
    random = Random(0)
    for _ in range(100):
        values = random.choices(range(5), k=random.randrange(7))
        kept = [values[n] for n in sorted(in_order(values))]
        assert kept == sorted(kept)
        assert not any(list(longer) == sorted(longer) for longer in combinations(values, len(kept) + 1))


def test_inspect_shows_rows_ignored_fields_and_checks():
    report = json.loads(run_judge("inspect", "--item", EXAMPLE, "-c", "promt=x", "--json").stdout)
    assert (len(report["storyboard"]["rows"]), report["ignored"]) == (13, ["context.promt"])
    assert "stacks the stools" in report["checklists"]["storyboard.event_coverage"]["checks"][0]["question"]
    assert "Lin: Just the broth" in run_judge("inspect", "--item", EXAMPLE, "-d", "S-A2").stdout
