from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.analysis_tables import print_agreement
from judge.cli.output import complain, print_json
from judge.cli.signatures import DataFlags

if TYPE_CHECKING:
    from judge.analysis.agreement.report import Disagreement


_COLUMNS = (
    "item_id",
    "dimension",
    "gap",
    "judge",
    "people",
    "cause",
    "explanation",
    "trace_id",
    "reason",
    "people_said",
)


def agree(
    flags: DataFlags,
    results: inputs.Results,
    ratings: inputs.RatingOptions,
    judge: inputs.JudgeName = None,
    versus: Annotated[Path | None, typer.Option(help="Another judge's results, to compare with.")] = None,
    by: inputs.By = "model",
    calibration: inputs.CalibrationFile = None,
    disagreements: Annotated[
        Path | None, typer.Option(help="Write the disagreements to this CSV, XLSX or JSON Lines file.")
    ] = None,
    gap: Annotated[float, typer.Option(min=0, help="The least gap, in bands, that is a disagreement.")] = 1.0,
    as_json: options.AsJson = False,
) -> None:
    """Measure how far the judge agrees with people."""
    from judge.analysis.agreement.agree import agree as agreement
    from judge.analysis.agreement.disagreements import traces_in
    from judge.analysis.agreement.notes import account_for
    from judge.records.measurement import Measurement

    options.check_output(
        disagreements, (".csv", ".xlsx", ".jsonl", ".json"), [results, ratings.file, versus, calibration]
    )
    settings, catalogue = inputs.opened(flags)
    verdicts, measured, warnings = inputs.results_from([results], calibration)
    store = inputs.existing_store(settings)
    sheet = ratings.read(settings, catalogue, verdicts)
    report = agreement(
        verdicts,
        sheet.ratings,
        catalogue,
        judge=judge,
        versus=inputs.results_from([versus])[0] if versus else (),
        by=by,
        trace_of=traces_in(store) if store else lambda _verdict_id: None,
        measurements=[row for row in measured if isinstance(row, Measurement)],
        least_gap=gap,
    )
    report.warnings += warnings
    account_for(sheet, report, verdicts)
    if disagreements:
        _export(disagreements, report.disagreements)
    print_json(report) if as_json else print_agreement(report)
    for warning in report.warnings:
        complain(warning)


def _export(path: Path, entries: list["Disagreement"]) -> None:
    from pydantic_core import to_json

    from judge.batches.sheets import SHEET_SUFFIXES, write_sheet
    from judge.store.atomic import atomically

    rows = [entry.model_dump(mode="json") | {"trace_id": entry.verdict_id} for entry in entries]
    if path.suffix.lower() not in SHEET_SUFFIXES:
        with atomically(path) as partial:
            partial.write_bytes(
                to_json(rows) if path.suffix.lower() == ".json" else b"".join(to_json(row) + b"\n" for row in rows)
            )
        return
    for row, entry in zip(rows, entries, strict=True):
        row |= {name: round(getattr(entry, name), 3) for name in ("gap", "judge", "people")}
        row["people_said"] = "; ".join(f"{v.rater}: {v.score:g} {v.reason}".strip() for v in entry.voices)
    write_sheet(path, _COLUMNS, ([row[name] for name in _COLUMNS] for row in rows))
