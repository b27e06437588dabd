"""Defects of story: in a storyboard held against its script, and in a drama that leaves a scene out."""

import json
import re
from difflib import SequenceMatcher

from judge.analysis.probe.planting import Planted, Plot, Unsuitable, planter, with_artefact
from judge.evidence.case import Case
from judge.items.item import Context, Item, Line
from judge.items.story import Row, Script
from judge.records.place import Place

_EVENTS = {
    False: (
        "A masked man bursts in with a knife and snatches a bag.",
        "Two officers march in and lead {} away in handcuffs.",
        "{} clutches at the wall, passes out and is carried off on a stretcher.",
        "A van mounts the kerb and ploughs through the window.",
        "{} sets light to the curtains, and flames race up the wall.",
        "A debt collector grabs {} by the collar and throws a punch.",
    ),
    True: (
        "一个蒙面人持刀闯入，抢走了桌上的包。",
        "两名警察冲进来，给{}戴上手铐带走。",
        "{}突然口吐鲜血，昏倒在地，被抬上担架。",
        "一辆失控的货车冲过来，把{}撞飞。",
        "{}点燃窗帘，大火瞬间吞没了房间。",
        "几个讨债的壮汉围住{}，拳打脚踢。",
    ),
}
_SQUEEZED_TURNS, _SQUEEZED_SHOTS, _SQUEEZED_SECONDS = 10, 3, 30.0


def _story(plot: Plot) -> tuple[Script, list[Row]]:
    if not plot.source.script or not plot.source.storyboard:
        raise Unsuitable
    return plot.source.script, [row.model_copy(deep=True) for row in plot.source.storyboard.rows]


def _written(plot: Plot, rows: list[Row], name: str = "flawed") -> Item:
    """Numbered afresh, so that no gap in the numbers gives the defect away."""
    shots = [row.model_dump(exclude_defaults=True, exclude={"clip"}) | {"shot": n} for n, row in enumerate(rows, 1)]
    path = plot.folder / f"{name}.json"
    path.write_text(json.dumps({"shots": shots}, ensure_ascii=False, indent=1), encoding="utf-8")
    item = with_artefact(plot.source.item, path)
    return item.model_copy(update={"context": item.context.model_copy(update={"columns": {}})})


def _is_chinese(text: str) -> bool:
    return bool(re.search(r"[\u3400-\u9fff]", text))


def _words(text: str) -> list[str]:
    return re.findall(r"[\u3400-\u9fff]|\w+", text.lower())


def _some_line(plot: Plot, rows: list[Row], least_words: int = 1) -> tuple[int, Line]:
    lines = [
        (n, line) for n, row in enumerate(rows, 1) for line in row.dialogue if len(_words(line.line)) >= least_words
    ]
    if not lines:
        raise Unsuitable
    return plot.random.choice(lines)


@planter("text", tool="beat_coverage", findings=("missing_beat",), dimensions=("storyboard.event_coverage",))
def dropped_beat(plot: Plot) -> Planted:
    """A silent shot is cut, or a speaking one loses its action. Across languages, the tool says which shot it is."""
    script, rows = _story(plot)

    def shared(beat: str, row: Row) -> float:
        return SequenceMatcher(None, _words(beat), _words(row.description or row.prompt)).ratio()

    if not script.beats or len(rows) < 2:
        raise Unsuitable
    number, beat = plot.random.choice(list(enumerate(script.beats)))
    index = max(range(len(rows)), key=lambda n: shared(beat, rows[n]))
    if shared(beat, rows[index]) < 0.25:
        found = plot.judge.tool("beat_coverage", plot.source.item).values.get("beats")
        if not found or found[number]["state"] != "staged":
            raise Unsuitable
        index = found[number]["shot"] - 1
    row = rows[index]
    if row.dialogue:
        row.prompt = f"{row.dialogue[0].speaker or ''}{'开口说话。' if _is_chinese(beat) else ' speaks.'}"
        row.description = row.still = ""
    else:
        del rows[index]
    return Planted(_written(plot, rows))


@planter("text", tool="dialogue_match", findings=("missing_line",), dimensions=("storyboard.dialogue_fidelity",))
def dropped_line(plot: Plot) -> Planted:
    _, rows = _story(plot)
    shot, line = _some_line(plot, rows)
    row = rows[shot - 1]
    row.dialogue.remove(line)
    row.prompt, row.description = (
        re.sub(f'[“"]?{re.escape(line.line)}[”"]?', "", text) for text in (row.prompt, row.description)
    )
    return Planted(_written(plot, rows))


@planter("text", tool="dialogue_match", findings=("reworded_line",), dimensions=("storyboard.dialogue_fidelity",))
def reworded_line(plot: Plot) -> Planted:
    _, rows = _story(plot)
    shot, line = _some_line(plot, rows, least_words=4)
    is_chinese, old = _is_chinese(line.line), line.line
    words = list(old) if is_chinese else old.split()
    count = max(1, round(len(words) * plot.random.uniform(0.2, 0.5)))
    first = plot.random.randrange(len(words) - count + 1)
    words[first : first + count] = [
        plot.random.choice(("其实", "说真的", "反正") if is_chinese else ("honestly", "I suppose", "you know"))
    ]
    line.line = ("" if is_chinese else " ").join(words)
    rows[shot - 1].prompt = rows[shot - 1].prompt.replace(old, line.line)
    return Planted(_written(plot, rows), Place(shot=shot), count / len(old if is_chinese else old.split()))


