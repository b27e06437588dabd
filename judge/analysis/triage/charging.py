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


def shares_of(piece: Piece, catalogue: Catalogue) -> dict[Piece, list[Share]]:
    """The piece's own, and each of its parts'."""
    shares: dict[Piece, list[Share]] = {one: [] for one in (piece, *piece.parts) if one}
    for verdict in piece.verdicts:
        charges = grouped(
            (_charge(d, verdict, piece, catalogue) for d in verdict.defects), lambda c: piece.part_at(c) or piece
        )
        for one, own in shares.items():
            charged = charges.get(one, [])
            if verdict.band is None:
                band = None
            elif one is piece and not verdict.defects:
                band = verdict.band
            else:
                band = min((charge.band or BEST_BAND for charge in charged), default=BEST_BAND)
            own.append(Share(verdict, band, charged))
    return shares


def _charge(defect: Defect, verdict: Verdict, piece: Piece, catalogue: Catalogue) -> Charge:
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
        found_in=piece.id if part else None,
        against_item=other.id if other and other is not part else None,
        sha256=piece.files[defect.file][1] if 0 <= defect.file < len(piece.files) else None,
    )


def _band_left(defect: Defect, verdict: Verdict) -> int | None:
    """The verdict's band stands, so its worst defects carry that band, whatever their severity says."""
    if defect.severity is None or verdict.band is None:
        return BAND_OF[defect.severity] if defect.severity else verdict.band
    worst = min(BAND_OF[other.severity] for other in verdict.defects if other.severity)
    return verdict.band if BAND_OF[defect.severity] == worst else max(verdict.band, BAND_OF[defect.severity])
