from typing import TYPE_CHECKING, Annotated, Any

import typer

from judge.cli import options
from judge.cli.output import print_json, print_table, say
from judge.cli.signatures import Flags

if TYPE_CHECKING:
    from judge.evidence.case import Case
    from judge.items.story import Script, Storyboard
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
    from judge.errors import BadInput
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
        return print_json({"script": read}) if as_json else _print_script(read)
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
    return print_json(report) if as_json else _print(report, with_checks=bool(dimensions))


def _checklist(dimension: "Dimension", case: "Case") -> dict[str, Any]:
    from judge.rubric.checklist import checklist
    from judge.rubric.needs import unmet, wrong_artefact

    wrong = wrong_artefact(case, dimension.stage)
    missing = [wrong] if wrong else unmet(dimension.needs, case, lambda _tool: None)
    entries = [] if missing else checklist(dimension, case)
    checks = [{"id": e.id, "question": e.question, "core": e.check.core, "skipped": e.skipped} for e in entries]
    return {"missing": missing, "checks": checks}


def _print(report: dict[str, Any], with_checks: bool) -> None:
    say(f"{report['id']}: stage {report['stage']}, {len(report['artefact'])} file(s)")
    if report["context"]:
        print_table(("field", "value"), [(name, _shown(value)) for name, value in report["context"].items()], "Context")
    if report["script"]:
        _print_script(report["script"])
    if report["storyboard"]:
        _print_storyboard(report["storyboard"])
    lists = report["checklists"]
    rows = [
        (name, f"needs {' and '.join(c['missing'])}" if c["missing"] else len(c["checks"])) for name, c in lists.items()
    ]
    print_table(("dimension", "checks"), rows, "Checklists" + " (-d shows the questions)" * (not with_checks))
    for name, found in lists.items() if with_checks else ():
        checks = [(c["id"], "core" * c["core"], c["question"], c["skipped"]) for c in found["checks"]]
        if checks:
            print_table(("check", "", "question", "skipped"), checks, name)
    if report["ignored"]:
        say(f"Ignored: {', '.join(report['ignored'])}")
    for note in report["notes"]:
        say(note)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_shown, value))
    return ": ".join(map(_shown, value.values())) if isinstance(value, dict) else str(value)


def _print_script(script: "Script") -> None:
    title = (
        f"Script: {len(script.beats)} beats, {len(script.lines)} lines; cast: "
        f"{', '.join(script.characters) or 'not named'}"
    )
    rows = [(p.episode, p.scene, "△" if p.kind == "beat" else p.speaker or "?", p.text) for p in script.passages]
    print_table(("episode", "scene", "who", "text"), rows, title)


def _print_storyboard(board: "Storyboard") -> None:
    rows = [
        (
            f"{row.episode}/{row.shot}" if len(board.episodes) > 1 else row.shot,
            row.duration and f"{row.duration:g}",
            "\n".join(filter(None, (row.framing, row.camera))),
            "\n".join(filter(None, (row.description, row.prompt))),
            "\n".join(f"{line.speaker or '?'}: {line.line}" for line in row.dialogue),
            "\n".join(row.characters),
            "\n".join(row.on_screen_text),
        )
        for row in board.rows
    ]
    print_table(("shot", "s", "camera", "picture", "lines", "cast", "text"), rows, f"Storyboard: {len(rows)} shot(s)")
    say("Read as: " + ", ".join(f"{name} = {field}" for name, field in board.columns.items()))
