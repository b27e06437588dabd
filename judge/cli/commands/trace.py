import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.destination import check_output
from judge.cli.output import print_json, print_table, say
from judge.cli.signatures import DataFlags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.records.trace import Step


_SAID_CHARACTERS = 400


def trace(
    flags: DataFlags,
    verdict_id: str,
    out: Annotated[
        Path | None, typer.Argument(help="With --html: the file. Default: verdict-ID.html.", metavar="FILE")
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Write its page, media included, as one file.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Show how a verdict was reached."""
    from judge.settings import Settings
    from judge.store.store import Store

    if out and not html:
        raise BadInput(f"To write {out.name}, pass --html.")
    check_output(out, (".html", ".htm"))
    store = Store(settings := Settings.load(**flags))
    found = store.trace(verdict_id)
    if html:
        from judge.store.atomic import atomically
        from judge.web.one_file import verdict_as_html

        out = out or Path(f"verdict-{found.verdict_id}.html")
        with atomically(out) as partial:
            partial.write_bytes(verdict_as_html(verdict_id, store, settings).encode())
        print_json({"path": out}) if as_json else say(str(out))
        return
    if as_json:
        print_json(found)
        return
    verdict = store.verdict(verdict_id)
    rows = [
        (step.n, step.kind, f"{step.seconds:.2f}" + " cached" * bool(step.cached), _what(step)) for step in found.steps
    ]
    print_table(("step", "kind", "seconds", "what"), rows, title=f"{verdict.item_id}, {verdict.dimension}")
    print_table(
        ("check", "answer", "by", "question"), [(c.id, c.answer, c.decided_by, c.question) for c in verdict.checks]
    )
    say(f"{f'Band {verdict.band}' if verdict.band else verdict.status}: {verdict.reason}")


def _what(step: Step) -> str:
    if step.result:
        arguments = ", ".join(f"{name}={value}" for name, value in (step.arguments or {}).items())
        return f"{step.tool}({arguments})\n{step.result.status}: {step.result.summary}"
    said = step.said or {}
    if "band" in said:  # The embedded model's judgement, which is printed below the steps.
        return step.note or ""
    text = str(said.get("content") or json.dumps(said.get("tool_calls") or said, ensure_ascii=False))
    return "\n".join(filter(None, [text[:_SAID_CHARACTERS] + "…" * (len(text) > _SAID_CHARACTERS), step.note]))
