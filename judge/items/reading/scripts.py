"""Reads a script of any supported form."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge import limits
from judge.errors import BadInput
from judge.items.item import Line
from judge.items.reading.fields import Fields, name_key
from judge.items.reading.markup import text_of
from judge.items.reading.numbering import episode_key
from judge.items.reading.records import as_text, names_by_id, pick, table_records
from judge.items.reading.rows import LINE_KEYS, SPEAKER_KEYS, lines_of
from judge.items.reading.screenplay import read_screenplay
from judge.items.reading.speech import spoken
from judge.items.reading.storyboards import DATA_SUFFIXES, load_data
from judge.items.story import Passage, Script
from judge.items.tables import TABLE_SUFFIXES, read_tables

MOST_PASSAGES = 50_000

_EPISODES = {"episodes", "剧集", "分集"}
_SCENES = {"scenes", "场景", "场次"}
_PARTS = {"flow", "elements", "acts", "shots", "items", "data", "body", "正文"}
_ACTIONS = {
    "action",
    "actions",
    "beat",
    "beats",
    "events",
    "description",
    "direction",
    "videoprompt",
    "动作",
    "画面",
    "描述",
    "情节",
}
_DIALOGUE = {"dialogue", "dialogues", "dialog", "lines", "台词", "对白", "对话"}
_WHOLE_TEXTS = {
    "script",
    "screenplay",
    "scripttext",
    "text",
    "content",
    "story",
    "context",
    "continuation",
    "剧本",
    "内容",
}


def read_script(source: Path | str, names: Mapping[str, str] | None = None) -> Script:
    """From a file or from the text itself. `names` gives the names behind ids such as C01."""
    name = source.name if isinstance(source, Path) else "script_text"
    suffix = source.suffix.lower() if isinstance(source, Path) else ""
    ids: dict[str, str] = dict(names or {})
    if isinstance(source, Path) and suffix in DATA_SUFFIXES | TABLE_SUFFIXES:
        data = load_data(source) if suffix in DATA_SUFFIXES else _table_rows(source)
        ids = names_by_id(data) | ids
        walk = _Walk(name)
        is_collection = isinstance(data, list) and all(_is_whole_script(entry) for entry in data) and len(data) > 1
        passages, cast = list(walk.passages(data, "episodes" if is_collection else "", None, None)), walk.cast
    else:
        text = text_of(source) if isinstance(source, Path) else source
        limits.refuse_over(limits.TEXT_BYTES, len(text), "characters", name)
        passages, cast = read_screenplay(text, name)
    limits.refuse_over(MOST_PASSAGES, len(passages), "beats and lines", name)
    if not passages:
        raise BadInput(f"{name} holds no action or dialogue, so it cannot be used as a script.")
    spellings: dict[str, str] = {}

    def named(typed: str) -> str:
        """One spelling for each person, whatever the width of the letters or a stray full stop."""
        person = unicodedata.normalize("NFKC", typed)
        person = ids.get(typed) or ids.get(person, person)
        return spellings.setdefault(person.rstrip(".。"), person)

    for passage in passages:
        passage.speaker = passage.speaker and named(passage.speaker)
        passage.scene = ids.get(passage.scene or "", passage.scene)
    return script_from(passages, [*map(named, cast)], ids)


def script_from(passages: list[Passage], cast: list[str], names: dict[str, str]) -> Script:
    lines = [Line(speaker=passage.speaker, line=passage.text) for passage in passages if passage.kind == "line"]
    people = {person.casefold(): person for person in [*cast, *(line.speaker for line in lines)] if person}
    return Script(
        text="\n".join(_written(passages)),
        beats=[passage.text for passage in passages if passage.kind == "beat"],
        lines=lines,
        characters=list(people.values()),
        scenes=list(dict.fromkeys(passage.scene for passage in passages if passage.scene)),
        passages=passages,
        names=names,
    )


def _written(passages: list[Passage]) -> Iterator[str]:
    """In a layout that `read_screenplay` reads back."""
    episode: str | None = None
    scene: str | None = None
    scenes = 0
    for passage in passages:
        if passage.episode and passage.episode != episode:
            yield f"Episode {passage.episode}"
        if passage.scene and (passage.episode, passage.scene) != (episode, scene):
            yield f"Scene {(scenes := scenes + 1)}: {passage.scene}"
        episode, scene = passage.episode, passage.scene
        manner = f" ({passage.manner})" if passage.manner else ""
        yield (
            f"△ {passage.text}"
            if passage.kind == "beat"
            else f"{passage.speaker or 'Dialogue'}{manner}: {passage.text}"
        )


def _table_rows(path: Path) -> list[dict[str, Any]]:
    fields = Fields()
    keys = {
        "description": "action",
        "prompt": "action",
        "dialogue": "line",
        "narration": "line",
        "characters": "speaker",
    }
    return [
        {"episode": record.episode, "scene": record.scene}
        | {keys.get(fields(name) or "", fields(name) or ""): value for name, value in record.values if value}
        for table in read_tables(path, fields)
        for record in table_records(table, fields)
    ]


def _is_whole_script(entry: Any) -> bool:
    return isinstance(entry, dict) and any(
        (name_key(str(key)) in _WHOLE_TEXTS and isinstance(value, str) and "\n" in value)
        or (name_key(str(key)) in _SCENES and isinstance(value, list))
        for key, value in entry.items()
    )


@dataclass
class _Walk:
    name: str
    cast: list[str] = field(default_factory=list)

    def passages(self, node: Any, key: str, episode: str | None, scene: str | None, n: int = 1) -> Iterator[Passage]:
        """What lies under `key`, in the order in which it is written."""
        if key in _DIALOGUE:
            for line in lines_of(node, None, self.cast):
                yield Passage(kind="line", text=line.line, speaker=line.speaker, scene=scene, episode=episode)
        elif isinstance(node, list):
            for position, entry in enumerate(node, 1):
                yield from self.passages(entry, key, episode, scene, position)
        elif isinstance(node, dict):
            yield from self._mapping(node, key, episode, scene, n)
        elif (text := as_text(node)) and key in _ACTIONS:
            yield Passage(kind="beat", text=" ".join(text.split()), scene=scene, episode=episode)
        elif text:
            found, cast = read_screenplay(text, self.name)
            self.cast += cast
            episode = episode or (str(n) if key in _EPISODES else None)
            yield from (
                p.model_copy(update={"episode": episode or p.episode, "scene": p.scene or scene}) for p in found
            )

    def _mapping(
        self, node: dict[Any, Any], key: str, episode: str | None, scene: str | None, n: int
    ) -> Iterator[Passage]:
        number = pick(node, "episode", "ep", "episodenumber", "episodeid", "集", "集数")
        if key in _EPISODES or isinstance(number, str | int):
            episode = episode_key(as_text(number or pick(node, "id", "number") or n))
        place = pick(
            node,
            "location",
            "heading",
            "sceneheading",
            "scene",
            "sceneid",
            "地点",
            "场景",
            *["name", "id"] * (key in _SCENES),
        )
        scene = as_text(place) if isinstance(place, str | int) else scene
        speaker, words = pick(node, *SPEAKER_KEYS), pick(node, *LINE_KEYS)
        kind = name_key(as_text(pick(node, "type", "kind", "类型")))
        is_line = (
            isinstance(words, str | int | float)
            and kind not in _ACTIONS
            and "\n\n" not in str(words)
            and ((speaker and key not in _SCENES | _EPISODES) or kind in _DIALOGUE or pick(node, "line"))
        )
        if is_line:
            if action := as_text(pick(node, "action", "动作")):
                yield Passage(kind="beat", text=action, scene=scene, episode=episode)
            manner = as_text(pick(node, "delivery", "parenthetical", "emotion", "语气")) or None
            who = as_text(speaker)
            for line in [Line(speaker=who, line=spoken(as_text(words)))] if who else lines_of(words, None, self.cast):
                yield Passage(
                    kind="line", text=line.line, speaker=line.speaker, manner=manner, scene=scene, episode=episode
                )
        elif kind.startswith(("scene", "transition")) and not pick(node, *_PARTS, *_DIALOGUE):
            return
        else:
            found = list(self._children(node, episode, scene))
            outline = pick(node, "synopsis", "summary", "梗概") if key in _EPISODES and not found else None
            yield from found or self.passages(outline, "text", episode, scene)

    def _children(self, node: dict[Any, Any], episode: str | None, scene: str | None) -> Iterator[Passage]:
        keyed = {name_key(str(name)): value for name, value in node.items()}
        if isinstance(cast := pick(node, "characters", "cast", "人物", "角色"), list):
            self.cast += [
                as_text(pick(entry, "name", "姓名") if isinstance(entry, dict) else entry) for entry in cast[:200]
            ]
        texts = [value for name, value in keyed.items() if name in _WHOLE_TEXTS and isinstance(value, str)]
        for level in (_EPISODES, _SCENES):  # Beside these, a description is a summary and no beat.
            if name := next((name for name in keyed if name in level and isinstance(keyed[name], list)), None):
                yield from self.passages(keyed[name], name, episode, scene)
                return
        if texts:
            yield from self.passages("\n".join(texts), "text", episode, scene)
        for name, value in keyed.items():
            is_nested = name in _WHOLE_TEXTS | _PARTS | _EPISODES | _SCENES and isinstance(value, list | dict)
            if is_nested or name in _DIALOGUE or (name in _ACTIONS and not (texts and name == "description")):
                yield from self.passages(value, name, episode, scene)
