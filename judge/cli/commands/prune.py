from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output import print_json, say
from judge.cli.signatures import DataFlags


def prune(
    flags: DataFlags,
    keep_gb: Annotated[float, typer.Option(min=0, help="Keep this much of what was used last.")] = 0,
    everything: Annotated[
        bool, typer.Option("--all", help="Also what was used in the last minutes. Only if nothing is being judged.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Clear the evidence cache. Verdicts, traces, their pictures and the judged files are kept."""
    from judge.evidence.cache import GIGABYTE, IN_USE_SECONDS, Cache
    from judge.settings import Settings

    cache = Cache(Settings.load(**flags).home / "cache")
    pruned = cache.prune(keep_gb * GIGABYTE, 0 if everything else IN_USE_SECONDS, dry_run)
    if as_json:
        print_json(pruned)
        return
    freed, kept = (f"{size / 10**6:,.1f} MB" for size in (pruned.freed_bytes, pruned.kept_bytes))
    say(f"{'Would free' if dry_run else 'Freed'} {freed} in {pruned.entries:,} entries; {kept} stay.")
    if pruned.kept_bytes > keep_gb * GIGABYTE and not everything:
        say(f"What was used in the last {IN_USE_SECONDS // 60} minutes may be in use. --all drops that too.")
