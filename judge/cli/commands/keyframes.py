from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from judge.cli import options
from judge.cli.destination import check_output
from judge.cli.output import FAILED, print_json, progress, say
from judge.cli.signatures import Flags
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.loop.engine import Judge


_PLOT_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def keyframes(
    flags: Flags,
    video: Annotated[Path | None, typer.Argument(help="In place of the item's artefact.", metavar="VIDEO")] = None,
    item: options.ItemFile = None,
    keyframe: Annotated[
        list[Path] | None, typer.Option("--keyframe", "-k", help="A keyframe, in order, or one storyboard grid.")
    ] = None,
    prompt: options.Prompt = None,
    context: options.ContextFields = None,
    quality: Annotated[bool, typer.Option("--quality", help="Add the general-quality suite.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Save the timeline picture, as PNG, JPEG or WebP.")] = None,
    thresholds: Annotated[
        str | None, typer.Option(help="A file of thresholds, or JSON. [env: JUDGE_KEYFRAME_THRESHOLDS]")
    ] = None,
    fit: Annotated[Path | None, typer.Option(help="Instead, fit thresholds to this sheet of labelled pairs.")] = None,
    out: Annotated[Path | None, typer.Option(help="With --fit: save the thresholds here, as JSON.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure how a video followed its keyframes (KeyFrame-Compass)."""
    from judge.cli.keyframe_tables import print_keyframes
    from judge.items.item import Keyframe
    from judge.loop.engine import Judge

    judge = Judge(**flags, keyframe_thresholds=thresholds)
    if fit and (video or item or keyframe or quality or plot):
        raise BadInput("--fit reads its pairs from the sheet alone. Measure a video in a run of its own.")
    if out and not fit:
        raise BadInput("--out saves fitted thresholds, so it needs --fit. For the metrics, use --json.")
    if fit:
        _fit(judge, fit, out, as_json)
        return
    one = options.ItemOptions([video] if video else None, item, prompt, context).to_judge()
    if keyframe:
        one.context.keyframes = [Keyframe(image=path) for path in keyframe]
    check_output(plot, _PLOT_SUFFIXES, one.files())
    with progress(f"Matching {one.name}"):
        report = judge.keyframes(one, quality=quality, plot=bool(plot))
    print_json(report) if as_json else print_keyframes(report)
    if plot and report.plot:
        from PIL import Image

        plot.parent.mkdir(parents=True, exist_ok=True)
        with Image.open(judge.files.path(report.plot)) as picture:
            picture.save(plot, quality=95)
    raise typer.Exit(FAILED if any(score.status == "error" for score in (report.quality or {}).values()) else 0)


def _fit(judge: Judge, pairs: Path, out: Path | None, as_json: bool) -> None:
    from judge.loop.compass.fitting import fit_to_pairs

    check_output(out, inputs=[pairs])
    with progress("Measuring the pairs"):
        fitted = fit_to_pairs(judge, pairs)
    if as_json:
        print_json(fitted)
    else:
        limits = fitted.thresholds
        say(f"A match needs a cosine of {limits.cosine:g}, and {limits.psnr:g} dB or an SSIM of {limits.ssim:g}.")
        say(
            f"On {fitted.matching_pairs} matching and {fitted.other_pairs} other pairs, balanced accuracy goes from "
            f"{fitted.accuracy_before:.1%} to {fitted.accuracy:.1%}; on pairs left out, {fitted.cross_validated:.1%}."
        )
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(fitted.thresholds.model_dump_json(indent=2) + "\n", encoding="utf-8")
