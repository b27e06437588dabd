"""Scripts in text: Fountain, Markdown, the Chinese short-drama layout, and stories in plain prose."""

import re
from collections import Counter
from itertools import pairwise

from judge.items.reading.markup import TextLine, text_lines
from judge.items.reading.numbering import NUMBER, episode_heading
from judge.items.reading.speakers import Speakers, names_in
from judge.items.reading.speech import BRACKETED, Cue, cue_in, is_name, join, quotations, sentences, spoken
from judge.items.story import Passage

_SCENE = re.compile(
    rf"(?:\d{{1,4}}[A-Z]?[.、]?\s+)?(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|[内外]景[\s.·：:]"
    rf"|[【\[]?(?:第\s*{NUMBER}\s*[场幕]|(?:场景|场次|场|scene)\s*{NUMBER}(?!\w))|\d{{1,3}}[-–—]\d{{1,3}}(?![\d秒s:])",
    re.IGNORECASE,
)
_TIME_AND_PLACE = re.compile(
    r"(?:^|[\s/·,，.、-])(?:[日夜晨]|[内外]景?|[日夜][内外]|[内外][日夜]|室[内外])(?=$|[\s/·,，】-])"
)
_SCENE_NUMBER = re.compile(
    rf"^(?:第\s*{NUMBER}\s*[场幕]|(?:场景|场次|场|scene)\s*{NUMBER}|\d+[-–—]\d+"
    r"|\d+[A-Z]?(?=[.、\s]))[\s:：.、】\]-]*|\s#[\w.-]+#$",
    re.IGNORECASE,
)
_TRANSITION = re.compile(
    r"[\W_]*(?:[A-Z ]{0,20} TO:|(?i:fade (?:in|out|to \w+)|cut to(?: black)?|the end"
    r"|end of \w+(?: \w+)?|to be continued"
    r"|black screen|end scene|back to \w+"
    r"|continued|beat|blackout|(?:end )?(?:flashback|montage))|(?:画面|镜头)?(?:渐隐|渐显|渐黑|淡[入出]"
    r"|黑[屏场])|切至?|转场|闪回(?:结束)?"
    r"|闪出|(?:全剧|本集|剧本|剧)?(?:终|完|结束)|未完待续|第.{1,4}集\s?完)[\W_]*"
)
_LABELS = {
    "cast": r"(?:主要|出场|登场)?(?:人物|角色)(?:表|介绍|小传|设定|列表)?|characters?|cast(?: of characters)?",
    "place": r"场景|地点|location|setting|scene",
    "action": (
        r"动作|情节(?:要点)?|画面|场景描述|描述|动作描述|特写|近景|全景|中景|远景|空镜|镜头|action|visual"
        r"|insert|close on|close-up"
    ),
    "dialogue": r"对[话白]|台词|dialogue",
    "other": (
        r"时间|时长|天气|环境|(?:关键|主要)?道具|剧本名称|年龄|性别|身份|性格|特征|外貌|职业|服装|字幕|音效"
        r"|音乐|配乐|背景音乐?|声音|灯光|光线|氛围|情绪|备注|注|剧名|片名|标题|类型|题材|风格|主题|作者|编剧"
        r"|集数|(?:故事|剧情)?(?:梗概|简介|大纲|背景)|钩子|卡点|转场|title|credit|authors?|source"
        r"|draft date|date|contact|copyright"
        r"|notes?|description|logline|synopsis|genre|time|props|super|on screen|text on screen|age|role"
        r"|caption|title card|sfx|sound|music|bgm|revision|written by"
    ),
}
_LABEL = re.compile(
    rf"[【\[]?(?:[一二三四五\d][、.]\s?)?(?:{'|'.join(f'(?P<{kind}>{names})' for kind, names in _LABELS.items())})"
    r"\s?(?:[:：】\]]+\s?(?P<value>.*)|$)",
    re.IGNORECASE,
)
_DIRECTION = re.compile(r"\b(?:INSERT|POV|CUTS|INTERCUT|MONTAGE|FLASHBACK|SERIES OF|(?:CLOSE|ANGLE) ON|LATER)\b")
_TITLE = r"[^。，！？.,!?]{1,40}"
_ACTION_MARK = re.compile(r"[△▲∆Δ▽▼◇◆※!]\s?")
_MOST_SENTENCES_PER_BEAT = 3


def scene_heading(line: TextLine) -> str | None:
    text = line.text
    if len(text) > 400 or re.search(r"[。！？]", text):
        return None
    is_forced = bool(re.match(r"\.[^\W_]", text))
    if (
        is_forced
        or _SCENE.match(text)
        or (len(text) < 40 and len(_TIME_AND_PLACE.findall(text)) >= 1 and "：" not in text)
    ):
        place = _SCENE_NUMBER.sub("", text.lstrip(".【[")).strip("【】[] ")
        return place or text
    return None


