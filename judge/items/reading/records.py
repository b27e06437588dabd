"""A storyboard's shots as named values, before those are understood: from tables, and from nested data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from judge.items.reading.fields import TEXT_FIELDS, Fields, name_key
from judge.items.reading.markup import TextLine, tidy
from judge.items.reading.numbering import episode_heading, number_key
from judge.items.reading.screenplay import scene_heading
from judge.items.tables import Table

_LEVELS = {
    "episode": {"episodes", "剧集", "分集", "集"},
    "scene": {"scenes", "场景", "场次", "场景列表", "sequences", "acts"},
    "clip": {"segments", "clips", "片段"},
    "shot": {
        "shots",
        "cuts",
        "shotlist",
        "storyboard",
        "storyboards",
        "panels",
        "rows",
        "frames",
        "分镜",
        "镜头",
        "分镜列表",
        "镜头列表",
    },
}
_SHOT_FIELDS = {"shot", "duration", "framing", "camera", "prompt"}
_TOTAL = re.compile(r"(?:合计|总计|总时长|共计|小计|总|(?:grand |sub)?totals?|sum)(?![a-z])", re.IGNORECASE)
_UNIT = re.compile(r"[(（\[]?(?:s|secs?|seconds|秒|-)[)）\]]?", re.IGNORECASE)


@dataclass
class Record:
    where: str
    """For messages: line 7, or shot 3."""
    values: list[tuple[str, Any]] = field(default_factory=list)
    """Each name as typed, with its text, list or mapping."""
    episode: str | None = None
    scene: str | None = None
    clip: str | None = None
    clip_prompt: str = ""
    """The prompt of the whole clip, which may hold a part for each cut."""
    cut: int = 0
    """The position within the clip, from 1."""


def as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(filter(None, map(as_text, value.values())))
    if isinstance(value, list):
        return "\n".join(filter(None, map(as_text, value)))
    return "" if value is None or isinstance(value, bool) else tidy(str(value))


def pick(data: dict[Any, Any], *names: str) -> Any:
    """The value under the first of these names that is there, however the name is spelt."""
    keyed = {name_key(str(key)): value for key, value in data.items() if value not in (None, "", [])}
    return next((keyed[name] for name in names if name in keyed), None)


def names_by_id(data: Any) -> dict[str, str]:
    """From lists such as characters: [{id: C01, name: 老周}], or characters: {C01: 老周}."""
    names = {}
    for key in ("characters", "cast", "角色", "人物", "scenes", "locations", "props") if isinstance(data, dict) else ():
        listed = pick(data, key)
        pairs = (
            listed.items()
            if isinstance(listed, dict)
            else [(None, entry) for entry in listed]
            if isinstance(listed, list)
            else []
        )
        for own_id, entry in pairs:
            if isinstance(entry, dict):
                own_id, entry = (
                    pick(entry, "id", "characterid", "sceneid", "编号") or own_id,
                    pick(entry, "name", "姓名", "名称"),
                )
            elif not is_id(str(own_id)):
                continue
            if own_id is not None and isinstance(entry, str):
                names[as_text(own_id)] = entry.strip()
    return names


def is_id(name: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{1,5}[_-]?\d{1,4}", name))


def table_records(table: Table, fields: Fields, episode: str | None = None) -> Iterator[Record]:
    """Rows that only hold a heading, units, a total or a remark are no shots."""
    scene = None
    episode = episode_heading(table.sheet) or episode
    shot_columns = [key for key in table.columns if fields(table.columns[key]) in ("shot", "serial")]
    first_column = next(iter(table.columns))
    for row in table.rows:
        filled = {key: text for key, cell in row.cells.items() if (text := tidy(cell))}
        first = next(iter(filled.values()), "")
        is_numbered = any(re.search(r"\d", number_key(filled.get(key, ""))) for key in shot_columns)
        has_text = any(fields(table.columns[key]) in TEXT_FIELDS and cell != first for key, cell in filled.items())
        if not filled or (_TOTAL.match(first) and len(first) < 20 and not is_numbered and not has_text):
            continue
        if all(_UNIT.fullmatch(cell) for cell in filled.values()):
            continue
        if len(set(filled.values())) == 1 and first_column in filled:
            heading, place = episode_heading(first), scene_heading(TextLine(row.line, first, first))
            episode, scene = heading or episode, None if heading else place or scene
            if heading or place or fields(table.columns[first_column]) not in TEXT_FIELDS:
                continue
        values = [(table.columns[key], filled.get(key, "")) for key in table.columns]
        yield Record(f"line {row.line}", values, episode, scene)


def data_records(data: Any, fields: Fields) -> list[Record]:
    records = list(_walk(data, "", Record(""), fields))
    return [replace(record, where=f"shot {n}") for n, record in enumerate(records, 1)]


def _level(key: str) -> str | None:
    return next((level for level, names in _LEVELS.items() if name_key(key) in names), None)


def _entries(value: Any) -> list[tuple[str | None, Any]]:
    """A list's entries, or those of a mapping whose keys are numbers such as shot_1."""
    if isinstance(value, list):
        return [(None, entry) for entry in value]
    if isinstance(value, dict) and value and all(number_key(str(key))[:1].isdigit() for key in value):
        return [(str(key), entry) for key, entry in value.items()]
    return []


