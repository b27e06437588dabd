from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli.analysis_tables import print_agreement
from judge.cli.options import AsJson
from judge.cli.output import complain, print_json
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.analysis.agreement.report import Disagreement

commands = typer.Typer()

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


@commands.command()
def agree(
    results: inputs.Results,
    ratings: inputs.Ratings = None,
    questions: inputs.Questions = None,
    columns: inputs.Columns = None,
    scales: inputs.Scales = None,
    reverse: inputs.Reverse = False,
    judge: inputs.JudgeName = None,
    versus: Annotated[Path | None, typer.Option(help="Another judge's results, to compare with.")] = None,
    by: inputs.By = "model",
    calibration: inputs.CalibrationFile = None,
    disagreements: Annotated[
        Path | None, typer.Option(help="Write the disagreements to this CSV, XLSX or JSON Lines file.")
    ] = None,
    gap: Annotated[float, typer.Option(min=0, help="The least gap, in bands, that is a disagreement.")] = 1.0,
    home: inputs.Home = None,
    database_url: inputs.DatabaseUrl = None,
    rubrics: inputs.Rubrics = None,
    as_json: AsJson = False,
) -> None:
    """Measure how far the judge agrees with people."""
    from judge.analysis.agreement.agree import agree as agreement
    from judge.analysis.agreement.disagreements import traces_in
    from judge.analysis.agreement.notes import account_for, nothing_matches
    from judge.records.measurement import Measurement

    inputs.refuse_overwriting(disagreements, results, ratings, versus, calibration)
    if disagreements and disagreements.suffix.lower() not in (".csv", ".xlsx", ".jsonl", ".json"):
        raise BadInput(f"{disagreements.name} must end in .csv, .xlsx, .jsonl or .json.")
    settings, catalogue = inputs.opened(home=home, database_url=database_url, rubrics=rubrics)
    verdicts, measured, warnings = inputs.results_from([results], calibration)
    store = inputs.existing_store(settings)
    sheet = inputs.ratings_from(
        ratings, inputs.layout_from(questions, columns, scales, reverse), catalogue, verdicts, store
    )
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
    if not report.dimensions:
        raise BadInput(nothing_matches(verdicts, sheet))
    report.warnings += warnings
    account_for(sheet, report)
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
