"""One row per shot, worst first."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from judge.analysis.grouping import grouped, in_order
from judge.analysis.selection import select
from judge.analysis.triage.charging import Share, shares_of
from judge.analysis.triage.deciding import Rules
from judge.analysis.triage.pieces import ItemOf, Piece, pieces_of, stage_of
from judge.analysis.triage.policy import Policy
from judge.analysis.triage.reach import Reach
from judge.analysis.triage.report import ACTIONS, Shot, Triage
from judge.analysis.triage.retakes import changes, merit, shots_of, take_order
from judge.errors import BadInput
from judge.items.reading.numbering import number_order
from judge.records.verdict import BEST_BAND, Verdict
from judge.rubric.catalogue import Catalogue

_MANY_REVIEWS = 3


def triage(
    verdicts: Collection[Verdict],
    catalogue: Catalogue,
    policy: Policy | None = None,
    *,
    judge: str | None = None,
    item_of: ItemOf = lambda _key: None,
) -> Triage:
    """With `item_of`, an episode's files are traced to their shots by content; without, by the order of `upstream`."""
    policy = (policy or Policy()).resolved(catalogue)
    chosen = select(verdicts, judge)
    counted = [verdict for verdict in chosen.verdicts if verdict.dimension not in policy.ignore]
    if not counted:
        raise BadInput("The policy ignores every verdict." if verdicts else "There is no verdict to triage.")
    pieces = pieces_of(counted, catalogue, item_of)
    judged = {v.dimension for p in pieces for v in p.verdicts if stage_of(v.dimension, catalogue) == p.stage}
    rules = Rules(policy, Reach(chosen.judge, counted, catalogue), catalogue, judged)
    shots = sorted(_Cutting(pieces, rules).rows(), key=_worst_first)
    warnings = [*chosen.warnings, *_recurring_doubts(shots)]
    stages = {piece.stage for piece in pieces}
    if unmet := [name for name in rules.required if stage_of(name, catalogue) not in stages]:
        warnings.append(f"The policy requires {', '.join(unmet)}, but the results have no item of that stage.")
    return Triage(
        judge=chosen.judge,
        line=policy.line,
        shots=shots,
        counts={action: sum(shot.action == action for shot in shots) for action in ACTIONS},
        required=rules.required,
        not_checked=_not_checked(pieces, rules),
        warnings=warnings,
    )


@dataclass
class _Cutting:
    """A take may be in several cuts of its episode. It answers to the one nearest to the takes that are picked."""

    pieces: list[Piece]
    rules: Rules
    _picked: set[Piece] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._shots = shots_of(self.pieces)
        self._shares = {piece: shares_of(piece, self.rules.catalogue) for piece in self.pieces}
        self._cuts_with: dict[Piece, list[list[Piece]]] = {}
        for cuts in self._shots:
            pairs = ((part, cut) for cut in cuts for part in dict.fromkeys(cut.parts) if part)
            for part, own in grouped(pairs, lambda pair: pair[0]).items():
                self._cuts_with.setdefault(part, []).append([cut for _, cut in own])

    def rows(self) -> list[Shot]:
        # The first pass goes by the latest cuts; the second by those that the first pass's picks come nearest to.
        self._picked = {self._row(takes)[0] for takes in self._shots}
        rows = [self._row(takes) for takes in self._shots]
        return [row for piece, row in rows if not any(piece.parts) or row.action != "keep" or row.defects]

    def _nearest(self, cuts: list[Piece]) -> Piece:
        return max(cuts, key=lambda cut: (sum(part in self._picked for part in cut.parts), take_order(cut)))

    def _answers_for(self, piece: Piece) -> list[Share]:
        wholes = [piece, *map(self._nearest, self._cuts_with.get(piece, []))]
        return [share for whole in wholes for share in self._shares[whole][piece]]

    def _row(self, pieces: list[Piece]) -> tuple[Piece, Shot]:
        shares = {piece: self._answers_for(piece) for piece in pieces}
        takes = {piece: self.rules.decide(piece, shares[piece]) for piece in pieces}
        for piece in pieces[1:]:
            takes[piece].fixed = changes(shares[pieces[0]], shares[piece])
            takes[piece].broke = changes(shares[piece], shares[pieces[0]])
        # Of equals the latest wins: it was made for a reason that the judge may not see.
        is_cut = all(any(piece.parts) for piece in pieces)
        best = self._nearest(pieces) if is_cut else max(reversed(pieces), key=lambda piece: merit(takes[piece]))
        others = [takes[piece] for piece in pieces if piece is not best]
        return best, Shot(**dict(takes[best]), stage=best.stage, labels=best.labels, other_takes=others)


def _worst_first(shot: Shot) -> tuple[object, ...]:
    return ACTIONS.index(shot.action), shot.band or (shot.action == "keep" and BEST_BAND), number_order(shot.item_id)


def _recurring_doubts(shots: list[Shot]) -> Iterator[str]:
    """A dimension that often abstains, as lip sync does on wide shots, can fill the list by itself."""
    alone = (shot.doubts[0] for shot in shots if shot.action == "review" and len(shot.doubts) == 1)
    counts = Counter(doubt.dimension for doubt in alone if doubt.status == "inconclusive" and not doubt.is_defect)
    for name, count in counts.items():
        if count >= _MANY_REVIEWS:
            yield (
                f"{count:,} are to review only because {name} is undecided; nothing unusable was found in them. "
                f"To keep such shots, with that listed as not checked, put `optional: [{name}]` in a policy file."
            )


def _not_checked(pieces: list[Piece], rules: Rules) -> dict[str, str]:
    causes = {name: "not judged" for stage in {piece.stage for piece in pieces} for name in rules.usual(stage)}
    causes |= {name: "not required" if rules.reach.can_decide(name) else "beyond this judge" for name in rules.judged}
    causes |= dict.fromkeys(causes.keys() & set(rules.policy.ignore), "ignored by the policy")
    applied = {v.dimension for piece in pieces for v in piece.verdicts if v.status != "not_applicable"}
    names = causes.keys() - set(rules.required) - (set(rules.judged) - applied)
    return {name: causes[name] for name in in_order(names, rules.catalogue)}
