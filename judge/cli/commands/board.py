from typing import Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.analysis_tables import print_board
from judge.cli.output import complain, print_json
from judge.cli.signatures import DataFlags


def board(
    flags: DataFlags,
    results: inputs.SeveralResults,
    by: inputs.By = "model",
    over: inputs.Over = "drama",
    slices: Annotated[
        list[str] | None, typer.Option("--slice", metavar="LABEL", help="Also rank within each of its values.")
    ] = None,
    where: Annotated[list[str] | None, typer.Option(metavar="LABEL=VALUE", help="Count only such items.")] = None,
    dimensions: Annotated[
        list[str] | None, typer.Option("--dimension", "-d", help="Count only this id, paper code or glob.")
    ] = None,
    all_takes: Annotated[bool, typer.Option("--all-takes", help="Count retakes too.")] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Show intervals and counts for every axis and dimension.")
    ] = False,
    judge: inputs.JudgeName = None,
    versions: Annotated[
        list[str] | None, typer.Option("--rubric-version", metavar="HASH", help="Count this version, not the latest.")
    ] = None,
    calibration: inputs.CalibrationFile = None,
    as_json: options.AsJson = False,
) -> None:
    """Rank generators by stage, axis and dimension."""
    from judge.analysis.boards.board import board as rank

    _, catalogue = inputs.settings_and_catalogue(flags)
    verdicts, measured, warnings = inputs.results_from(results, calibration)
    if dimensions:
        wanted = {dimension.id for dimension in catalogue.select(dimensions)}
        verdicts, measured = [verdict for verdict in verdicts if verdict.dimension in wanted], []
    found = rank(
        [*verdicts, *measured],
        catalogue,
        by=by,
        over=over,
        slices=slices or (),
        where=options.assignments(where, "--where LABEL=VALUE"),
        all_takes=all_takes,
        judge=judge,
        rubrics=versions or (),
    )
    found.warnings += warnings
    print_json(found) if as_json else print_board(found, full)
    for warning in found.warnings:
        complain(warning)
