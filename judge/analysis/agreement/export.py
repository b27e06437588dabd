"""The disagreements as a file: whole as JSON, or their gist as a sheet."""

from pathlib import Path

from pydantic_core import to_json

from judge.analysis.agreement.report import Disagreement
from judge.batches.sheets import SHEET_SUFFIXES, write_sheet
from judge.store.atomic import atomically

SUFFIXES = (".csv", ".xlsx", ".jsonl", ".json")

_FIGURES = ("gap", "judge", "people")
_COLUMNS = ("item_id", "dimension", *_FIGURES, "cause", "explanation", "trace_id", "reason", "people_said")


def write_disagreements(path: Path, entries: list[Disagreement]) -> None:
    suffix = path.suffix.lower()
    rows = [entry.model_dump(mode="json") | {"trace_id": entry.verdict_id} for entry in entries]
    if suffix not in SHEET_SUFFIXES:
        with atomically(path) as partial:
            partial.write_bytes(to_json(rows) if suffix == ".json" else b"".join(to_json(row) + b"\n" for row in rows))
        return
    for row, entry in zip(rows, entries, strict=True):
        row |= {name: round(getattr(entry, name), 3) for name in _FIGURES}
        row["people_said"] = "; ".join(f"{v.rater}: {v.score:g} {v.reason}".strip() for v in entry.voices)
    write_sheet(path, _COLUMNS, ([row[name] for name in _COLUMNS] for row in rows))
