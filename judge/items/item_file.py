"""Tells an item file from a storyboard: both may be YAML or JSON."""

from pathlib import Path

from judge.errors import BadInput
from judge.items.documents import read_data


def is_item_file(path: Path) -> bool:
    if path.suffix.lower() not in (".yaml", ".yml", ".json"):
        return False
    try:
        data = read_data(path)
    except BadInput:  # Whoever reads it as an artefact names the fault.
        return False
    return isinstance(data, dict) and "artefact" in data
