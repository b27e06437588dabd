from pathlib import Path
from typing import Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.analysis_tables import print_calibration
from judge.cli.destination import check_output
from judge.cli.output import complain, print_json
from judge.cli.signatures import DataFlags
from judge.errors import BadInput


def calibrate(
    flags: DataFlags,
    results: inputs.Results,
    ratings: inputs.RatingOptions,
    out: Annotated[
        Path | None, typer.Option(help="Keep the calibration here; with --apply, the corrected results.")
    ] = None,
    apply: Annotated[Path | None, typer.Option(help="Fit nothing: correct the results by this calibration.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Correct the judge's scores towards people's.

    It fits a correction, or applies one. Bands stay as they are.
    """
    from judge.analysis.calibration import fitted_to
    from judge.store.atomic import atomically

    check_output(out, inputs=[results, ratings.file, apply])
    if apply:
        if ratings.file:
            raise BadInput("--apply takes no ratings: the calibration is already fitted.")
        _apply(results, apply, out)
        return
    if out and out.suffix.lower() != ".json":
        raise BadInput(f"{out.name} must end in .json. For corrected results, run again with --apply and that file.")
    settings, catalogue = inputs.settings_and_catalogue(flags)
    verdicts = inputs.results_from([results]).verdicts
    calibration = fitted_to(ratings.read(settings, catalogue, verdicts), verdicts)
    if out:
        with atomically(out) as partial:
            partial.write_text(calibration.as_file(), "utf-8")
    print_json(calibration) if as_json else print_calibration(calibration)
    hint = ["Nothing is kept. Pass --out calibration.json, then use it with --apply or --calibration."]
    for warning in calibration.warnings + ([] if out or as_json else hint):
        complain(warning)


def _apply(results: Path, calibration: Path, out: Path | None) -> None:
    from judge.batches.results import RESULTS_SUFFIXES, write_results

    check_output(out, RESULTS_SUFFIXES)
    verdicts, measured, warnings = inputs.results_from([results], calibration)
    if out:
        write_results(out, [*verdicts, *measured])
    for row in () if out else (*verdicts, *measured):
        print_json(row)
    for warning in warnings:
        complain(warning)
