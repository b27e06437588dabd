"""The keyframe metrics, as tables for a terminal."""

from collections.abc import Iterator

from judge.cli.output import print_table, say
from judge.records.keyframes import METRICS, KeyframeReport, QualityScore


def _figure(value: float | None, unit: str = "") -> str:
    return "–" if value is None else f"{value:.2f}{unit}"


def print_keyframes(report: KeyframeReport) -> None:
    rows = [(name, what, _figure(getattr(report, name)), report.reasons.get(name)) for name, what in METRICS.items()]
    print_table(("metric", "", "0 to 1", ""), rows, title=report.item_id)
    print_table(
        ("keyframe", "role", "window", "due", "match", "cosine", "PSNR", "SSIM"),
        (
            (
                key.keyframe,
                key.role,
                f"{key.window[0]:.2f}–{key.window[1]:.2f} s" if key.window else "no shot",
                _figure(key.target, " s"),
                _figure(key.time, " s") if key.matched else "none",
                *map(_figure, (key.closest.cosine, key.closest.psnr, key.closest.ssim)),
            )
            for key in report.keyframes
        ),
    )
    for finding in report.findings:
        say(finding.note)
    if report.quality:
        print_table(("general quality", "0 to 1", "status", "why"), _quality_rows(report.quality))


def _quality_rows(scores: dict[str, QualityScore], indent: str = "") -> Iterator[tuple[str, ...]]:
    for name, score in scores.items():
        is_in_parts = score.parts and score.score is None and score.status != "not_applicable"
        yield indent + name, _figure(score.score), score.status, "" if is_in_parts else score.reason
        yield from _quality_rows(score.parts if score.status != "not_applicable" else {}, indent + "  ")
