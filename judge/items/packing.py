"""Turns an item into its stored form, whose files are named by content."""

from collections.abc import Callable
from pathlib import Path

from judge.items.item import Item
from judge.records.stored_item import StoredItem


def pack(item: Item, hash_of: Callable[[Path], str]) -> StoredItem:
    """Keeps each file's name but not its folder, which is nobody else's business."""
    files: dict[str, str] = {}

    def name(path: Path) -> Path:
        sha256 = hash_of(path)
        unique = path.name if files.get(path.name, sha256) == sha256 else f"{sha256[:12]}-{path.name}"
        files[unique] = sha256
        return Path(unique)

    named = item.map_files(name).model_copy(update={"id": item.name})
    return StoredItem(item=named.model_dump(mode="json", exclude_defaults=True), files=files)