def read_screenplay(text: str, name: str) -> tuple[list[Passage], list[str]]:
    """The passages, and the cast that the script lists."""
    lines = text_lines(text, name)
    reader = _Reader(lines)
    for line, following in pairwise([*lines, TextLine(0, "", "")]):
        reader.read(line, following)
    passages = reader.passages
    if len(passages) > 1 and passages[1].scene and not passages[0].scene and re.fullmatch(_TITLE, passages[0].text):
        passages = passages[passages[0].kind == "beat" :]
    if not any(passage.kind == "line" for passage in passages):
        speakers = Speakers(reader.cast or names_in(text))
        passages = [part for passage in passages for part in _from_prose(passage, speakers)]
    if any(passage.episode for passage in passages):  # What stands before the first episode is front matter.
        first = next(passage.episode for passage in passages if passage.episode)
        played = first != "1" and first.isdigit()
        before = str(int(first) - 1) if played else None
        passages = [
            p if p.episode else p.model_copy(update={"episode": before}) for p in passages if p.episode or played
        ]
    return [part for passage in passages for part in _short_beats(passage)], list(reader.cast)


class _Reader:
    def __init__(self, lines: list[TextLine]) -> None:
        self.passages: list[Passage] = []
        self.cast: dict[str, None] = {}
        self._episode: str | None = None
        self._scene: str | None = None
        self._block: str | None = None
        """The kind of label whose entries follow."""
        self._block_is_empty = False
        self._cue: Cue | None = None
        self._has_spoken = False
        self._is_tight_list = False
        self._scene_depth = max((_depth(line) for line in lines if line.is_heading and scene_heading(line)), default=0)
        self._first_line = next((line for line in lines if line.text), None)
        self._in_notes = False
        """Under a heading that ranks above the scenes' and is none: character notes, themes, advice."""
        self._open: list[str] = []
        """The lines so far of the last passage, while the next may carry it on."""
        alone = [(name, following) for line, following in pairwise(lines) if (name := _bare_name(line.text))]
        self._recurring = {name for name, times in Counter(name for name, _ in alone).items() if times > 1}
        self._is_double_spaced = sum(bool(following.text) for _, following in alone) * 2 < len(alone)
        self._has_paragraphs = sum(not line.raw for line in lines) * 8 > len(lines)

    def read(self, line: TextLine, following: TextLine) -> None:
        if not line.text:
            self._close()
            if self._has_spoken or line.is_rule:
                self._cue = None
            if line.is_rule or (not self._block_is_empty and self._block != "cast"):
                self._block = None
        elif self._cue and not self._has_spoken and not line.is_heading:
            self._speech(line.text)
        elif self._structure(line) or self._in_block(line, following):
            self._close()
            self._cue = None
        elif self._in_notes:
            return
        elif cue := self._cue_of(line, following):
            self._close()
            self._cue, self._has_spoken = cue, False
            self._speech(cue.rest)
        elif self._cue and self._carries_on(line):
            self._speech(line.text)
        else:
            self._action(line)
        if not following.number:
            self._close()

    def _structure(self, line: TextLine) -> bool:
        """Takes headings, labels and transitions, none of which is a beat."""
        text = line.text
        if len(text) < 60 and (_TRANSITION.fullmatch(text) or (line.raw[0] == ">" and text.isupper())):
            return True
        if 0 < _depth(line) < self._scene_depth and line is not self._first_line:
            self._in_notes = True
        if episode := episode_heading(text):
            self._episode, self._scene, self._block, self._in_notes = episode, None, None, False
        elif scene := scene_heading(line):
            self._scene, self._block, self._in_notes = scene, None, False
        elif label := _LABEL.fullmatch(text):
            self._label(next(kind for kind in _LABELS if label[kind]), (label["value"] or "").strip(" 】]"))
        elif line.is_heading or re.fullmatch(r"《[^》]*》[^。：]{0,12}", text) or re.match(r"=(?!=)", text):
            self._block = None
        else:
            return False
        return True

    def _label(self, kind: str, value: str) -> None:
        if self._block == "cast" and kind == "other" and value and self._in_notes:
            return  # A character's age or looks.
        self._block, self._block_is_empty = (kind, True) if not value and kind in ("cast", "other") else (None, False)
        if kind == "cast":
            names = (name.strip() for name in re.split(r"[、,，;；/]|(?<=[\u3400-\u9fff])\s", BRACKETED.sub("", value)))
            self.cast |= dict.fromkeys(filter(is_name, names))
        elif self._in_notes:
            return
        elif kind == "place" and value:
            self._scene = value
        elif kind == "dialogue" and (cue := cue_in(value, self.cast)):
            self._add("line", spoken(cue.rest), cue)
        elif kind in ("action", "dialogue") and value:
            self._add("beat" if kind == "action" else "line", value if kind == "action" else spoken(value))

    def _in_block(self, line: TextLine, following: TextLine) -> bool:
        """Takes the entries under a label such as 人物： or Title:."""
        was_empty, self._block_is_empty = self._block_is_empty, False
        if self._block == "cast":
            name = re.split(r"[:：（(,，—–]| - ", re.sub(r"^\d+[.、]\s?", "", line.text))[0].strip()
            if is_name(name) and name not in self.cast and (was_empty or name != line.text or line.is_bullet):
                self.cast[name] = None
                if not following.text and self._is_tight_list:
                    self._block = None
                self._is_tight_list = bool(following.text)
                return True
            self._block = None
        return self._block == "other" and not _ACTION_MARK.match(line.text)

    def _cue_of(self, line: TextLine, following: TextLine) -> Cue | None:
        text = re.sub(r"^\d{1,4}[.、]\s?", "", line.text)
        if line.is_italic or _ACTION_MARK.match(text):
            return None
        if cue := cue_in(text, self.cast):
            is_known = cue.speaker in self.cast or cue.speaker in self._recurring
            in_speech = self._cue and not self._cue.rest and self._has_paragraphs
            return cue if is_known or not in_speech else None
        if not (name := _bare_name(text)):
            return None
        is_known = name in self.cast or name in self._recurring or text.startswith("@")
        is_marked = name.isupper() or (line.is_bold and bool(self.passages)) or bool(BRACKETED.match(following.text))
        if following.text:
            is_cue = is_known or (is_marked and not (self._cue and self._has_paragraphs))
        else:
            is_cue = self._is_double_spaced and (is_known or (is_marked and bool(self.passages)))
        return Cue(name, ", ".join(BRACKETED.findall(text)) or None, "") if is_cue else None

    def _carries_on(self, line: TextLine) -> bool:
        assert self._cue
        if _ACTION_MARK.match(line.text) or line.is_bullet:
            return False
        if self._open and not re.search(r"[。！？….!?”」\"）)—~～-]$", self._open[-1]) and len(self._open[-1]) > 30:
            return True  # A line that was wrapped.
        return (
            not self._cue.rest
            and not line.is_italic
            and (self._has_paragraphs or not self._open or bool(BRACKETED.fullmatch(line.text)))
        )

    def _speech(self, text: str) -> None:
        assert self._cue
        manner = ", ".join(filter(None, [self._cue.manner, *BRACKETED.findall(text)])) or None
        self._cue = Cue(self._cue.speaker, manner and manner[:200], self._cue.rest)
        words = spoken(text.removeprefix("~"))
        if words and self._open:
            self._open.append(words)
        elif words:
            self._add("line", words, self._cue)
            self._open, self._has_spoken = [words], True
        elif self._cue.rest:  # 林夏：（点头）
            self._add("beat", f"{self._cue.speaker} {manner or ''}")
            self._cue = None

    def _action(self, line: TextLine) -> None:
        text = _ACTION_MARK.sub("", line.text, count=1) if _ACTION_MARK.match(line.text) else line.text
        text = re.sub(r"^\d{1,3}(?:\. |、)", "", text)
        is_marked = text != line.text or line.is_bullet
        if whole := BRACKETED.fullmatch(text):
            text, is_marked = whole[1], True
        is_wrapped = self._open and not re.search(r"[。！？….!?）)】]$", self._open[-1])
        if self._cue or is_marked or not (is_wrapped or (self._has_paragraphs and text.isascii())):
            self._close()
        self._cue = None
        if self._open:
            self._open.append(text)
        elif re.search(r"\w", text) and not (line.raw[0] == ">" and line.raw[-1] == "<"):
            self._add("beat", text)
            self._open = [text]

    def _add(self, kind: str, text: str, cue: Cue | None = None) -> None:
        self._close()
        who = {"speaker": cue.speaker, "manner": cue.manner} if cue else {}
        fields = {"kind": kind, "text": text.strip(), "scene": self._scene, "episode": self._episode}
        self.passages.append(Passage.model_validate(fields | who))

    def _close(self) -> None:
        if self._open:
            self.passages[-1].text = join(self._open)
        self._open = []


