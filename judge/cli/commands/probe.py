from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.output import print_json, print_table, progress, say
from judge.cli.signatures import Flags
from judge.errors import BadInput, unknown

if TYPE_CHECKING:
    from judge.analysis.probe.planting import Planter
    from judge.analysis.probe.report import Report
    from judge.analysis.probe.trials import Probe


def probe(
    flags: Flags,
    files: Annotated[
        list[Path] | None, typer.Argument(help="Clean clips, pictures or item files. Default: the examples.")
    ] = None,
    only: Annotated[list[str] | None, typer.Option(help="Plant only this defect or family of defects.")] = None,
    dimensions: options.Dimensions = None,
    model: Annotated[list[str] | None, typer.Option(help="The judge; repeat it to compare several.")] = None,
    repeats: Annotated[int, typer.Option(min=0, help="Plantings of each defect in each source.")] = 1,
    pairs: Annotated[
        int | None, typer.Option(min=1, help="Stop at this many plantings for each dimension, each with one twin.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plants the same defects.")] = 0,
    twins: Annotated[bool, typer.Option(help="Also judge harmless twins.")] = True,
    twin: Annotated[list[str] | None, typer.Option(help="Make only this harmless twin.")] = None,
    verdicts: Annotated[bool, typer.Option(help="Without verdicts, only the tools are tried.")] = True,
    keep: Annotated[Path | None, typer.Option(help="Keep the planted media in this folder.")] = None,
    card: Annotated[
        bool, typer.Option(help="Instead, measure the embedded model, and keep that as its reliability card.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """Plant defects, and report what the judge catches."""
    from contextlib import nullcontext
    from tempfile import TemporaryDirectory

    from judge.analysis.probe.report import report
    from judge.analysis.probe.sources import examples, read_source
    from judge.analysis.probe.trials import Probe, find_planters
    from judge.analysis.probe.twins import TWIN_NAMES
    from judge.loop.engine import Judge

    for name in set(twin or ()) - set(TWIN_NAMES):
        raise BadInput(unknown("twin", name, TWIN_NAMES))
    planters = find_planters(only or ())
    judges = [Judge(model=name, **flags) for name in model or ()] or [Judge(**flags)]
    with nullcontext(keep) if keep else TemporaryDirectory(prefix="judge-probe-") as folder, progress("Probing"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        run = Probe(judges, Path(folder), dimensions or (), verdicts, seed, pairs)
        for path in files or examples():
            run.add(read_source(path))
        if card:
            _make_card(run, planters, repeats, as_json)
            return
        found = report(seed, [*run.defects(planters, repeats)], [*run.twins(twin or TWIN_NAMES if twins else ())])
    if as_json:
        print_json(found)
    else:
        _print(found)


def _make_card(run: Probe, planters: list[Planter], repeats: int, as_json: bool) -> None:
    from judge.analysis.probe.card import measure_card
    from judge.models.embedded.card import Grade, save_card

    card = measure_card(run, planters, repeats)
    path = save_card(card, run.judges[0].settings.home)
    if as_json:
        print_json(card)
    else:
        headers = [name.replace("_", " ") for name in Grade.model_fields]
        print_table(headers, [grade.model_dump().values() for grade in card.grades], f"Kept as {path}")


def _print(found: Report) -> None:
    for title, rows in (("Tools", found.tools), ("Dimensions", found.dimensions)):
        if rows:
            headers = [name.replace("_", " ") for name in type(rows[0]).model_fields]
            print_table(headers, [dict(row).values() for row in rows], title)
    if found.twins:
        print_table(("twin", "keeps its band"), found.twins.items(), "Harmless twins")
    if found.defect_trials or found.twin_trials:
        say("In brackets: 95% intervals. Caught means found, and placed within 0.25 s.")
    else:
        say("None of the defects can be planted in these sources.")
