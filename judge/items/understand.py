"""Reads the script and storyboard that an item names, and fills its context from them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.errors import BadInput
from judge.items.item import Character, Context, Item, Reference
from judge.items.reading.numbering import episode_key, number_key
from judge.items.reading.records import is_id
from judge.items.reading.scripts import read_script, script_from
from judge.items.reading.storyboards import read_storyboard
from judge.items.story import Row, Script, Storyboard

_PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".bmp", ".tif", ".tiff"})
_SEQUENCE_STAGES = ("episode_keyframes", "episode", "drama")


@dataclass(frozen=True)
class Understood:
    context: Context
    script: Script | None = None
    storyboard: Storyboard | None = None
    """The artefact itself when that is text; else the context's, cut down to the chosen episode or shot."""
    notes: list[str] = field(default_factory=list)
    """What a user may not expect, for `judge inspect`."""


def understand(item: Item, artefact_is_text: bool) -> Understood:
    context = item.context
    script = script_of(context)
    board = None
    if path := item.artefact[0] if artefact_is_text else context.storyboard:
        board = storyboard_of(path, context, script)
        if (shots := [context.shot] if context.shot else context.shots) and not artefact_is_text:
            rows = [row for shot in shots for row in _rows_of_shot(board, shot, path.name)]
            board = board.model_copy(update={"rows": rows})
    if script and board and not context.episode:
        script = _part_of(script, board.episodes)
    if artefact_is_text or not board:
        return Understood(context, script, board, board.notes if board else [])
    is_one_shot = bool(context.shot) or len(board.rows) == 1
    if not is_one_shot and (doubt := _doubt(item, board)):
        return Understood(context, script, board, [*board.notes, doubt])
    fields = _of_sequence(board) | (_of_shot(board.rows, _is_picture(item)) if is_one_shot else {})
    # An empty list that was typed is given too: it says that nobody speaks.
    context = context.model_copy(update={k: v for k, v in fields.items() if v and k not in _given(context)})
    if script and (context.shot or context.shots):  # A part is not held to the whole episode's lines and beats.
        script = script.model_copy(update={"lines": context.dialogue, "beats": [], "passages": []})
    ids = _distinct(name for row in board.rows for name in (*row.characters, *row.props) if is_id(name))
    unnamed = f"No name is known for {', '.join(ids[:8])}. Give each character in the context an `id`."
    return Understood(context, script, board, board.notes + [unnamed] * bool(ids))


def script_of(context: Context) -> Script | None:
    source = context.script_text or context.script
    return _part_of(read_script(source, _names(context)), _distinct([context.episode])) if source else None


def storyboard_of(path: Path, context: Context, script: Script | None) -> Storyboard:
    """Cut down to the context's episode."""
    cast = [*(person.name for person in context.characters), *(script.characters if script else ())]
    board = read_storyboard(path, context.columns, script.names if script else _names(context), cast)
    return _rows_of_episode(board, context.episode, path.name)


def _names(context: Context) -> dict[str, str]:
    parts = (*context.characters, *context.scenes)
    return {part.id: part.name for part in parts if part.id}


def _given(context: Context) -> set[str]:
    return {name for name in context.model_fields_set if getattr(context, name) is not None}


def _doubt(item: Item, board: Storyboard) -> str | None:
    """Why the rows cannot be taken for this artefact. Filling its context would charge it with others' lines."""
    if item.stage not in _SEQUENCE_STAGES and len(item.artefact) < 2:
        return "No row fills the context: give `shot` for one shot, or `stage: episode` for a whole episode."
    if len(board.episodes) > 1 and item.stage != "drama":
        return "No row fills the context: give `episode` for one episode, or `stage: drama` for all of them."
    return None


def _is_picture(item: Item) -> bool:
    return any(path.suffix.lower() in _PICTURE_SUFFIXES for path in item.artefact[:1])


def _rows_of_episode(board: Storyboard, episode: str | None, name: str) -> Storyboard:
    if not episode or not board.episodes:
        return board
    rows = [row for row in board.rows if row.episode == episode_key(episode)]
    if not rows:
        raise BadInput(f"{name} has no episode {episode[:40]!r}. It has: {_some(board.episodes)}.")
    return board.model_copy(update={"rows": rows})


def _rows_of_shot(board: Storyboard, shot: str, name: str) -> list[Row]:
    if not (rows := rows_numbered(board, shot, name)):
        raise BadInput(f"{name} has no shot {shot[:40]!r}. It has: {_some([row.shot for row in board.rows])}.")
    return rows


def rows_numbered(board: Storyboard, shot: str, name: str) -> list[Row]:
    """One row, all the cuts of one clip, or none."""
    key, rows = number_key(shot), board.rows
    found = [row for row in rows if row.shot == shot] or [row for row in rows if number_key(row.shot) == key]
    cuts = [] if found else [row for row in rows if row.clip and number_key(row.clip) == key]
    if not found and not cuts and not any(row.clip for row in rows):  # 3 picks E01-03, if no other ends so.
        found = [row for row in rows if not number_key(row.shot).isdigit() and _last_number(row.shot) == key]
    if len(episodes := _distinct(row.episode for row in found + cuts)) > 1:
        raise BadInput(f"{name} has a shot {shot[:40]!r} in several episodes ({_some(episodes)}). Give `episode` too.")
    if len(found) > 1:
        raise BadInput(f"{name} has {len(found)} shots numbered {shot[:40]!r}: {_some([row.shot for row in found])}.")
    return found or cuts


def _last_number(label: str) -> str:
    return number_key(number_key(label).rpartition("-")[2])


def _part_of(script: Script, episodes: list[str]) -> Script:
    if not episodes or not script.episodes:
        return script
    keys = set(map(episode_key, episodes))
    passages = [passage for passage in script.passages if passage.episode in keys]
    if not passages:
        raise BadInput(f"The script has no episode {_some(episodes)[:80]}. It has: {_some(script.episodes)}.")
    text = "\n".join(passage.text for passage in passages).casefold()
    return script_from(passages, [name for name in script.characters if name.casefold() in text], script.names)


def _of_sequence(board: Storyboard) -> dict[str, Any]:
    rows = board.rows
    people = _distinct(name for row in rows for name in row.characters if not is_id(name))
    places = _distinct(row.scene for row in rows if row.scene and not is_id(row.scene.replace(" ", "")))
    return {
        "dialogue": [line for row in rows for line in row.dialogue],
        "on_screen_text": _distinct(text for row in rows for text in row.on_screen_text),
        "characters": [Character(name=name) for name in people],
        "scenes": [Reference(name=name) for name in places],
        "props": _distinct(prop for row in rows for prop in row.props if not is_id(prop)),
        "audio": _distinct(sound for row in rows for sound in row.audio),
        "style": board.style,
    }


def _of_shot(cuts: list[Row], is_picture: bool) -> dict[str, Any]:
    durations = [row.duration for row in cuts if row.duration]
    alone = cuts[0] if len(cuts) == 1 else None
    fields = {
        "prompt": "\n".join((is_picture and row.still) or row.prompt for row in cuts).strip(),
        "camera": alone and alone.camera,
        "framing": alone and ", ".join(filter(None, (alone.framing, alone.angle))),
        "duration": sum(durations) if len(durations) == len(cuts) else None,
        "structure": None if alone else "multi_shot",
    }
    return fields | (dict.fromkeys(("camera", "duration", "structure")) if is_picture else {})


def _distinct(names: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, names)))


def _some(labels: list[str]) -> str:
    return ", ".join(label[:40] for label in (labels if len(labels) <= 12 else [*labels[:10], "…", labels[-1]]))
