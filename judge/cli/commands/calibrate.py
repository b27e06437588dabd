from pathlib import Path
from typing import Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli.analysis_tables import print_calibration
from judge.cli.options import AsJson
from judge.cli.output import complain, print_json
from judge.errors import BadInput

commands = typer.Typer()


@commands.command()
def calibrate(
    results: inputs.Results,
    ratings: inputs.Ratings = None,
    out: Annotated[
        Path | None, typer.Option(help="Keep the calibration here; with --apply, the corrected results.")
    ] = None,
    apply: Annotated[Path | None, typer.Option(help="Fit nothing: correct the results by this calibration.")] = None,
    questions: inputs.Questions = None,
    columns: inputs.Columns = None,
    scales: inputs.Scales = None,
    reverse: inputs.Reverse = False,
    home: inputs.Home = None,
    database_url: inputs.DatabaseUrl = None,
    rubrics: inputs.Rubrics = None,
    as_json: AsJson = False,
) -> None:
    """Fit a correction of the judge's scores towards people's, or apply one. Bands stay as they are."""
    from judge.analysis.agreement.notes import nothing_matches
    from judge.analysis.calibration import calibrate as fit
    from judge.store.atomic import atomically

    inputs.refuse_overwriting(out, results, ratings, apply)
    if apply:
        if ratings:
            raise BadInput("--apply takes no ratings: the calibration is already fitted.")
        _apply(results, apply, out)
        return
    if out and out.suffix.lower() != ".json":
        raise BadInput(f"{out.name} must end in .json. For corrected results, run again with --apply and that file.")
    settings, catalogue = inputs.opened(home=home, database_url=database_url, rubrics=rubrics)
    verdicts = inputs.results_from([results])[0]
    store = None if ratings else inputs.existing_store(settings)
    sheet = inputs.ratings_from(
        ratings, inputs.layout_from(questions, columns, scales, reverse), catalogue, verdicts, store
    )
    calibration = fit(verdicts, sheet.ratings)
    if not calibration.corrections:
        raise BadInput(nothing_matches(verdicts, sheet))
    calibration.warnings += sheet.warnings
    if out:
        with atomically(out) as partial:
            partial.write_text(calibration.model_dump_json(exclude={"corrections": {"__all__": {"points"}}}), "utf-8")
    print_json(calibration) if as_json else print_calibration(calibration)
    hint = ["Nothing is kept. Pass --out calibration.json, then use it with --apply or --calibration."]
    for warning in calibration.warnings + ([] if out or as_json else hint):
        complain(warning)


def _apply(results: Path, calibration: Path, out: Path | None) -> None:
    from judge.batches.results import RESULTS_SUFFIXES, write_results

    if out and out.suffix.lower() not in RESULTS_SUFFIXES:
        raise BadInput(f"{out.name} must end in {', '.join(RESULTS_SUFFIXES)}.")
    verdicts, measured, warnings = inputs.results_from([results], calibration)
    if out:
        write_results(out, [*verdicts, *measured])
    for row in () if out else (*verdicts, *measured):
        print_json(row)
    for warning in warnings:
        complain(warning)