@planter("text", tool="dialogue_match", findings=("wrong_speaker",), dimensions=("storyboard.dialogue_fidelity",))
def wrong_speaker(plot: Plot) -> Planted:
    _, rows = _story(plot)
    shot, line = _some_line(plot, rows)
    others = sorted({other.speaker for row in rows for other in row.dialogue if other.speaker} - {line.speaker})
    if not line.speaker or not others:
        raise Unsuitable
    line.speaker = plot.random.choice(others)
    return Planted(_written(plot, rows), Place(shot=shot))


@planter("text", tool="beat_coverage", findings=("invented_event",), dimensions=("storyboard.restraint",))
def invented_event(plot: Plot) -> Planted:
    script, rows = _story(plot)
    index = plot.random.randrange(len(rows))
    is_chinese = _is_chinese(rows[index].description or rows[index].prompt)
    cast = [name for name in script.characters if _is_chinese(name) == is_chinese and not name[-1].isdigit()]
    event = plot.random.choice(_EVENTS[is_chinese]).format(
        plot.random.choice(cast or ["他" if is_chinese else "a man"])
    )
    rows.insert(
        index, Row(shot="", episode=rows[index].episode, prompt=event, framing="medium", duration=rows[index].duration)
    )
    return Planted(_written(plot, rows), Place(shot=index + 1))


@planter("text", tool="beat_coverage", findings=("out_of_order",), dimensions=("storyboard.narrative_flow",))
def shuffled_shots(plot: Plot) -> Planted:
    """Two shots, at least three apart, change places."""
    _, rows = _story(plot)
    if len(rows) < 4:
        raise Unsuitable
    first = plot.random.randrange(len(rows) - 3)
    second = plot.random.randrange(first + 3, len(rows))
    rows[first], rows[second] = rows[second], rows[first]
    return Planted(_written(plot, rows), size=second - first)


@planter(
    "text",
    tool="shot_budget",
    findings=("too_many_turns",),
    dimensions=("storyboard.executability", "storyboard.shooting_rhythm"),
)
def squeezed_turns(plot: Plot) -> Planted:
    """The shots that hold ten lines become three, of ten seconds each."""
    if not plot.source.storyboard:
        raise Unsuitable
    rows = plot.source.storyboard.rows
    speaking = [n for n, row in enumerate(rows) for _ in row.dialogue]
    if len(speaking) < _SQUEEZED_TURNS:
        raise Unsuitable
    start = plot.random.randrange(len(speaking) - _SQUEEZED_TURNS + 1)
    edges = [speaking[start], speaking[start + 3], speaking[start + 6], speaking[start + _SQUEEZED_TURNS - 1] + 1]
    groups = [rows[edges[n] : edges[n + 1]] for n in range(_SQUEEZED_SHOTS)]
    squeezed = [
        group[0].model_copy(
            update={
                "prompt": " ".join(row.description or row.prompt for row in group),
                "description": "",
                "dialogue": [line for row in group for line in row.dialogue],
                "duration": _SQUEEZED_SECONDS / _SQUEEZED_SHOTS,
            }
        )
        for group in groups
        if group
    ]
    return Planted(_written(plot, [*rows[: edges[0]], *squeezed, *rows[edges[-1] :]]))


@planter("video", tool="beat_coverage", findings=("missing_event",), dimensions=("drama.event_completion",))
def missing_event(plot: Plot) -> Planted:
    """The script has a scene for each of two clips, and the drama plays one. A lone clip gets a longer script."""

    def said(case: Case) -> list[str]:
        if not case.files[0].has_audio:
            return []
        if case.context.dialogue:
            return [line.line for line in case.context.dialogue]
        return [segment["text"] for segment in plot.judge.tool("transcribe", case.item).values.get("segments", [])]

    def drama(cases: list[Case], *scenes: list[str]) -> Item:
        text = "\n".join(
            f"Scene {n}: set {n}\n" + "\n".join(f"Actor: {line}" for line in lines) for n, lines in enumerate(scenes, 1)
        )
        return Item(stage="drama", artefact=[case.files[0].path for case in cases], context=Context(script_text=text))

    own = said(plot.source)
    if len(_words(" ".join(own))) < 4:
        raise Unsuitable
    for other in plot.random.sample(plot.others, min(3, len(plot.others))):
        if len(_words(" ".join(theirs := said(other)))) >= 4 and theirs != own:
            return Planted(drama([plot.source], own, theirs), clean=drama([plot.source, other], own, theirs))
    unplayed = (
        ["那封信是我烧掉的。", "你为什么瞒了这么多年？"]
        if _is_chinese(own[0])
        else ["It was I who burned your letter.", "Why hide it all these years?"]
    )
    return Planted(drama([plot.source], own, unplayed), clean=drama([plot.source], own))
