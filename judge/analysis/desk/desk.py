"""`Desk`: what the rating pages and the HTTP routes do."""

import time
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from judge.analysis.desk.blinding import blinded
from judge.analysis.desk.checking import Durations, checked
from judge.errors import BadInput
from judge.items.documents import TEXT_SUFFIXES
from judge.items.item import Item
from judge.media.opening import open_media
from judge.records.place import Record
from judge.records.rating import Assignment, Opinion, Rating
from judge.records.stored_item import StoredItem
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue
from judge.store.files import Files
from judge.store.ratings import RatingStore
from judge.store.store import Store

RATERS = 3
"""As in DramaChain (section 3.3)."""
MOST_RATERS = 50


class Work(Record):
    """All that a rater is shown. It holds nothing of the judge, the other raters or the generator."""

    id: str
    rater: str
    dimension: str
    item: StoredItem


class Desk:
    def __init__(self, store: Store, files: Files, catalogue: Catalogue) -> None:
        self.ratings = RatingStore(store.database)
        self._store, self._files, self._catalogue = store, files, catalogue

    def ask(self, verdicts: Iterable[Verdict], raters: int = RATERS) -> int:
        """Puts the verdicts' items up for rating, and gives how many seats are new. Asking again adds none.

        Where the judge could not tell, people are asked too; where there is nothing to judge, they are not.
        """
        if not 1 <= raters <= MOST_RATERS:
            raise BadInput(f"An item takes from 1 to {MOST_RATERS} raters.")
        ratable = (
            v for v in verdicts if v.status != "not_applicable" and not v.failed and v.dimension in self._catalogue
        )
        return self.ratings.open_seats([(v.item, v.item_id, v.dimension) for v in ratable if v.item], raters)

    def next(self, rater: str, dimension: str | None = None) -> Work | None:
        """The same work until it is rated or skipped; None when none is left for this rater."""
        rater = rater_name(rater)
        seat = self.ratings.take(rater, dimension and self._catalogue[dimension].id)
        if seat is None:
            return None
        return Work(id=seat.id, rater=rater, dimension=seat.dimension, item=blinded(self._store.item(seat.item)))

    def submit(self, work_id: str, rater: str, opinion: Opinion) -> Rating:
        """Without `seconds`, the time since the work was handed out counts."""
        seat = self._seat_of(work_id, rater)
        if opinion.seconds is None and seat.taken_at:
            opinion = opinion.model_copy(update={"seconds": round(max(0.0, time.time() - seat.taken_at), 1)})
        rating = self.rating(opinion, rater, seat.dimension, item=seat.item)
        self.ratings.add([rating])
        return rating

    def skip(self, work_id: str, rater: str) -> None:
        """It goes to another rater."""
        self.ratings.skip(self._seat_of(work_id, rater).id)

    def send_back(self, rating_id: str, reviewer: str, why: str) -> Rating:
        """The rating stops counting, and its item goes to a rater who has not had it."""
        if not why.strip():
            raise BadInput("Say why the rating is sent back.")
        refusal = {"sent_back": why.strip()[:5000], "reviewer": rater_name(reviewer)}
        rating = self.ratings.get(rating_id).model_copy(update=refusal)
        self.ratings.send_back(rating)
        return rating

    def rating(
        self, opinion: Opinion, rater: str, dimension: str, *, item: str | None = None, item_id: str = ""
    ) -> Rating:
        """Checked, but not yet kept. The item is given by its key, or else by its id, which need not be judged yet."""
        rubric, durations = self._catalogue[dimension], None
        if item:
            stored = self._store.item(item)
            item_id, durations = Item.parse(stored.item).name, self._durations(stored)
        return Rating(
            **dict(checked(opinion, rubric, durations)),
            item_id=item_id,
            dimension=rubric.id,
            rater=rater_name(rater),
            item=item,
            rubric=rubric.hash,
            duration=sum(filter(None, durations or ())) or None,
        )

    def _seat_of(self, work_id: str, rater: str) -> Assignment:
        seat = self.ratings.assignment(work_id)
        if seat.rater != rater_name(rater) or seat.state not in ("taken", "done"):
            raise BadInput("This work has gone to another rater. Take the next.")
        return seat

    def _durations(self, stored: StoredItem) -> Durations:
        def duration(name: Path) -> float | None:
            if name.suffix.lower() in TEXT_SUFFIXES:
                return None
            media = open_media(self._files.named(stored.files[str(name)], name.name))
            return media.duration if media.kind == "video" else None

        return [duration(name) for name in Item.parse(stored.item).artefact]


def rater_name(typed: str) -> str:
    """The same for "R1 " and "r1", so that nobody rates an item twice by a slip of the hand."""
    name = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if not 0 < len(name) <= 100 or not name.isprintable():
        raise BadInput("A rater's name has from 1 to 100 printable characters.")
    return name