def _depth(line: TextLine) -> int:
    return len(line.raw) - len(line.raw.lstrip("#"))


def _bare_name(text: str) -> str | None:
    """The name, if the line holds nothing else but (V.O.) and the like."""
    if len(text) > 80 or _DIRECTION.search(text.partition("(")[0]):
        return None
    name = BRACKETED.sub("", text).strip("@^ ")
    return name if is_name(name) and not name.endswith(".") and not text.startswith(("(", "（")) else None


def _from_prose(passage: Passage, speakers: Speakers) -> list[Passage]:
    found = quotations(passage.text, speakers, is_story=True)
    lines = [passage.model_copy(update={"kind": "line", "text": s.line, "speaker": s.speaker}) for s in found.lines]
    if not lines:
        return [passage]
    *told, last = sentences(found.rest.strip(" ：:，,")) or [""]
    # What is left of the last sentence may be no more than "she said".
    is_action = len(last.split()) > 4 or len(re.findall(r"[\u3400-\u9fff]", last)) > 7
    return [passage.model_copy(update={"text": join(told + [last] * is_action)}), *lines]


def _short_beats(passage: Passage) -> list[Passage]:
    parts = sentences(passage.text) if passage.kind == "beat" else []
    if len(parts) <= _MOST_SENTENCES_PER_BEAT:
        return [passage] if passage.text else []
    return [passage.model_copy(update={"text": join(parts[at : at + 2])}) for at in range(0, len(parts), 2)]
