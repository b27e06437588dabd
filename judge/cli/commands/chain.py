from typing import Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.analysis_tables import print_chain
from judge.cli.output import complain, print_json
from judge.cli.signatures import DataFlags


def chain(
    flags: DataFlags,
    results: inputs.SeveralResults,
    at_most: Annotated[int, typer.Option("--band", min=1, max=4, help="Follow defects of this band or lower.")] = 3,
    by: inputs.By = "model",
    over: inputs.Over = "drama",
    judge: inputs.JudgeName = None,
    calibration: inputs.CalibrationFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Trace defects to the stage where they first show.

    It also says what swapping one stage's generator cost.
    """
    from judge.analysis.chains.chain import chain as follow

    verdicts, _, warnings = inputs.results_from(results, calibration)
    _, catalogue = inputs.settings_and_catalogue(flags)
    found = follow(verdicts, catalogue, judge=judge, by=by, over=over, at_most=at_most)
    found.warnings += warnings
    print_json(found) if as_json else print_chain(found)
    for warning in found.warnings:
        complain(warning)
