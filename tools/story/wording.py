"""What can be counted in a shot's words: speaking time, turns and actions."""

import re
from itertools import groupby

from judge.items.item import Line
from judge.items.reading.speech import QUOTED
from judge.items.story import Row

from ..text_match import has_chinese, normalise, units

# Brisk but clear stage speech. Conversation runs at 4 to 5 Chinese characters, or 2.5 to 3 English words, a second.
CHARACTERS_PER_SECOND = 5.0
WORDS_PER_SECOND = 3.0
SECONDS_BETWEEN_TURNS = 0.3

_VERBS = """
walk run rush hurry dash sprint step climb jump leap crawl enter exit leave arrive approach cross chase flee follow
sit stand rise kneel crouch squat bend fall collapse stumble trip faint bow dance spin open close shut slam lock
unlock knock push pull drag lift raise lower drop throw toss hurl catch grab snatch seize take pick put place set lay
hand give pass slide carry bring fetch hide slip tuck stuff pack unpack draw pour drink sip eat cook stir wipe wash
sweep cut slice chop tear rip fold unfold wrap unwrap tie untie write sign dial type hit slap punch kick stab shoot
shove strike smash break shatter burst crash explode burn hug embrace kiss wave point press flip drive ride steal
arrest attack spill remove
"""
_IRREGULAR = "ran|sat|stood|fell|took|threw|gave|drank|ate|tore|wrote|broke|hid|drew|drove|stole|knelt|caught|fled"
_ENGLISH_ACTION = re.compile(
    r"(?<!\bthe )(?<!\ba )(?<!\ban )(?<!\bhis )(?<!\bher )(?<!\bits )(?<!\btheir )"
    r"(?<!\bof )(?<!\bcamera )(?<!\bshot )(?<!\bslow )\b(?:"
    + "|".join(
        f"{verb[:-1]}(?:ies|ying)" if verb.endswith("ry") else f"{verb}e?s|{verb.removesuffix('e')}{verb[-1]}?ing"
        for verb in _VERBS.split()
    )
    + rf"|{_IRREGULAR})\b",
    re.IGNORECASE,
)
_CHINESE_ACTION = re.compile(
    r"走[进出到向近开过回上下]"
    r"|[跑冲闯奔追逃爬跳跪摔跌扑踢踹扇砸撞捅刺抢夺扔抛撕掏递塞搂吻抓拽扯搬捡拾擦喝吃煮签剪掀挥拔举偷烧泼]|离开|进[门屋来]|起身|站起|坐下|蹲下|转身"
    r"|[推拉打揭翻解松][开门]|关[上门]|锁上|敲门|[拿端提抱背抬扶][起出来过住]|放[下在到进回]|接过"
    r"|倒[下地入茶水酒]|晕倒|写下|[穿戴披]上|[脱摘取]下|按[下住]|鞠躬|爆炸|开枪|拥抱|推[到给向]"
)
_ABOUT_THE_CAMERA = re.compile(
    r"^\W*(?:镜头|摄影机|机位|(?:the |a )?(?:camera|shot|lens|light|sunlight|steam|rain|fog)\b)", re.IGNORECASE
)
_CLAUSE_END = re.compile(
    r"[，。；！？、,;:：!?\n]|\.(?:\s|$)|\b(?:and|then|while|before|after)\b|然后|随后|接着|同时|并"
)


def speaking_seconds(lines: list[Line]) -> float:
    words = [unit for line in lines for unit in units(line.line, numerals=False)]
    chinese = sum(map(has_chinese, words))
    talk = chinese / CHARACTERS_PER_SECOND + (len(words) - chinese) / WORDS_PER_SECOND
    return talk + SECONDS_BETWEEN_TURNS * max(0, turns(lines) - 1)


def turns(lines: list[Line]) -> int:
    """Lines in a row by one named speaker are one turn."""
    runs = groupby(lines, lambda line: normalise(line.speaker or ""))
    return sum(1 if speaker else len(list(run)) for speaker, run in runs)


def without_lines(text: str, row: Row) -> str:
    said = {normalise(line.line) for line in row.dialogue}
    return QUOTED.sub(lambda quoted: ". " if normalise(quoted[0]) in said else quoted[0], text)


def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text) if re.search(r"\w", clause)]


def actions(text: str) -> list[str]:
    """The clauses in which someone moves or handles something. Looks, feelings and camera moves are none."""
    return [
        clause
        for clause in clauses(text)
        if not _ABOUT_THE_CAMERA.match(clause) and (_ENGLISH_ACTION.search(clause) or _CHINESE_ACTION.search(clause))
    ]


def excerpt(text: str) -> str:
    room = 36 if has_chinese(text) else 80
    text = " ".join(text.split())
    return f"“{text if len(text) <= room else text[:room].rstrip() + '…'}”"


def shot_name(rows: list[Row], index: int) -> str:
    """By position, as a defect's place is, with the storyboard's own label if that differs."""
    label = rows[index].shot
    return f"shot {index + 1}" + (f" ({label[:20]})" if label != str(index + 1) else "")
