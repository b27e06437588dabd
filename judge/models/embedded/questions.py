"""A checklist's entries as yes/no questions on one picture."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from judge.records.result import Picture
from judge.rubric.checklist import Entry
from judge.rubric.claims import claims, is_chinese


@dataclass(frozen=True)
class Question:
    entry: Entry
    kind: str
    about: str
    """The user's words in it, if any."""
    wordings: tuple[str, ...]

    @property
    def language(self) -> str:
        if is_chinese(self.about):
            return "zh"
        letters = [sign for sign in self.about if sign.isalpha()]
        return "en" if 2 * sum(sign.isascii() for sign in letters) >= len(letters) else "other"


Asker = Callable[[Picture, Sequence[Question]], list[float]]


def questions_for(checklist: Iterable[Entry], prompt: str | None) -> list[Question]:
    """Leaves out an entry whose question would be about nothing."""
    description, found = claims(prompt or "").description, []
    for entry in checklist:
        if (look := entry.check.look) and not entry.skipped and (entry.keys or not entry.check.each):
            slots = {"{subject}": entry.subject, "{prompt}": description}
            used = [text for slot, text in slots.items() if slot in look.ask[0]]
            if all(used):
                found.append(Question(entry, look.kind, " ".join(used), tuple(_filled(ask, slots) for ask in look.ask)))
    return found


def firmest_yes(
    questions: Sequence[Question],
    pictures: Sequence[Picture],
    ask: Asker,
    is_settled: Callable[[Question, float], bool],
) -> list[float]:
    """Each question's best log-odds. A further picture is shown only for those that are not yet settled."""
    best: dict[int, float] = {}
    for picture in pictures:
        is_part = any(place.box for place in picture.shows)
        asked = {
            n: question
            for n, question in enumerate(questions)
            # A close-up can show one subject, but not the whole description.
            if n not in best or not (is_settled(question, best[n]) or (is_part and not question.entry.subject))
        }
        for n, odds in zip(asked, ask(picture, list(asked.values())) if asked else (), strict=True):
            best[n] = max(odds, best.get(n, odds))
    return [best[n] for n in range(len(questions))]


def _filled(wording: str, slots: dict[str, str]) -> str:
    """In one pass, and without quotation marks of their own, so that the user's words stay inside ours."""
    return re.sub(r"\{subject\}|\{prompt\}", lambda slot: re.sub(r'["“”]+', "'", slots[slot[0]]), wording)
