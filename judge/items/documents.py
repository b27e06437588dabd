"""Text, YAML and JSON from users' files, within the limits."""

import json
from pathlib import Path
from typing import Any

import yaml

from judge import limits
from judge.errors import BadInput, TooLarge

TEXT_SUFFIXES = frozenset(
    {".txt", ".text", ".md", ".markdown", ".fountain", ".spmd", ".docx"}
    | {".json", ".jsonl", ".yaml", ".yml", ".csv", ".tsv", ".xlsx"}
)


def check_file(path: Path, most_bytes: int) -> None:
    if not path.is_file():
        raise BadInput(f"{path} is a folder, not a file." if path.is_dir() else f"{path} does not exist.")
    size = path.stat().st_size
    if not size:
        raise BadInput(f"{path.name} is empty.")
    limits.refuse_over(most_bytes, size, "bytes", path.name)


def read_text(path: Path) -> str:
    check_file(path, limits.TEXT_BYTES)
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


class _TextLoader(yaml.CSafeLoader):
    """Leaves scalars as typed: YAML would read shot 010 as 8, 1:30 as 90 and the line "No" as false."""


for _kind in ("bool", "int", "float", "timestamp"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", lambda _loader, node: node.value)


def parse_data(text: str, name: str) -> Any:
    """JSON if the name ends in .json or .jsonl, else YAML, whose scalars all stay text."""
    try:
        data = json.loads(text) if name.lower().endswith((".json", ".jsonl")) else _parse_yaml(text, name)
    except (ValueError, yaml.YAMLError) as error:
        raise BadInput(f"{name} cannot be read: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise TooLarge(f"{name} is nested more than {limits.NESTING} deep.") from None
    _check_size(data, name)
    return data


def read_data(path: Path) -> Any:
    return parse_data(read_text(path), path.name)


def read_shipped_yaml(path: Path) -> Any:
    """One of our own files. The guards against deep and vast documents take as long as the reading."""
    return yaml.load(path.read_bytes(), _TextLoader)


def _parse_yaml(text: str, name: str) -> Any:
    depth = 0
    for event in yaml.parse(text, _TextLoader):  # The C loader recurses without a guard, so count first.
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        limits.refuse_over(limits.NESTING, depth, "levels of nesting", name)
    return yaml.load(text, _TextLoader)


def _check_size(data: object, name: str) -> None:
    """Counts a YAML alias each time that it is used, as validation would."""
    level, values = [data], 0
    for _ in range(limits.NESTING + 1):
        containers = [
            node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)
        ]
        values += sum(map(len, containers))
        limits.refuse_over(limits.VALUES_PER_DOCUMENT, values, "values", name)
        level = [child for container in containers for child in container]
    if level:
        raise TooLarge(f"{name} is nested more than {limits.NESTING} deep.")
