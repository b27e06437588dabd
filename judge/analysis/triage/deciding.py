"""The action for one take."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from judge.analysis.grouping import grouped, in_order
from judge.analysis.triage.charging import Share
from judge.analysis.triage.pieces import MADE_OF, Piece, stage_of
from judge.analysis.triage.policy import Policy
from judge.analysis.triage.reach import Reach
from judge.analysis.triage.report import Action, Charge, Doubt, Take
from judge.records.stage import Stage
from judge.records.verdict import BEST_BAND, Verdict
from judge.rubric.banding import NEEDS_A_STRONGER_MODEL
from judge.rubric.catalogue import Catalogue


@dataclass
class Rules:
    """A policy, applied to one judge's results."""

    policy: Policy
    reach: Reach
    catalogue: Catalogue
    judged: Collection[str]
    """The dimensions that were put to some item of their stage."""
    required: list[str] = field(init=False)

    def __post_init__(self) -> None:
        named = filter(self.reach.can_decide, self.judged) if self.policy.required is None else self.policy.required
        self.required = in_order(set(named) - set(self.policy.optional), self.catalogue)
        self._required_at = grouped(self.required, lambda name: stage_of(name, self.catalogue))
        self._usual_at = grouped((d for d in self.catalogue if d.default), lambda dimension: dimension.stage)

    def decide(self, piece: Piece, shares: list[Share]) -> Take:
        is_under = self.policy.is_under
        charges = sorted((charge for share in shares for charge in share.charges), key=self._worst_first)
        banded = sorted((share for share in shares if share.band), key=self._lowest_first)
        doubts = list(self._doubts(piece, shares, charges))
        lowest = banded[0] if banded else None
        action: Action
        if failed := piece.verdicts[0].failed:
            action, doubts = "regenerate", []
            reason, dimension, verdict_id = f"The generation gave nothing: {failed}", None, None
        elif doubts and not (lowest and is_under(lowest.verdict.dimension, lowest.band)):
            action, reason, dimension, verdict_id = (
                "review",
                doubts[0].reason,
                doubts[0].dimension,
                doubts[0].verdict_id,
            )
        elif lowest and (lowest.band != BEST_BAND or lowest.charges):
            action = "regenerate" if is_under(lowest.verdict.dimension, lowest.band) else "keep"
            charges.sort(key=lambda charge: charge.verdict_id != lowest.verdict.id)
            charges[1:] = sorted(charges[1:], key=self._worst_first)
            reason = charges[0].reason if lowest.charges else lowest.verdict.reason
            dimension, verdict_id = lowest.verdict.dimension, lowest.verdict.id
        elif charges:
            action, reason, dimension, verdict_id = (
                "keep",
                charges[0].reason,
                charges[0].dimension,
                charges[0].verdict_id,
            )
        else:
            action, dimension, verdict_id = "keep", None, lowest.verdict.id if lowest else None
            reason = f"No defect was found in the {len(banded)} verdict{'s' * (len(banded) != 1)} that gave a band."
        name, sha256 = piece.files[0] if piece.files else (None, None)
        return Take(
            item_id=piece.id,
            take=piece.labels.get("take"),
            action=action,
            reason=reason,
            band=min((share.band for share in banded if share.band), default=None),
            dimension=dimension,
            verdict_id=verdict_id,
            defect=charges[0] if charges else None,
            defects=charges,
            doubts=doubts,
            not_checked=self._not_checked(piece.stage, shares, doubts),
            file=name,
            sha256=sha256,
        )

    def usual(self, stage: Stage) -> list[str]:
        return [dimension.id for dimension in self._usual_at.get(stage, [])]

    def _doubts(self, piece: Piece, shares: list[Share], charges: list[Charge]) -> Iterator[Doubt]:
        """An episode's own doubts stay with the episode: they cannot be laid on any one shot."""
        undecided = {share.verdict.id for share in shares if share.band is None}
        alarming = [c for c in charges if c.verdict_id in undecided and self.policy.is_under(c.dimension, c.band)]
        disputes = [c for share in shares for c in share.disputes if self.policy.is_under(c.dimension, c.band)]
        for found, rider in ((alarming, ""), (disputes, " No shot is the odd one out, so choose which to make again.")):
            for charge in found[:1]:
                yield Doubt(
                    dimension=charge.dimension,
                    status="inconclusive",
                    reason=charge.reason + rider,
                    verdict_id=charge.verdict_id,
                    is_defect=True,
                )
        open_verdicts = sorted(filter(self._holds_back, piece.verdicts), key=lambda verdict: verdict.status != "error")
        for verdict in open_verdicts:
            yield Doubt(
                dimension=verdict.dimension,
                status="error" if verdict.status == "error" else "inconclusive",
                reason=" ".join(verdict.reason.replace(NEEDS_A_STRONGER_MODEL, "").split()),
                verdict_id=verdict.id,
            )
        has, required = {share.verdict.dimension for share in shares}, self._required_at.get(piece.stage, [])
        if self.policy.required and all(share.verdict.item_id == piece.id for share in shares):
            # It is in no episode, so no other row would say that those checks were never made.
            wholes = (stage for stage, part in MADE_OF.items() if part == piece.stage)
            required = [*required, *(name for stage in wholes for name in self._required_at.get(stage, []))]
        for dimension in (name for name in required if name not in has):
            yield Doubt(
                dimension=dimension, status="not_judged", reason=f"{dimension} is required, and has no verdict."
            )
        if not open_verdicts and not any(piece.parts) and not any(share.band for share in shares):
            first = piece.verdicts[0]
            reason = f"No dimension gave it a band. {first.reason}".strip()
            yield Doubt(dimension=None, status="not_judged", reason=reason, verdict_id=first.id)

    def _holds_back(self, verdict: Verdict) -> bool:
        is_required = verdict.dimension in self.required
        if self.policy.required is not None or verdict.dimension in self.policy.optional:
            return is_required and verdict.status in ("inconclusive", "error")
        # Even a dimension that cannot be passed here can be failed, so its error hides something.
        is_open = is_required and verdict.status == "inconclusive" and not self.reach.is_beyond(verdict)
        return is_open or verdict.status == "error"

    def _not_checked(self, stage: Stage, shares: list[Share], doubts: list[Doubt]) -> list[str]:
        settled = {s.verdict.dimension for s in shares if s.verdict.status in ("scored", "not_applicable")}
        asked = {*self.usual(stage), *(share.verdict.dimension for share in shares)}
        return in_order(asked - settled - {doubt.dimension for doubt in doubts}, self.catalogue)

    def _worst_first(self, charge: Charge) -> tuple[bool, int, bool]:
        """Of two that are equal, the shot's own comes first: the episode's is often the same fault, seen again."""
        return not self.policy.is_under(charge.dimension, charge.band), charge.band or BEST_BAND, bool(charge.found_in)

    def _lowest_first(self, share: Share) -> tuple[bool, int, bool, float]:
        is_passed_down = any(charge.found_in for charge in share.charges)
        is_usable = not self.policy.is_under(share.verdict.dimension, share.band)
        return is_usable, share.band or BEST_BAND, is_passed_down, share.verdict.score or BEST_BAND
