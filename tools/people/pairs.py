"""Pictures that put an odd one out beside what it differs from."""

from judge.evidence.bench import Bench
from judge.media.pictures import Pixels, crop, fit
from judge.media.sheets import contact_sheet
from judge.records.place import Place, padded
from judge.records.result import Finding, Picture

from .cast import Cast

_MOST_PICTURES = 3
_SIDE = 384


def side_by_side(bench: Bench, cast: Cast, findings: list[Finding]) -> list[Picture]:
    """For the largest findings."""
    pictures = []
    for finding in sorted(findings, key=lambda finding: -finding.size)[:_MOST_PICTURES]:
        views = [sheet.views[0] for sheet in cast.sheets if sheet.name == finding.subject and sheet.views]
        odd, shown = _close_up(bench, finding)
        if finding.against:
            other, against = _close_up(bench, finding.against)
            cells, shows = [("A", other), ("B", odd)], [against, shown]
        elif views and (box := views[0].place.box):
            sheet = fit(crop(views[0].reel.media.frame_at().rgb(), padded(box, 1)), _SIDE)
            cells, shows = [("A", sheet), ("B", odd)], [shown]
        else:
            continue
        pictures.append(bench.picture(contact_sheet(cells), f"B differs from A. {finding.note}", *shows))
    return pictures


def _close_up(bench: Bench, place: Place) -> tuple[Pixels, Place]:
    at = None if place.start is None else (place.start + (place.end or place.start)) / 2
    box = padded(place.box or (0, 0, 1, 1), 0.8)
    pixels = fit(crop(bench.files[place.file].frame_at(at or 0).rgb(), box), _SIDE)
    return pixels, Place(file=place.file, shot=place.shot, start=at, end=at, box=box)
