"""Messages as the trace keeps them, with media by hash, and as they go on the wire."""

import base64
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from PIL import Image

from judge.media.pictures import fit, from_jpeg, to_jpeg
from judge.media.sheets import LONGEST_EDGE
from judge.models.prompts import render
from judge.records.result import Picture
from judge.store.files import Files

Message = dict[str, Any]
Part = dict[str, Any]

_MARK = {"cache_control": {"type": "ephemeral"}}
# For estimates. Pixels by Anthropic's rule, the dearest of the three; video and sound by Gemini's.
_PIXELS_PER_TOKEN = 750
_BYTES_PER_TOKEN = 3.5
_TOKENS_PER_SECOND = {"video": 300, "audio": 32}


def text(words: str) -> Part:
    return {"type": "text", "text": words}


def user(*parts: Part) -> Message:
    return {"role": "user", "content": list(parts)}


def captioned(pictures: Iterable[Picture], step: int | None = None) -> list[Part]:
    return [
        part
        for picture in pictures
        for part in (
            text(render("hosted/caption", caption=picture.caption, step=step)),
            {"type": "picture", "sha256": picture.sha256},
        )
    ]


def shared(parts: list[Part]) -> list[Part]:
    """Notes that other requests begin the same way, up to the end of these parts."""
    return [*parts[:-1], parts[-1] | {"ends_prefix": True}]


def on_wire(messages: list[Message], files: Files, *, marks: bool, edge: int = LONGEST_EDGE) -> list[Message]:
    """New objects throughout, since litellm changes what it is given."""
    wire = [
        message | {"content": [_wire_part(part, files, marks, edge) for part in message["content"]]}
        if isinstance(message.get("content"), list) and message["role"] != "assistant"
        else json.loads(json.dumps(message))
        for message in messages
    ]
    for message in wire if not marks else ():
        # Some servers take only a string from any role but the user's.
        if message["role"] == "system":
            message["content"] = message["content"][0]["text"]
    return wire


def mark_end(wire: list[Message]) -> None:
    """Lets the next round read this one from the cache."""
    last = wire[-1]
    (last["content"][-1] if isinstance(last["content"], list) else last).update(_MARK)


def _wire_part(part: Part, files: Files, marks: bool, edge: int) -> Part:
    kind = part["type"]
    if kind == "text":
        # Some servers join a message's parts with nothing between them.
        return text(part["text"] + "\n\n") | (_MARK if marks and part.get("ends_prefix") else {})
    if kind == "picture":
        return {"type": "image_url", "image_url": {"url": _picture_url(files, part["sha256"], edge)}}
    data = base64.b64encode(files.path(part["sha256"]).read_bytes()).decode()
    if kind == "audio":
        return {"type": "input_audio", "input_audio": {"data": data, "format": "wav"}}
    return {"type": "video_url", "video_url": {"url": f"data:video/mp4;base64,{data}"}}


@lru_cache(maxsize=128)
def _picture_url(files: Files, sha256: str, edge: int) -> str:
    path = files.path(sha256)
    data = path.read_bytes()
    if max(_size(path)) > edge:
        data = to_jpeg(fit(from_jpeg(data), edge))
    return f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"


def _size(path: Path) -> tuple[int, int]:
    with Image.open(path) as image:
        return image.size


def estimated_tokens(messages: list[Message], files: Files, tools: object = ()) -> int:
    """A rough count that needs no tokenizer."""
    tokens = len(json.dumps([messages, tools], ensure_ascii=False).encode()) / _BYTES_PER_TOKEN
    for part in (part for m in messages if isinstance(m.get("content"), list) for part in m["content"]):
        if part["type"] == "picture":
            width, height = _size(files.path(part["sha256"]))
            tokens += min(width * height, LONGEST_EDGE**2) / _PIXELS_PER_TOKEN
        elif part["type"] in _TOKENS_PER_SECOND:
            tokens += part["seconds"] * _TOKENS_PER_SECOND[part["type"]]
    return round(tokens)
