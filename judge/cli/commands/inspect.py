from typing import TYPE_CHECKING, Annotated, Any

import typer

from judge.cli import options
from judge.cli.output import print_json
from judge.cli.signatures import Flags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.evidence.case import Case
    from judge.rubric.dimension import Dimension


def inspect(
    flags: Flags,
    item: options.ItemOptions,
    dimensions: options.Dimensions = None,
    script: Annotated[bool, typer.Option("--script", help="Read FILE as a script, not as a storyboard.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show what was understood of an item.

    That is its context, script, storyboard, ignored fields and checklists.
    """
    from judge.cli.item_tables import print_script, print_understood
    from judge.evidence.case import open_case
    from judge.items.understand import script_of, understand
    from judge.rubric.catalogue import Catalogue
    from judge.settings import Settings

    given = item.parsed()
    if script:
        if len(given.artefact) != 1:
            raise BadInput("--script takes one file.")
        read = script_of(given.context.model_copy(update={"script": given.artefact[0], "script_text": None}))
        assert read
        return print_json({"script": read}) if as_json else print_script(read)
    case = open_case(given)
    chosen = Catalogue(Settings.load(**flags).rubrics).select(dimensions or [], case.stage)
    report = {
        "id": given.name,
        "stage": case.stage,
        "artefact": given.artefact,
        "context": case.context.model_dump(
            mode="json", exclude_defaults=True, exclude=set(case.context.model_extra or ())
        ),
        "script": case.script,
        "storyboard": case.storyboard,
        "ignored": [
            *given.ignored(),
            *(f"storyboard.{name}" for name in (case.storyboard.ignored if case.storyboard else ())),
        ],
        "notes": understand(given, case.kind == "text").notes,
        "checklists": {dimension.id: _checklist(dimension, case) for dimension in chosen},
    }
    return print_json(report) if as_json else print_understood(report, with_checks=bool(dimensions))


def _checklist(dimension: Dimension, case: Case) -> dict[str, Any]:
    from judge.rubric.checklist import checklist
    from judge.rubric.needs import unmet, wrong_artefact

    wrong = wrong_artefact(case, dimension.stage)
    missing = [wrong] if wrong else unmet(dimension.needs, case, lambda _tool: None)
    entries = [] if missing else checklist(dimension, case)
    checks = [{"id": e.id, "question": e.question, "core": e.check.core, "skipped": e.skipped} for e in entries]
    return {"missing": missing, "checks": checks}
