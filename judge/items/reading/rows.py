"""From one shot's named values to its row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from judge.items.item import Line
from judge.items.reading.camera_words import camera_move_in, shot_size_in
from judge.items.reading.fields import Fields
from judge.items.reading.numbering import episode_key, number_key
from judge.items.reading.records import Record, as_text, pick
from judge.items.reading.speakers import Speakers, is_person
from judge.items.reading.speech import BRACKETED, QUOTED, cell_lines, cue_in, is_nothing, join, quotations, quoted_text
from judge.items.story import Row

SPEAKER_KEYS = ("speaker", "character", "role", "name", "who", "characterid", "角色", "人物", "说话人")
LINE_KEYS = ("line", "dialogue", "text", "content", "says", "台词", "对白", "内容")
_SOUND_SECTION = re.compile(
    r"overall_soundscape:|non_diegetic_music:|<AUDCAP>|<ENDAUDCAP>|^(?:audio|sound|music|sfx):", re.I | re.M
)
_CUT = re.compile(r"\[Shot \d{1,3}\]")
_SOUND_LABEL = re.compile(r"音效|音乐|配乐|环境音?|背景音乐?|声音|sfx|bgm|music|sound|ambien\w+|audio", re.IGNORECASE)

Values = dict[str, list[Any]]


def grouped(record: Record, fields: Fields) -> Values:
    """The values by field. A column called 镜头 or Shot is the number only if it holds one."""
    values: Values = defaultdict(list)
    for name, value in record.values:
        field, text = fields(name), as_text(value)
        if (
            field == "shot"
            and "shot" not in fields.chosen
            and not (len(text) < 25 and re.search(r"\d", number_key(text)))
        ):
            is_short = len(text) < 25
            field = "framing" if is_short and shot_size_in(text) else "shot" if len(text) < 3 else "description"
        if field and (not is_nothing(text) or (field == "dialogue" and isinstance(value, list | dict))):
            values[field].append(value)
    return values


def make_row(record: Record, values: Values, names: Mapping[str, str], cast: list[str]) -> Row:
    """`names` gives the names behind ids, and `cast` the people known from elsewhere."""

    def text(field: str, between: str = " ") -> str:
        return between.join(dict.fromkeys(map(as_text, values[field])))

    def listed(field: str) -> list[str]:
        return list(dict.fromkeys(names.get(entry, entry) for value in values[field] for entry in _entries(value)))

    subjects = listed("subjects")
    people = listed("characters") + [s for s in subjects if s in cast or is_person(s)]
    whole_prompt = max(map(as_text, values["prompt"]), key=len, default="")
    prompt, sounds = _split_prompt(whole_prompt or record.clip_prompt, 0 if whole_prompt else record.cut)
    description, still = text("description"), text("still")
    speakers = Speakers([*people, *cast], record.clip_prompt or whole_prompt)
    quoted = [quotations(part, speakers) for part in (description, prompt, still)]
    heard = [_sound_cell(as_text(value), speakers) for value in values["audio"]]
    speaker = text("speaker") or None
    lines = [line for value in values["dialogue"] for line in lines_of(value, speaker, [*people, *cast])]
    lines += [line for value in values["narration"] for line in _narration(lines_of(value, speaker, cast))]
    lines += [line for spoken, _ in heard for line in spoken]
    lines = lines or next((found.lines for found in quoted if found.lines), [])
    signs = [sign for value in values["on_screen_text"] for sign in _signs(value)]
    scene = text("scene") or record.scene or (text("scene_number") and f"scene {text('scene_number')}")
    seen = f"{description}\n{prompt}\n{still}".strip()
    framing, camera = text("framing", ", "), text("camera", ", ")
    episode = text("episode") or record.episode
    return Row(
        shot=as_text((values["shot"] or values["serial"] or [""])[0]).removesuffix(".0"),
        episode=episode_key(episode) if episode else None,
        clip=record.clip,
        prompt=_untagged(prompt or description or still),
        description=_untagged(description) if prompt else "",
        still=still if prompt or description else "",
        dialogue=[Line(speaker=names.get(line.speaker or "", line.speaker), line=line.line) for line in lines],
        on_screen_text=list(dict.fromkeys(signs + [sign for found in quoted for sign in found.signs])),
        characters=people,
        scene=names.get(scene, scene) or None,
        props=listed("props") + [subject for subject in subjects if subject not in people],
        camera=camera or camera_move_in(f"{framing}\n{seen}"),
        framing=framing or shot_size_in(camera) or shot_size_in(seen),
        angle=text("angle", ", ") or None,
        lighting=text("lighting", ", ") or None,
        audio=[sound for _, rest in heard for sound in rest] + sounds,
        transition=text("transition") or None,
    )


def lines_of(value: Any, speaker: str | None, cast: list[str]) -> list[Line]:
    """From text, {speaker, line}, {name: line} or a list of these."""
    if isinstance(value, list):
        return [line for entry in value for line in lines_of(entry, speaker, cast)]
    if not isinstance(value, dict):
        return cell_lines(as_text(value), speaker, cast)
    if (words := pick(value, *LINE_KEYS)) is not None or pick(value, *SPEAKER_KEYS):
        who = as_text(pick(value, *SPEAKER_KEYS)) or speaker
        return cell_lines(f"{who}: {as_text(words)}", who, [who]) if who else cell_lines(as_text(words))
    return [line for who, said in value.items() for line in cell_lines(as_text(said), str(who), cast)]


def _narration(lines: list[Line]) -> list[Line]:
    """One unnamed voice has one turn, however its text is broken."""
    return (
        [Line(line=join([line.line for line in lines]))] if lines and not any(line.speaker for line in lines) else lines
    )


def _entries(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for entry in value:
            name = as_text(pick(entry, "name", "id", "姓名", "名称") if isinstance(entry, dict) else entry)
            yield from [name] * (not is_nothing(name))
    elif isinstance(value, dict):
        yield from [as_text(name)] if (name := pick(value, "name", "id")) else map(str, value)
    else:
        parts = re.split(
            r"[、,，;；/|\n&]|(?<=[\u3400-\u9fff])\s(?=[\u3400-\u9fff])", BRACKETED.sub("", as_text(value))
        )
        yield from (part.strip() for part in parts if not is_nothing(part.strip()))


def _signs(value: Any) -> Iterator[str]:
    for part in re.split(r"\n|\s\|\s", as_text(value)):
        whole = QUOTED.fullmatch(part.strip())
        yield from [quoted_text(whole) if whole else part.strip()] * (not is_nothing(part))


def _sound_cell(text: str, speakers: Speakers) -> tuple[list[Line], list[str]]:
    """The lines in a cell that mixes them with sounds, and the sounds."""
    lines, sounds = [], []
    for part in re.split(r"\n|(?<=[”」\"。！？\s])/|[;；]", text):
        cue = cue_in(part.strip())
        if cue and not _SOUND_LABEL.fullmatch(cue.speaker) and not QUOTED.search(part):
            lines += cell_lines(part)
            continue
        found = quotations(part, speakers)
        lines += found.lines
        rest = re.split(r"[:：]", found.rest)[-1] if found.lines else found.rest
        sounds += [rest.strip(" /,，")] * (not is_nothing(rest))
    return lines, sounds


def _split_prompt(prompt: str, cut: int) -> tuple[str, list[str]]:
    """What is seen in this cut (0 for all), and the sounds that the prompt asks for."""
    seen, *sounds = _SOUND_SECTION.split(prompt)
    seen = seen.rpartition("integrated_multimodal_description:")[2]
    before, *cuts = _CUT.split(seen)
    if cut:
        # Without a part of its own, only the first cut takes the clip's prompt, or its lines would be said again.
        seen = cuts[cut - 1] if cut <= len(cuts) else seen if cut == 1 and not cuts else ""
        seen = re.sub(r"^\s*At [\d:.]{4,12}, ", "", seen)
    elif len(cuts) == 1:
        seen = before + cuts[0]
    return seen.strip(), [sound.strip() for sound in sounds if not is_nothing(sound.strip())]


def _untagged(prompt: str) -> str:
    """Without the generator's own markup."""
    prompt = QUOTED.sub(lambda found: f"“{quoted_text(found)}”" if found[1] else found[0], prompt)
    return re.sub(r" ?\(S\d{1,2}\)", "", re.sub(r"<(Picture \d{1,2})>", r"\1", prompt))
