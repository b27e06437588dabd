from pathlib import Path
from typing import Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.analysis_tables import print_agreement
from judge.cli.destination import check_output
from judge.cli.output import complain, print_json
from judge.cli.signatures import DataFlags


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
    from judge.analysis.agreement.export import SUFFIXES, write_disagreements
    from judge.analysis.agreement.notes import account_for

    check_output(disagreements, SUFFIXES, [results, ratings.file, versus, calibration])
    settings, catalogue = inputs.settings_and_catalogue(flags)
    verdicts, measured, warnings = inputs.results_from([results], calibration)
    store = inputs.existing_store(settings)
    sheet = ratings.read(settings, catalogue, verdicts)
    report = agreement(
        verdicts,
        sheet.ratings,
        catalogue,
        judge=judge,
        versus=inputs.results_from([versus]).verdicts if versus else (),
        by=by,
        trace_of=traces_in(store) if store else lambda _verdict_id: None,
        measurements=measured,
        least_gap=gap,
    )
    report.warnings += warnings
    account_for(sheet, report, verdicts)
    if disagreements:
        write_disagreements(disagreements, report.disagreements)
    print_json(report) if as_json else print_agreement(report)
    for warning in report.warnings:
        complain(warning)
