"""Content hashes: the keys of the file store, the evidence cache and reused verdicts."""

import hashlib
import json
from pathlib import Path

from pydantic_core import to_jsonable_python

_as_json = json.JSONEncoder(sort_keys=True, default=to_jsonable_python).encode


def digest(*parts: object) -> str:
    """SHA-256 of any JSON-able values, whatever the order of their keys."""
    return hashlib.sha256(_as_json(parts).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
