"""`judge batch --dry-run`: every item is opened, and nothing is sent or stored."""

from typing import TYPE_CHECKING

from judge.cli.output import print_json, say
from judge.errors import BadInput
from judge.items.item import Item
from judge.records.batch import Asked
from judge.records.cost import dollars, total_cost
from judge.records.place import Record
from judge.store.failures import StoreFailure

if TYPE_CHECKING:
    from judge.loop.engine import Judge
    from judge.loop.estimate import Estimate

_SUMMED = ("calls", "most_calls", "input_tokens", "output_tokens")


class Rehearsal(Record):
    items: int
    verdicts: int = 0
    reused: int = 0
    not_applicable: int = 0
    measurements: int = 0
    calls: int = 0
    most_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = 0.0
    """Of the verdicts. Null if the model's price is unknown."""
    unreadable: dict[str, str] = {}

    def add(self, estimate: Estimate) -> None:
        self.verdicts += 1
        self.reused += estimate.plan == "reuse"
        self.not_applicable += estimate.plan == "not_applicable"
        for name in _SUMMED:
            setattr(self, name, getattr(self, name) + getattr(estimate, name))
        self.cost_usd = total_cost([self.cost_usd, estimate.cost_usd])

    def print(self, as_json: bool) -> None:
        if as_json:
            print_json(self)
            return
        for item_id, why in self.unreadable.items():
            say(f"{item_id} would be an error: {why}")
        say(
            f"{self.items:,} items: {self.verdicts:,} verdicts, of which {self.reused:,} are already judged "
            f"and {self.not_applicable:,} do not apply."
        )
        if self.measurements:
            say(f"{self.measurements:,} tool runs. What they ask of the model is not estimated.")
        say(
            f"About {self.calls:,} hosted calls (at most {self.most_calls:,}), {self.input_tokens:,} tokens in "
            f"and {self.output_tokens:,} out. Cost: {dollars(self.cost_usd)}. Nothing was sent."
        )


def rehearse(judge: Judge, items: list[Item], asked: Asked) -> Rehearsal:
    rehearsal = Rehearsal(items=len(items))
    for item in items:
        try:
            if asked.wants_verdicts:
                for estimate in judge.estimate(item, asked.dimensions, fresh=asked.fresh):
                    rehearsal.add(estimate)
            else:
                judge.plan(item)
            rehearsal.measurements += len(set(asked.tools))
        except StoreFailure:
            raise
        except BadInput as error:
            rehearsal.unreadable[item.name] = str(error)
    return rehearsal
