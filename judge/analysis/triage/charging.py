"""Who answers for each verdict: the item itself or, for an episode's defect, the shot that is the odd one out."""

from dataclasses import dataclass, field

from judge.analysis.grouping import grouped
from judge.analysis.triage.pieces import Piece
from judge.analysis.triage.report import Charge
from judge.records.verdict import BAND_OF, BEST_BAND, Defect, Verdict
from judge.rubric.catalogue import Catalogue


@dataclass(frozen=True)
class Share:
    """As much of a verdict as one item answers for."""

    verdict: Verdict
    band: int | None
    charges: list[Charge] = field(default_factory=list)
    disputes: list[Charge] = field(default_factory=list)
    """The episode's defects that set this shot against another, with neither the odd one out."""


def shares_of(piece: Piece, catalogue: Catalogue) -> dict[Piece, list[Share]]:
    """The piece's own, and each of its parts'."""
    shares: dict[Piece, list[Share]] = {one: [] for one in (piece, *piece.parts) if one}
    for verdict in piece.verdicts:
        disputed = _without_an_odd_shot(verdict, piece)
        found = (_charge(d, verdict, piece, catalogue, is_disputed=d in disputed) for d in verdict.defects)
        charges = grouped(found, lambda charge: (charge.found_in and piece.part_at(charge)) or piece)
        for one, own in shares.items():
            charged = charges.get(one, [])
            if verdict.band is None:
                band = None
            elif one is piece and not verdict.defects:
                band = verdict.band
            else:
                band = min((charge.band or BEST_BAND for charge in charged), default=BEST_BAND)
            disputes = [charge for charge in charges.get(piece, []) if one in _sides(charge, piece)]
            own.append(Share(verdict, band, charged, disputes))
    return shares


def _sides(defect: Defect, piece: Piece) -> set[Piece]:
    """The two shots that it finds unlike; none if it is no such comparison."""
    one, other = piece.part_at(defect), defect.against and piece.part_at(defect.against)
    return {one, other} if one and other and one is not other else set()


def _without_an_odd_shot(verdict: Verdict, piece: Piece) -> list[Defect]:
    """A shot is odd only if most others face no charge nearly as grave. Of two that differ, either may be right."""
    comparisons = [(d, _band_left(d, verdict) or BEST_BAND) for d in verdict.defects if _sides(d, piece)]

    def accused(tag: str, band: int) -> set[int]:
        return {other.file for other, theirs in comparisons if other.tag == tag and theirs <= band + 1}

    return [defect for defect, band in comparisons if 2 * len(accused(defect.tag, band)) >= len(piece.parts)]


def _charge(defect: Defect, verdict: Verdict, piece: Piece, catalogue: Catalogue, *, is_disputed: bool) -> Charge:
    tag = catalogue[verdict.dimension].tags.get(defect.tag) if verdict.dimension in catalogue else None
    other = piece.part_at(defect.against) if defect.against else None
    part = piece.part_at(defect)
    return Charge(
        **dict(defect),
        dimension=verdict.dimension,
        verdict_id=verdict.id,
        band=_band_left(defect, verdict),
        advice=tag.advice if tag else None,
        fix_at=tag.fix_at if tag else None,
        found_in=piece.id if part and not is_disputed else None,
        against_item=other.id if other and other is not part else None,
        sha256=piece.files[defect.file][1] if 0 <= defect.file < len(piece.files) else None,
    )


def _band_left(defect: Defect, verdict: Verdict) -> int | None:
    """The verdict's band stands, so its worst defects carry that band, whatever their severity says."""
    if defect.severity is None or verdict.band is None:
        return BAND_OF[defect.severity] if defect.severity else verdict.band
    worst = min(BAND_OF[other.severity] for other in verdict.defects if other.severity)
    return verdict.band if BAND_OF[defect.severity] == worst else max(verdict.band, BAND_OF[defect.severity])
