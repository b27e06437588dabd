"""An item as it is kept and sent: its files by name, and each name's content by hash."""

from typing import Any

from judge.records.place import Record


class StoredItem(Record):
    item: dict[str, Any]
    """The item's fields. A path in it is only a key of `files`, and is never opened."""
    files: dict[str, str]
    """Name to SHA-256."""
