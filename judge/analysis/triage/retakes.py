"""Which items are takes of one shot, which take is best, and what each changed."""

from collections.abc import Iterable

from judge.analysis.grouping import grouped
from judge.analysis.takes import job_of
from judge.analysis.triage.charging import Share
from judge.analysis.triage.pieces import Piece
from judge.analysis.triage.report import ACTIONS, Change, Take
from judge.items.reading.numbering import number_order
from judge.records.verdict import BEST_BAND


def shots_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Each shot's takes, in order. Where a take's number repeats, the labels do not say which shot it is of."""
    shots: list[list[Piece]] = []
    for job in grouped(pieces, lambda piece: (piece.stage, job_of(piece.labels, apart_from=()))).values():
        is_one_shot = len(set(map(take_order, job))) == len(job)
        shots += [sorted(job, key=take_order)] if is_one_shot else [[piece] for piece in job]
    return shots


def take_order(piece: Piece) -> tuple[tuple[int, str], ...]:
    return number_order(piece.labels.get("take", "1"))


def merit(take: Take) -> tuple[int, int, list[int]]:
    """Larger is better: the action, then the bands from the worst up. A take of which nothing is known is no pick."""
    worst = {charge.dimension: charge.band or BEST_BAND for charge in reversed(take.defects)}
    return ACTIONS.index(take.action), take.band or 0, [*sorted(worst.values()), BEST_BAND + 1]


def changes(having: list[Share], lacking: list[Share]) -> list[Change]:
    """The defects of one take that another is shown not to have. An undecided dimension shows nothing."""
    decided = {share.verdict.dimension for share in lacking if share.band}
    shared = {(charge.dimension, charge.tag) for share in lacking for charge in share.charges}
    own = dict.fromkeys((charge.dimension, charge.tag) for share in having for charge in share.charges)
    return [Change(dimension=name, tag=tag) for name, tag in own if name in decided and (name, tag) not in shared]
