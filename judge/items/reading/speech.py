"""Spoken lines and signs, as they are written in scripts, in cells and inside prompts."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from judge.items.item import Line
from judge.items.reading.speakers import Speakers

QUOTED = re.compile(
    r"<[dS]>\s?(?:\[[A-Za-z ]{2,20}\])?([^<>]{1,2000})(?:</d>|<E>)"
    r'|“([^“”]{1,2000})”|「([^「」]{1,2000})」|『([^『』]{1,2000})』|"([^"\n]{1,2000})"'
    r"|(?<![^\s:,：(])['‘]((?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500})['’](?!\w)"
)
BRACKETED = re.compile(r"[（(【\[]([^（()）【】\[\]]{0,200})[）)】\]]")
_CUE = re.compile(
    r"[【\[]?(?P<name>[^\W\d][\w·.'’&/、 #-]{0,39}?)[】\]]?"
    r"\s?(?P<manner>(?:[（(【\[][^（()）【】\[\]]{0,120}[）)】\]]\s?){0,3})"
    r"[:：](?!//)"
)
_OFF_SCREEN = re.compile(
    r"(?<=[^\sA-Za-z])\s?(?:O\.?S|V\.?O|画外音?|内心独白|内心|心声|独白)\.?$| [OV]\.?[SO]\.?$", re.IGNORECASE
)
_NARRATIVE = re.compile(
    r"[着了是说写问喊]|(?<=..)道$|^[他她它我你这]|显示|传来|响起|出现|\b(?:says?|reads?|is|are|he|she|it|they)\b", re.I
)
_NOTHING = re.compile(
    r"[\W_]*(?:无|暂无|没有|空|略|待定|(?:无|没有)(?:台词|对白|对话|字幕|旁白|声音|音效|人物|道具)|n/?a"
    r"|none|null|nil|(?-i:NaN|nan)|tbd|tbc"
    r"|no (?:dialogue|dialog|lines?|speech|text|music|sound)|silent|silence)?[\W_]*",
    re.IGNORECASE,
)
_SPEECH = re.compile(
    r"\b(?:sa(?:ys?|id|ying)|ask|answer|repl[yi]|whisper|murmur|mutter|shout|call|yell|tell|add|scream"
    r"|exclaim|speak|cr[yi]"
    r"|snap|continu|respond|narrat|voice|line|dialogue)(?:e?s|e?d|ing|e)?\b|[说问喊叫答道吼骂]|开口"
    r"|低语|嘀咕|旁白|台词|画外音|独白|喃喃",
    re.IGNORECASE,
)
_WRITING = re.compile(
    r"\b(?:read(?:s|ing)?|labell?ed|written|writes|spell\w*|printed|marked|text|words?|captions?"
    r"|subtitles?|titled?|letter\w*"
    r"|signs?|screen|banner|logo|tag|note|poster|display\w*)\b|写|印着|刻着|字迹|笔迹|字样|字幕|文字"
    r"|[大个]字|招牌|标语|屏幕|显示|回复|留言|短信",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[。！？；\n]|(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!?](?=\s)")
_LEAD = 400  # Characters before a quotation in which its speaker is sought.


@dataclass(frozen=True)
class Cue:
    speaker: str
    manner: str | None
    rest: str


@dataclass(frozen=True)
class Quotations:
    lines: list[Line]
    signs: list[str]
    rest: str
    """The text without the spoken lines."""


def is_nothing(text: str) -> bool:
    """Whether a cell only says that it is empty."""
    return len(text) < 30 and bool(_NOTHING.fullmatch(text))


def is_name(text: str) -> bool:
    words = text.split()
    if _NARRATIVE.search(text) or not re.fullmatch(r"[^\W\d][\w·.'’&/、 #-]{0,39}", text):
        return False
    if re.search(r"[\u3400-\u9fff]", text):
        return all(len(part) <= 7 for part in re.split(r"[、/&·]", _OFF_SCREEN.sub("", text))) and len(words) <= 2
    return len(words) <= 2 or (len(words) <= 4 and not words[-1].islower())


def cue_in(text: str, cast: Collection[str] = ()) -> Cue | None:
    """Splits `林夏（低声）：走吧` at its colon, if a name stands before that."""
    if not (found := _CUE.match(text)):
        return None
    name, manners = found["name"].strip(), BRACKETED.findall(found["manner"])
    if name not in cast and (name[-1:] in "说道问喊" and is_name(bare := name.rstrip("说道问喊")) and len(bare) <= 3):
        name = bare
    if name not in cast and not is_name(name):
        return None
    if name not in cast and (off := _OFF_SCREEN.search(name)) and off.start() > 1:
        name, manners = name[: off.start()], [off[0].strip(), *manners]
    return Cue(name, ", ".join(manners) or None, text[found.end() :].strip())


def spoken(text: str) -> str:
    """Without directions in brackets, or quotation marks around the whole."""
    text = " ".join(BRACKETED.sub("", text).split())
    whole = QUOTED.fullmatch(text.rstrip("。.;；/| ")) or QUOTED.fullmatch(text)
    return quoted_text(whole) if whole else text


def quoted_text(found: re.Match[str]) -> str:
    return found[found.lastindex or 0].strip()


def cell_lines(text: str, speaker: str | None = None, cast: Collection[str] = ()) -> list[Line]:
    """The lines in a dialogue cell. One that names nobody carries on with the speaker before it."""
    lines = []
    for turn in split_turns(text, cast):
        if cue := cue_in(turn, cast):
            speaker, turn = cue.speaker, cue.rest
        elif (
            tagged := re.match(r"[【\[]([^】\]]{1,20})[】\]]|([^“「\"]{1,20})(?=[“「\"].*[”」\"]$)", turn)
        ) and is_name(name := BRACKETED.sub("", tagged[1] or tagged[2]).strip()):
            speaker, turn = name, turn[tagged.end() :]
        if not is_nothing(words := spoken(turn)) or (cue and re.search(r"\w", words) and words not in ("无", "N/A")):
            lines.append(Line(speaker=speaker, line=words))
    return lines


def split_turns(text: str, cast: Collection[str]) -> list[str]:
    turns = []
    for part in re.split(r"\n|\s[|/]\s|｜", text):
        start = 0
        for end in re.finditer(r"[。！？…”」；.!?;\"）)/|]\s?|(?<=[\u3400-\u9fff])\s", part):
            before = part[max(start, end.end() - 200) : end.end()]
            inside = before.count("“") > before.count("”") or before.count('"') % 2
            is_title = re.search(r"\b(?:(?i:Mrs?|Ms|Dr|Prof)|[A-Z])\.\s?$", before)
            if not inside and not is_title and cue_in(part[end.end() : end.end() + 200], cast):
                turns.append(part[start : end.end()].rstrip("/|;； "))
                start = end.end()
        turns.append(part[start:])
    return [turn.strip() for turn in turns if turn.strip()]


def quotations(text: str, speakers: Speakers, *, is_story: bool = False) -> Quotations:
    """Sorts what stands in quotation marks into speech and writing. In a story, a quoted sentence is speech."""
    lines: list[Line] = []
    text = text.replace("\\'", "＇")  # An escaped quotation mark ends nothing.
    signs, rest, at, was_sign = [], [], 0, False
    for found in QUOTED.finditer(text):
        between, words = text[at : found.start()], quoted_text(found)
        lead = _SENTENCE_END.split(between[-_LEAD:].rstrip())[-1]
        trail = re.split(r'[。！？.!?\n“"「<]', text[found.end() : found.end() + 60])[0]
        kind = "speech" if found[1] else _kind(lead, words, trail, is_story)
        if kind is None and was_sign and re.fullmatch(r"\s*(?:and|or|[,，、和与及])?\s*", between):
            kind = "writing"
        if kind == "speech" and words:
            named_after = not lead.strip() or not (_SPEECH.search(lead) or lead.endswith((":", "：")) or found[1])
            speaker = speakers.of(
                trail if named_after else lead, text[max(0, found.start() - 4 * _LEAD) : found.start()]
            )
            if lines and lines[-1].line[-1] in ",，" and len(between) < 30:  # "Well," she said, "go."
                lines[-1] = Line(speaker=lines[-1].speaker, line=join([lines[-1].line, words]))
            else:
                lines.append(Line(speaker=speaker, line=words))
        elif kind == "writing":
            signs.append(words.rstrip(",") if words[-1:] != "." or " " in words else words[:-1])
        rest += [between, " " if kind == "speech" else found[0]]
        at, was_sign = found.end(), kind == "writing"
    return Quotations(lines, list(dict.fromkeys(filter(None, signs))), " ".join(("".join(rest) + text[at:]).split()))


def _kind(lead: str, words: str, trail: str, is_story: bool) -> str | None:
    near = lead[-60:]
    said = max((found.end() for found in _SPEECH.finditer(near)), default=0)
    written = max((found.end() for found in _WRITING.finditer(near)), default=0)
    is_sentence = bool(re.search(r"[。！？…，.!?,—]$", words))
    introduced = near.rstrip().endswith((":", "："))
    if written and (not said or re.search(r"(?:sign|text|note|screen|tag|banner)s? (?:that |which )?say", near)):
        is_close = len(near) - written <= (6 if re.search(r"[\u3400-\u9fff]", near) else 25)
        return "writing" if is_close else "speech" if introduced and is_sentence else None
    if written > said:
        return "speech" if is_sentence and len(near) - written > 8 else "writing"
    if said and (introduced or is_sentence or len(near) - said <= 2):
        return "speech"
    if introduced and (is_sentence or cue_in(re.split(r"[,，/]", near)[-1].strip())):
        return "speech"
    if is_sentence and (is_story or _SPEECH.search(trail)):
        return "speech"
    return "writing" if _WRITING.search(trail[:12]) and "gestur" not in near else None


def join(parts: list[str]) -> str:
    """With spaces, except between Chinese characters."""
    return re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef…]) (?=[\u3000-\u9fff\uff00-\uffef])", "", " ".join(parts))


def sentences(text: str) -> list[str]:
    parts = re.split(
        r"(?<=[。！？])(?![”」。！？])|(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)(?<=[.!?])\s+(?=[^a-z])|\n", text
    )
    return [part.strip() for part in parts if re.search(r"\w", part)]
