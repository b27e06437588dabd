from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import analysis_inputs as inputs
from judge.cli import options
from judge.cli.destination import check_folder, check_output
from judge.cli.output import complain, print_json, print_table, say
from judge.cli.signatures import DataFlags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.analysis.triage.report import Shot, Triage


def triage(
    flags: DataFlags,
    results: inputs.Results,
    policy: Annotated[Path | None, typer.Option(help="YAML or JSON: the usable line and required dimensions.")] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A sheet with thumbnails: .xlsx or .csv.")] = None,
    srt: Annotated[Path | None, typer.Option(help="A folder for each clip's defects, as SRT markers.")] = None,
    server: Annotated[str, typer.Option(help="Where `judge serve` runs, for the links.")] = "http://127.0.0.1:8000",
    judge: inputs.JudgeName = None,
    as_json: options.AsJson = False,
) -> None:
    """Say which shots to keep, regenerate or review."""
    from judge.analysis.triage.markers import write_markers
    from judge.analysis.triage.pieces import items_in
    from judge.analysis.triage.policy import read_policy
    from judge.analysis.triage.sheet import verdict_url, write_triage
    from judge.analysis.triage.triage import triage as sort_out
    from judge.store.files import Files

    if not server.startswith(("http://", "https://")):
        raise BadInput("--server is an address that begins with http:// or https://.")
    check_output(out, inputs=[results, policy])
    check_folder(srt)
    settings, catalogue = inputs.settings_and_catalogue(flags)
    rules, store = read_policy(policy) if policy else None, inputs.existing_store(settings)
    item_of = items_in(store) if store else lambda _key: None
    found = sort_out(inputs.results_from([results]).verdicts, catalogue, rules, judge=judge, item_of=item_of)
    notes = list(found.warnings)
    if out:
        from judge.analysis.triage.thumbnails import thumbnail

        files = Files(settings.home / "files", settings.files_url)
        write_triage(out, found, server, lambda shot: thumbnail(shot, files))
        notes.append(f"The sheet is in {out}.")
        if not any(shot.sha256 for shot in found.shots):
            notes.append(f"It has no thumbnails: the clips are not stored in {settings.home}. Give the batch's --home.")
    if srt:
        notes.append(f"Wrote {len(write_markers(found, srt)):,} marker file(s) in {srt}.")
    if as_json:
        links = (shot.verdict_id and verdict_url(server, shot.verdict_id) for shot in found.shots)
        print_json([dict(shot) | {"verdict_url": link} for shot, link in zip(found.shots, links, strict=True)])
    else:
        print_table(("item", "action", "lowest band", "when", "why"), map(_row, found.shots))
    for line in _summary(found):
        complain(line) if as_json else say(line)
    for note in notes:
        complain(note)


def _row(shot: Shot) -> tuple[object, ...]:
    from judge.analysis.triage.sheet import cause, tags, when

    defect = cause(shot)
    lines = [f"{shot.dimension}: {shot.reason}" if shot.dimension else shot.reason]
    if defect and defect.advice and shot.action != "keep":
        lines.append(f"Fix at {defect.fix_at}: {defect.advice}")
    if undecided := [doubt.dimension for doubt in shot.doubts if doubt.dimension not in (None, shot.dimension)]:
        lines.append(f"Also undecided: {', '.join(map(str, undecided))}.")
    if shot.other_takes:
        changed = [
            f"{verb} {tags(changes)}" for verb, changes in (("fixed", shot.fixed), ("broke", shot.broke)) if changes
        ]
        rivals = ", ".join(f"take {take.take or 1} ({take.action})" for take in shot.other_takes)
        lines.append("; ".join([f"Picked over {rivals}", *changed]) + ".")
    if shot.action != "keep" and shot.verdict_id:
        lines.append(f"judge trace {shot.verdict_id}")
    return shot.item_id, shot.action, shot.band, defect and when(defect), "\n".join(lines)


def _summary(found: Triage) -> list[str]:
    from judge.analysis.grouping import grouped

    counts = ", ".join(f"{count:,} to {action}" for action, count in found.counts.items())
    by_cause = grouped(found.not_checked, found.not_checked.__getitem__)
    lines = [f"{counts}. The usable line is band {found.line:g}."]
    return lines + [f"Not checked ({cause}): {', '.join(names)}." for cause, names in by_cause.items()]
