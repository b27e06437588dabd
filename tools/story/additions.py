"""Events that a storyboard adds. Reactions, views and small business are the director's, and are no events."""

from dataclasses import dataclass

from judge.items.reading.speech import sentences

from ..text_match import units
from .likeness import Embed, by_meaning
from .staging import Staging
from .wording import actions, without_lines

# An unexplained sentence is an event if it is nearer in meaning to the first list than to the second.
_EVENTS = (
    "someone attacks, hits or slaps another person",
    "someone pulls out a weapon and threatens them",
    "someone is badly hurt and bleeds",
    "someone collapses unconscious or dies",
    "a vehicle crashes in an accident",
    "a fire or an explosion breaks out",
    "a disaster strikes and the building collapses",
    "strangers suddenly burst in",
    "the police arrive and arrest someone",
    "someone steals something and runs away",
    "someone is seized and kidnapped",
    "someone smashes or destroys something",
    "they kiss passionately",
    "someone proposes marriage with a ring",
    "someone discovers a hidden secret",
    "someone secretly poisons a drink",
    "someone hands over a large sum of money",
    "a wild animal or a monster attacks",
    "a fight breaks out",
)
_BUSINESS = (
    "someone looks at the other person in silence",
    "someone's face shows shock, anger or fear",
    "someone smiles or laughs",
    "someone is sad, with tears in their eyes",
    "someone nods, sighs or lowers their head",
    "someone speaks or answers",
    "someone stands still",
    "someone sits down or gets up",
    "someone turns and walks a few steps",
    "someone's hand tightens or trembles",
    "someone wipes the table or tidies their clothes",
    "someone picks up a cup and drinks",
    "someone holds an object",
    "a view of the room and its furniture",
    "a view of the street, the landscape and the sky",
    "light and shadow, rain, fog or wind",
    "the camera moves slowly",
    "what someone is wearing",
    "a sound is heard in the distance",
)
# Cosines. On the tuning stories, invented events reached 0.53 with the script, and staged beats began at 0.5.
_EXPLAINED = 0.56
_REPEATED = 0.7
"""The same for a silent shot that no beat needs: less likeness than this is chance."""
_EVENTFUL, _CLEAR_LEAD = 0.35, 0.05
_SHORTEST_SENTENCE = 4


@dataclass(frozen=True)
class Addition:
    row: int
    text: str
    is_sure: bool


def additions(staging: Staging, embed: Embed) -> list[Addition]:
    """At most one for each shot."""
    rows, bare = staging.rows, staging.wording.bare
    told = [
        (n, sentence)
        for n, row in enumerate(rows)
        for sentence in sentences(without_lines(row.description or row.prompt, row))
        if len(units(bare(sentence))) >= _SHORTEST_SENTENCE
    ]
    if not told:
        return []
    texts = [bare(sentence) for _, sentence in told]
    script = [bare(text) for passage in staging.script.passages for text in (passage.text, passage.manner) if text]
    explained = by_meaning(texts, script, embed).max(1)
    if beats := [bare(beat) for beat in staging.script.beats]:  # A long sentence may hold a short beat.
        explained = explained.clip(by_meaning(beats, texts, embed).max(0))
    vectors = embed(texts)
    event, business = ((vectors @ embed(kind).T).max(1) for kind in (_EVENTS, _BUSINESS))
    staged = {beat.row for beat in staging.beats if beat.state != "missing"}
    found: dict[int, Addition] = {}
    for n, (row, sentence) in enumerate(told):
        lead = event[n] - business[n]
        is_eventful = event[n] >= _EVENTFUL and lead >= _CLEAR_LEAD and explained[n] < _REPEATED
        if is_eventful and row not in staged and not rows[row].dialogue and not staging.carries_on(row):
            found[row] = Addition(row, sentence, is_sure=True)
            continue
        if explained[n] >= max(_EXPLAINED, event[n]):
            continue
        if event[n] >= max(_EVENTFUL, explained[n] - _CLEAR_LEAD) and lead >= _CLEAR_LEAD * (2 if row in staged else 1):
            found[row] = Addition(row, sentence, is_sure=bool(explained[n] < _EXPLAINED))
        elif row not in staged and not rows[row].dialogue and lead > -_CLEAR_LEAD and (actions(sentence) or lead > 0):
            found.setdefault(row, Addition(row, sentence, is_sure=False))
    return list(found.values())
