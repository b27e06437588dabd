"""The reliability card: the kinds of question that an embedded model has been shown to answer."""

import re
from pathlib import Path

from pydantic import ValidationError

from judge.errors import BadInput, explain
from judge.records.place import Record, Rounded
from judge.store.atomic import atomically


class Grade(Record):
    kind: str
    language: str
    pairs: int
    ranked_rightly: int
    """Pairs in which the clean item got the firmer yes."""
    answered_rightly: int
    """Pairs in which, at the line, the clean item passed and its planted twin failed."""
    line: Rounded
    """The log-odds of yes under which the answer counts as no."""
    beats_chance: bool


class Card(Record):
    model: str
    grades: list[Grade] = []

    def line(self, kind: str, language: str) -> float | None:
        """None where the model must abstain."""
        shown = (grade for grade in self.grades if grade.beats_chance)
        return next((grade.line for grade in shown if (grade.kind, grade.language) == (kind, language)), None)


def load_card(model: str, home: Path) -> Card:
    """The user's own, else the shipped one. A model without a card answers nothing."""
    for folder in (home, Path(__file__).parent):
        if (path := _place(model, folder)).exists():
            try:
                return Card.model_validate_json(path.read_bytes())
            except ValidationError as error:
                raise BadInput(f"{path}: {explain(error)}") from None
    return Card(model=model)


def save_card(card: Card, home: Path) -> Path:
    with atomically(path := _place(card.model, home)) as partial:
        partial.write_text(card.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return path


def _place(model: str, folder: Path) -> Path:
    return folder / "cards" / (re.sub(r"[^\w.-]+", "--", model) + ".json")
