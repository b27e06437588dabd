"""What the commands that read results share: their options, and reading their files."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from judge.cli.options import assignments
from judge.cli.signatures import DataFlags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.analysis.agreement.reading import Sheet
    from judge.records.measurement import Measurement
    from judge.records.verdict import Verdict
    from judge.rubric.catalogue import Catalogue
    from judge.settings import Settings
    from judge.store.store import Store

Results = Annotated[Path, typer.Argument(help="What `judge batch` wrote: JSON Lines, CSV or XLSX.", metavar="RESULTS")]
SeveralResults = Annotated[list[Path], typer.Argument(help="What `judge batch` wrote.", metavar="RESULTS")]
JudgeName = Annotated[str | None, typer.Option("--judge", help="Whose verdicts count, if several judges gave them.")]
CalibrationFile = Annotated[
    Path | None, typer.Option("--calibration", help="Correct the scores by this file from `judge calibrate`.")
]
By = Annotated[str, typer.Option(help="The label that names the generator.")]
Over = Annotated[str, typer.Option(help="The label whose values the bootstrap draws, or `item`.")]


@dataclass(frozen=True)
class RatingOptions:
    file: Annotated[
        Path | None,
        typer.Argument(
            help="CSV or XLSX with item_id, dimension, rater and band. Default: the rating desk's.", metavar="RATINGS"
        ),
    ] = None
    questions: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="QUESTION=DIMENSION", help="The dimension that a question stands for."),
    ] = None
    columns: Annotated[
        list[str] | None,
        typer.Option("--column", metavar="FIELD=NAME", help="The column that holds a field, such as band=stars."),
    ] = None
    scales: Annotated[
        list[str] | None,
        typer.Option("--scale", metavar="[QUESTION=]WORST..BEST", help="Such as 0..10. Default: 1..5."),
    ] = None
    reverse: Annotated[bool, typer.Option("--reverse", help="A higher rating is worse.")] = False

    def read(self, settings: Settings, catalogue: Catalogue, verdicts: Collection[Verdict]) -> Sheet:
        from judge.analysis.agreement.reading import Layout, Sheet, read_ratings
        from judge.analysis.agreement.scales import parse_scale
        from judge.store.ratings import RatingStore

        by_question = (scale.rpartition("=") for scale in self.scales or ())
        layout = Layout(
            questions=assignments(self.questions, "--map QUESTION=DIMENSION", str.rpartition),
            columns=assignments(self.columns, "--column FIELD=NAME"),
            scales={question.strip(): parse_scale(scale) for question, _, scale in by_question},
            reverse=self.reverse,
        )
        if self.file:
            return read_ratings(self.file, catalogue, layout, {verdict.dimension for verdict in verdicts})
        if not (store := existing_store(settings)) or not (kept := RatingStore(store.database).all()):
            raise BadInput("The rating desk has no ratings yet. Name a CSV or XLSX file of ratings after the results.")
        return Sheet(kept)


def settings_and_catalogue(flags: DataFlags) -> tuple[Settings, Catalogue]:
    from judge.rubric.catalogue import Catalogue
    from judge.settings import Settings

    settings = Settings.load(**flags)
    return settings, Catalogue(settings.rubrics)


def existing_store(settings: Settings) -> Store | None:
    """Reading two files is no reason to make a database."""
    from judge.store.database import database_url
    from judge.store.store import Store

    url = database_url(settings)
    return None if url.get_backend_name() == "sqlite" and not Path(url.database or "").exists() else Store(settings)


class Loaded(NamedTuple):
    verdicts: list[Verdict]
    measurements: list[Measurement]
    warnings: list[str]


def results_from(paths: list[Path], calibration: Path | None = None) -> Loaded:
    from judge.batches.results import read_rows
    from judge.records.verdict import Verdict

    rows = [row for path in paths for row in read_rows(path)]
    if not rows:
        raise BadInput(f"{paths[0].name} holds no results.")
    verdicts, warnings = [row for row in rows if isinstance(row, Verdict)], list[str]()
    if calibration:
        from judge.analysis.calibration import apply, read_calibration

        verdicts, warnings = apply(read_calibration(calibration), verdicts)
    return Loaded(verdicts, [row for row in rows if not isinstance(row, Verdict)], warnings)