def _walk(node: Any, key: str, around: Record, fields: Fields) -> Iterator[Record]:
    level = _level(key)
    entries = _entries(node)
    if not entries and isinstance(node, dict):
        children = sorted(node, key=lambda name: (_level(str(name)) != "shot", _level(str(name)) is None))
        for name in children:
            is_worth_a_look = (
                _level(str(name)) or isinstance(node[name], dict) or name_key(str(name)) in ("data", "items", "result")
            )
            if is_worth_a_look and (
                found := list(_walk(node[name], str(name), _inside(node, None, "", around, fields), fields))
            ):
                yield from found
                return
    for n, (label, entry) in enumerate(entries, 1):
        own_level = "episode" if label and episode_heading(label) else level
        inner = _inside(entry if isinstance(entry, dict) else {}, own_level, label or str(n), around, fields)
        if isinstance(entry, list):
            yield from _walk(entry, "shots", inner, fields)
        elif isinstance(entry, dict) and (nested := list(_walk(_containers(entry), "", inner, fields))):
            yield from nested
        elif values := _shot_values(entry, level, key, fields):
            yield replace(around, values=[("shot", label)] * bool(label) + values, cut=n if around.clip else 0)


def _containers(entry: dict[Any, Any]) -> dict[Any, Any]:
    return {name: value for name, value in entry.items() if _level(str(name)) and _entries(value)}


def _shot_values(entry: Any, level: str | None, key: str, fields: Fields) -> list[tuple[str, Any]]:
    if isinstance(entry, str):
        return [("description", entry)] if level == "shot" else []
    if not isinstance(entry, dict):
        return []
    values = []
    for name, value in entry.items():
        is_group = (
            isinstance(value, dict)
            and fields(str(name)) in (None, "camera", "audio")
            and any(fields(str(k)) for k in value)
        )
        if is_group and name_key(str(name)) not in ("metadata", "meta"):  # camera: {size: wide, movement: pan}
            values += [
                (str(inner) if fields(str(inner)) or not fields(str(name)) else str(name), v)
                for inner, v in value.items()
            ]
        else:
            values.append((str(name), value))
    known = {fields(name) for name, _ in values}
    is_shot = level == "shot" or not key or {fields(str(name)) for name in entry} & _SHOT_FIELDS
    return values if (is_shot and known & TEXT_FIELDS) or level == "shot" else []


def _inside(node: dict[Any, Any], level: str | None, position: str, around: Record, fields: Fields) -> Record:
    """What the shots within an episode, scene or clip take from it."""
    own = {fields(str(name)): as_text(value) for name, value in node.items() if isinstance(value, str | int | float)}
    if level == "episode" or (level != "shot" and own.get("episode")):
        around = replace(around, episode=own.get("episode") or own.get("serial") or position)
    if level == "scene":
        place = as_text(pick(node, "location", "name", "heading", "地点", "名称")) or own.get("scene")
        return replace(around, scene=place or f"scene {own.get('scene_number') or own.get('serial') or position}")
    if level in ("clip", "shot"):
        prompts = [as_text(value) for name, value in node.items() if fields(str(name)) == "prompt"]
        label = as_text(pick(node, "clipid", "segmentid")) or own.get("shot") or own.get("serial") or position
        scene = own.get("scene") or (own.get("scene_number") and f"scene {own['scene_number']}") or around.scene
        return replace(around, clip=label, clip_prompt=max(prompts, key=len, default=""), scene=scene)
    return around
