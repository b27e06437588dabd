"""Loads rubric files, and finds dimensions by id, paper code or glob."""

from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from judge.errors import BadInput, explain, unknown
from judge.items.documents import read_data, read_shipped_yaml
from judge.records.stage import STAGES, Stage
from judge.rubric.dimension import SHIPPED, Dimension


class Catalogue:
    def __init__(self, folder: Path | None = None) -> None:
        """Our dimensions, with those in `folder` added or put in their place."""
        dimensions = _ours() | (_theirs(folder) if folder else {})
        ordered = sorted(dimensions.values(), key=lambda d: (not d.id.startswith(d.stage), STAGES.index(d.stage), d.id))
        self._dimensions = {dimension.id: dimension for dimension in ordered}

    def __iter__(self) -> Iterator[Dimension]:
        return iter(self._dimensions.values())

    def __contains__(self, dimension_id: str) -> bool:
        return dimension_id in self._dimensions

    def __getitem__(self, name: str) -> Dimension:
        """By id or paper code, in any letter case."""
        wanted = name.strip().lower()
        found = self._dimensions.get(wanted) or next((d for d in self if wanted in map(str.lower, d.aliases)), None)
        if found is None:
            raise BadInput(unknown("dimension", name, self._dimensions))
        return found

    def select(self, names: Iterable[str], stage: Stage | None = None) -> list[Dimension]:
        """No name means the stage's defaults. A glob keeps to the stage, if it matches anything there."""
        chosen = [dimension for name in names for dimension in self._matching(name, stage)]
        return list({d.id: d for d in chosen}.values()) or [d for d in self if d.default and stage in (None, d.stage)]

    def _matching(self, name: str, stage: Stage | None) -> list[Dimension]:
        if not is_glob(name):
            return [self[name]]
        matches = [d for d in self if fnmatchcase(d.id, name.strip().lower())]
        if not matches:
            raise BadInput(unknown("dimension", name, self._dimensions))
        matches = [d for d in matches if d.stage == stage] or matches
        return [d for d in matches if d.default] or matches


def is_glob(name: str) -> bool:
    return any(sign in name for sign in "*?[")


@cache
def _ours() -> dict[str, Dimension]:
    found = _read_folder(Path(str(files("judge_rubrics"))), read_shipped_yaml, SHIPPED)
    return {dimension.id: dimension for _, dimension in found}


def _theirs(folder: Path) -> dict[str, Dimension]:
    # Checking against the tools imports them all, so our own files get that check in the tests instead.
    from judge.rubric.tool_references import check_tool_references

    found = list(_read_folder(folder, read_data))
    if not found:
        raise BadInput(f"There is no rubric (*.yaml) in {folder}.")
    for path, dimension in found:
        check_tool_references(dimension, str(path))
    return {dimension.id: dimension for _, dimension in found}


def _read_folder(
    folder: Path, read: Callable[[Path], object], context: str | None = None
) -> Iterator[tuple[Path, Dimension]]:
    homes: dict[str, Path] = {}
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() not in (".yaml", ".yml") or path.name.startswith("."):
            continue
        try:
            dimension = Dimension.model_validate(read(path), context=context)
        except ValidationError as error:
            raise BadInput(f"{path}: {explain(error)}") from None
        if homes.setdefault(dimension.id, path) != path:
            raise BadInput(f"{path}: id: {dimension.id} is also in {homes[dimension.id]}")
        yield path, dimension
