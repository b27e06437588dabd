"""Turns a stored item back into one with files. A path in it is only ever looked up among its uploads."""

from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from judge import limits
from judge.errors import BadInput
from judge.items.documents import parse_data
from judge.items.item import Item
from judge.records.stored_item import StoredItem
from judge.store.files import Files


def checked(stored: StoredItem, files: Files, source: str) -> Item:
    """For an item from a request: it is well formed, and all its files are uploaded. None is fetched or opened."""
    whole_text(dict(stored), source)
    item, hashes = _parsed(stored, source)
    limits.refuse_over(limits.FILES_PER_ITEM, len(hashes), "files", source)
    for name, sha256 in hashes.items():
        if not files.has(sha256):
            raise BadInput(f"{source}: {str(name)[:200]!r} is not uploaded. First PUT it to /v1/files/{sha256}.")
    return item


def whole_text(data: object, source: str) -> Any:
    """JSON can spell half a surrogate pair, which nothing can store or send."""
    try:
        return parse_data(to_json(data).decode(), f"{source}.json")
    except PydanticSerializationError:
        raise BadInput(f"{source} is nested too deep, or holds text that is not Unicode.") from None


def unpack(stored: StoredItem, files: Files, parsed: Item | None = None) -> Item:
    item, hashes = _parsed(stored, "item", parsed)
    return item.map_files(lambda name: files.named(hashes[name], name.name)).model_copy(update={"id": item.name})


def _parsed(stored: StoredItem, source: str, parsed: Item | None = None) -> tuple[Item, dict[Path, str]]:
    item = parsed or Item.parse(stored.item, source)
    uploads = {Path(name): sha256 for name, sha256 in stored.files.items()}
    named = item.files()
    for name in named:
        if name not in uploads:
            raise BadInput(f"{source} names {str(name)[:200]!r}, which is not among its `files`.")
    return item, {name: uploads[name] for name in named}
