"""What `judge inspect` understood, as tables for a terminal."""

from typing import Any

from judge.cli.output import print_table, say
from judge.items.story import Script, Storyboard


def print_understood(report: dict[str, Any], with_checks: bool) -> None:
    say(f"{report['id']}: stage {report['stage']}, {len(report['artefact'])} file(s)")
    if report["context"]:
        print_table(("field", "value"), [(name, _shown(value)) for name, value in report["context"].items()], "Context")
    if report["script"]:
        print_script(report["script"])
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


def print_script(script: Script) -> None:
    title = (
        f"Script: {len(script.beats)} beats, {len(script.lines)} lines; cast: "
        f"{', '.join(script.characters) or 'not named'}"
    )
    rows = [(p.episode, p.scene, "△" if p.kind == "beat" else p.speaker or "?", p.text) for p in script.passages]
    print_table(("episode", "scene", "who", "text"), rows, title)


def _print_storyboard(board: Storyboard) -> None:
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
