import json
from typing import TYPE_CHECKING

import typer

from judge.cli import options
from judge.cli.output import print_json, print_table, say

if TYPE_CHECKING:
    from judge.records.trace import Step

commands = typer.Typer()

_SAID_CHARACTERS = 400


@commands.command()
@options.with_settings
def trace(flags: options.Flags, verdict_id: str, as_json: options.AsJson = False) -> None:
    """Show how a verdict was reached."""
    from judge.settings import Settings
    from judge.store.store import Store

    store = Store(Settings.load(**flags))
    found = store.trace(verdict_id)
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


def _what(step: "Step") -> str:
    if step.result:
        arguments = ", ".join(f"{name}={value}" for name, value in (step.arguments or {}).items())
        return f"{step.tool}({arguments})\n{step.result.status}: {step.result.summary}"
    said = step.said or {}
    text = str(said.get("content") or json.dumps(said.get("tool_calls") or said, ensure_ascii=False))
    return "\n".join(filter(None, [text[:_SAID_CHARACTERS] + "…" * (len(text) > _SAID_CHARACTERS), step.note]))
