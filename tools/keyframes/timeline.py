"""The timeline picture: a row for each keyframe, with its similarity over time, its window and its match."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from judge.media.pictures import Pixels, fit
from judge.records.keyframes import KeyframeResponse

from .responses import Matching

THUMBNAIL = 128
_WIDTH, _MARGIN, _LABEL, _AXIS = 1400, 14, 24, 34
_LEFT, _RIGHT = 2 * _MARGIN + THUMBNAIL + 28, _WIDTH - 2 * _MARGIN - THUMBNAIL
_INK, _FAINT, _WINDOW, _CURVE = "#1c1c1c", "#a8a8a8", "#e3eefb", "#1f5fa8"
_VALID, _MATCH = "#2e9147", "#c62828"
_TICK_SECONDS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600)
_LEGEND = (
    (_CURVE, "DINO cosine, in its shaded window"),
    (_VALID, "valid frames"),
    (_MATCH, "dot: match"),
    (_INK, "triangle: target"),
    ("#707070", "upright lines: cuts; dashes: threshold"),
    (_INK, "left: keyframe; right: closest frame"),
)


def draw_timeline(
    matching: Matching, responses: list[KeyframeResponse], closest: Sequence[Pixels], cuts: Sequence[float], title: str
) -> Pixels:
    height = max(90, fit(closest[0], THUMBNAIL).shape[0])
    step, top = height + _LABEL + _MARGIN, 2 * _LABEL + 2 * _MARGIN
    sheet = Image.new("RGB", (_WIDTH, top + step * len(responses) + _AXIS), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(15)
    draw.text((_MARGIN, _MARGIN), title, _INK, ImageFont.load_default(19))
    x = float(_MARGIN)
    for colour, words in _LEGEND:
        draw.text((x, _MARGIN + _LABEL + 2), words, colour, font)
        x += draw.textlength(words, font) + 24
    for key, response in enumerate(responses):
        y = top + key * step + _LABEL
        draw.text((_MARGIN, y - _LABEL + 4), _label(response), _INK if response.matched else _MATCH, font)
        for left, pixels in ((_MARGIN, matching.inputs.references[key].pixels), (_RIGHT + _MARGIN, closest[key])):
            picture = Image.fromarray(fit(pixels, THUMBNAIL))
            picture.thumbnail((THUMBNAIL, height))
            sheet.paste(picture, (left, y))
        _row(draw, matching, response, cuts, y, height)
    duration = matching.footage.duration
    tick = next((seconds for seconds in _TICK_SECONDS if duration / seconds <= 14), _TICK_SECONDS[-1])
    for second in np.arange(0, duration + 1e-6, tick):
        x = _LEFT + (_RIGHT - _LEFT) * second / duration
        draw.text((x, sheet.height - _AXIS - 4), f"{second:g} s", _INK, font, anchor="ma")
    return np.asarray(sheet)


def _label(response: KeyframeResponse) -> str:
    closest = response.closest
    if response.matched:
        outcome = f"matched at {response.time:.2f} s"
    elif response.best_time is None:
        outcome = f"not found; closest at {closest.time:.2f} s"
    else:
        outcome = f"only outside its window, at {response.best_time:.2f} s"
    role = f" ({response.role})" if response.role else ""
    return (
        f"Keyframe {response.keyframe}{role}: {outcome}. "
        f"Cosine {closest.cosine:.2f}, PSNR {closest.psnr:.1f} dB, SSIM {closest.ssim:.2f}"
    )


def _row(
    draw: ImageDraw.ImageDraw,
    matching: Matching,
    response: KeyframeResponse,
    cuts: Sequence[float],
    top: int,
    height: int,
) -> None:
    footage, key, bottom = matching.footage, response.keyframe - 1, top + height

    def x(second: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(1.0, second / footage.duration)

    def y(cosine: float) -> float:
        return bottom - 8 - (height - 14) * max(0.0, cosine)

    if response.window:
        draw.rectangle((x(response.window[0]), top, x(response.window[1]), bottom), _WINDOW)
    draw.rectangle((_LEFT, top, _RIGHT, bottom), outline=_FAINT)
    for level in (0, 1):
        draw.text((_LEFT - 6, y(level)), str(level), _INK, ImageFont.load_default(13), anchor="rm")
    for cut in cuts:
        draw.line((x(cut), top, x(cut), bottom), _FAINT)
    for left in range(_LEFT, _RIGHT - 4, 10):
        draw.line((left, y(matching.limits.cosine), left + 4, y(matching.limits.cosine)), _FAINT)
    for frame in np.flatnonzero(matching.valid[key]).tolist():
        start, end = footage.span(frame, frame + 1)
        draw.rectangle((x(start), bottom - 5, x(max(start, end)), bottom), _VALID)
    cosines = matching.scores.cosine[key]
    draw.line([(x(footage.times[n]), y(cosines[n])) for n in np.flatnonzero(~np.isnan(cosines))], _CURVE, 2, "curve")
    if response.target is not None:
        at = x(response.target)
        draw.polygon([(at, bottom - 6), (at - 6, bottom + 6), (at + 6, bottom + 6)], _INK)
    if response.time is not None:
        draw.circle((x(response.time), y(response.closest.cosine)), 5, _MATCH)
