"""Storyboards written as numbered prose: 镜头1（3秒）, Shot 1: or just 1., with or without labelled fields."""

import re
from collections import Counter
from collections.abc import Iterator

from judge.items.reading.camera_words import shot_size_in
from judge.items.reading.durations import timing
from judge.items.reading.fields import Fields
from judge.items.reading.markup import TextLine
from judge.items.reading.numbering import NUMBER, episode_heading
from judge.items.reading.records import Record
from judge.items.reading.screenplay import scene_heading
from judge.items.reading.speech import QUOTED, cue_in, split_turns

_LABEL = r"\d{1,4}(?:[-.]\d{1,3}(?![\d.]*\s?[s秒]))?[A-Za-z]?(?![A-Za-z])"
_NAMED = re.compile(
    rf"[【\[]?(?:(?:分镜头?|镜头|镜号|镜|鏡頭|shot|cut|panel)\s?[:：#]?\s?({_LABEL}"
    rf"|{NUMBER}(?![\u3400-\u9fff]))|第\s?({NUMBER})\s?个?镜头?)[】\]]?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[（(]?(\d{1,4})(?:[.．](?!\d)|[、)）]|[:：](?!\d))")
_FIELD = re.compile(
    r"(?:^|(?<=[\s|｜;；,，。/]))(?:([^\s:：|｜;；,，。.【】]{1,20}(?: [A-Za-z]{2,12})?)\s?[:：]"
    r"|【([^】]{1,12})】[:：]?)"
)
_SEPARATORS = " \t:：.。、,，;；|｜—–-"
_REMARKS = re.compile(
    r"备注|注|说明|情绪|氛围|构图|节奏|功能|目的|特效|风格|色彩|notes?|mood|emotion|purpose|style|lens|vfx|composition",
    re.I,
)


def shot_headings(lines: list[TextLine], *, named: bool) -> dict[int, re.Match[str]]:
    """By line number. Remarks on single shots, set differently from the shots themselves, are left out."""
    pattern = _NAMED if named else _NUMBERED
    found = [(line, match) for line in lines if "|" not in line.raw[:1] and (match := pattern.match(line.text))]
    found = [(line, match) for line, match in found if named or not scene_heading(line)]
    usual = Counter(line.is_bullet for line, _ in found).most_common(1)
    return {line.number: match for line, match in found if line.is_bullet == usual[0][0]}


def prose_records(lines: list[TextLine], headings: dict[int, re.Match[str]], fields: Fields) -> list[Record]:
    records: list[Record] = []
    episode = scene = None
    is_open, last = False, "description"
    for line in lines:
        if heading := headings.get(line.number):
            record = Record(f"line {line.number}", [("shot", heading[heading.lastindex or 0])], episode, scene)
            rest, seconds = _take_duration(line.text[heading.end() :])
            record.values += [("duration", seconds)] * bool(seconds) + list(_values(rest, "description", fields))
            records.append(record)
            is_open, last = True, "description"
        elif number := episode_heading(line.text):
            episode, scene, is_open = number, None, False
        elif not line.is_bullet and (place := scene_heading(line)):
            scene, is_open = place, False
        elif line.is_rule or (line.is_heading and not fields(line.text)):
            is_open = False
        elif (
            is_open and re.fullmatch(r"[^:：，。,]{1,24}[:：]?", line.text) and fields(line.text.strip("【】"))
        ):  # A label with its value on the next lines.
            last = line.text.strip("【】:：")
        elif is_open and line.text:
            records[-1].values += _values(line.text, last, fields)
            last = (
                last if not _FIELD.match(line.text) or not fields(_FIELD.split(line.text)[1] or "") else "description"
            )
    return records


def _take_duration(text: str) -> tuple[str, str]:
    """A heading's words without the duration, which stands in brackets or between separators."""
    for part in re.finditer(r"(?:[^()（）\[\]【】,，|｜;；。、.]|\.(?! )){1,40}", text[:2000]):
        words = part[0].strip(_SEPARATORS)
        lead = re.match(r"[\d:.\s–~-]{1,30}(?:s(?:ec\w*)?\b|秒)?", words)
        for typed in (words, lead[0].strip(_SEPARATORS) if lead and part.start() < 3 else ""):
            if re.search(r"[s秒:]", typed, re.IGNORECASE) and timing(typed):
                rest = text[: part.start()] + text[part.start() :].replace(typed, "", 1)
                rest = re.sub(r"[,，]\s*(?=[,，。.])", "", rest)
                return re.sub(r"[(（\[【][\s,，]*[)）\]】]", "", rest).strip(
                    _SEPARATORS.replace("。", "").replace(".", "")
                ), typed
    return text.lstrip(_SEPARATORS), ""


def _values(text: str, default: str, fields: Fields) -> Iterator[tuple[str, str]]:
    labels = [found for found in _FIELD.finditer(text) if fields(found[1] or found[2])]
    free = text[: labels[0].start() if labels else None].lstrip(_SEPARATORS).rstrip(" |｜")
    for part in split_turns(free, ()):
        cue = cue_in(part)
        if cue and _REMARKS.fullmatch(cue.speaker):
            yield cue.speaker, cue.rest
        elif cue and not shot_size_in(cue.speaker):
            # After a quoted line, the description may go on.
            said = QUOTED.match(cue.rest)
            after = cue.rest[said.end() :] if said else ""
            yield "dialogue", part.removesuffix(after)
            yield default, after
        else:
            yield default, part
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), None], strict=False):
        yield label[1] or label[2], text[label.end() : end].strip(" |｜;；,，/")
