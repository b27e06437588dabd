"""Splits a prompt into single claims about what is seen: who is there, what they do, and where."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, takewhile

from judge.rubric import prompt_words as words

MOST_CLAIMS = 8
"""Of each kind. A generator heeds a prompt's beginning most, and so does a viewer."""
_DESCRIPTION_BYTES = 200
_PROMPT_CHARACTERS = 6000

_SENTENCE_END = re.compile(r"[.;!?](?:\s+|$)|[。；！？\n]+")
_COMMA = re.compile(r"，|,\s+")
_DENIAL = re.compile(r"\b(?:no|not|never|without|avoid\w*)\b|n't\b|[不无没勿别]|避免|禁止", re.IGNORECASE)
_SOUND_SECTION = re.compile(
    r"(?:\b\w*(?:audio|soundscape|music|negative.prompt)|音效|配乐|台词)\s*[:：].*", re.IGNORECASE
)
_MARKUP = re.compile(r"<(\w+)>.{0,500}?</\1>|\[[^\[\]]*\]|\(\w{1,3}\)|^\s*\w+_\w+:|--\w+ \S+", re.DOTALL)
_SPEECH = re.compile(
    r"(?:\b(?:(?:as|and) \w+ |and )?"
    r"(?:say|ask|answer|repl[yi]|whisper|shout|cr[yi]|speak|continu)(?:e?[sd]|ing|e)?"
    r"(?:(?: [\w'-]+){2,8}(?=[,:])| \w+)?|[说问喊]道?)[,:：，]?\s*[\"“「][^\"”」]{0,500}[\"”」]"
)
_OPENERS = words.DETERMINERS | words.PRONOUNS | words.INFLECTED_VERBS
_PHRASE_ENDS = words.PREPOSITIONS | words.LOCATIVES | words.DETERMINERS
_NEW_BEING = re.compile(
    rf"\b(?:{'|'.join(sorted(words.INTRODUCERS))}) (?:(?!(?:of|an?|the|with) )\S+ ){{0,5}}?"
    rf"(?:{'|'.join(sorted(words.BEINGS))})(?![\w'’-])",
    re.IGNORECASE,
)
_JOINT = re.compile(rf" (and|beside|next to) (?=(?:{'|'.join(sorted(words.INTRODUCERS))}) )")
_ADJECTIVE_ONLY = re.compile(rf"an? (?!(?:{'|'.join(sorted(words.BEINGS))})$)\w+", re.IGNORECASE)
_HAN = re.compile(r"[\u3400-\u9fff]")


@dataclass(frozen=True)
class Claims:
    sentences: tuple[str, ...]
    """The prompt without its speech, sound, camera work and denials."""
    subjects: tuple[str, ...]
    actions: tuple[str, ...]
    places: tuple[str, ...]
    description: str
    """As much of the sentences as a small model takes in at once."""


def clauses(prompt: str) -> list[str]:
    return [clause for sentence in _SENTENCE_END.split(prompt) for clause in _between_commas(sentence)]


def is_denial(clause: str) -> bool:
    return bool(_DENIAL.search(clause))


def is_chinese(text: str) -> bool:
    """An English prompt may quote a Chinese sign."""
    return len(_HAN.findall(text)) > len(re.findall(r"[A-Za-z]+", text))


@lru_cache(maxsize=256)
def claims(prompt: str) -> Claims:
    sentences = list(_seen_sentences(prompt[:_PROMPT_CHARACTERS].lstrip('"“ ')))
    subjects, actions, places = list[str](), list[str](), list[str]()
    for sentence in sentences:
        if is_chinese(sentence):  # Without spaces between words, a clause is the smallest safe part.
            parts = _between_commas(sentence)
            subjects += filter(words.CHINESE_SUBJECT.search, parts)
            actions += filter(words.CHINESE_ACTION.search, parts)
            places += filter(words.PLACE.search, parts)
        else:
            for tokens in _predications(sentence):
                subjects += _one_by_one(_subject(tokens) or _subject(_from_the_being(" ".join(tokens)).split()))
                actions.append(_action(tokens))
                places += (" ".join(tokens[place]) for place in _places(tokens))
    description = _description(sentences, subjects)
    return Claims(_first_few(sentences), _first_few(subjects), _first_few(actions), _first_few(places), description)


def _description(sentences: list[str], subjects: list[str]) -> str:
    """Of a long prompt, the part from where its first subject comes in."""
    if sum(len(sentence.encode()) for sentence in sentences) > _DESCRIPTION_BYTES:
        opening = next(filter(None, subjects), "")[:12]
        sentences = list(dropwhile(lambda sentence: opening not in sentence, sentences)) or sentences
    text = ""
    for sentence in sentences:
        comma, stop = ("，", "。") if is_chinese(sentence) else (", ", ". ")
        for n, clause in enumerate(_between_commas(sentence)):
            if text and len((text + clause).encode()) > _DESCRIPTION_BYTES:
                return text
            text += (text and (comma if n else stop)) + clause[: 2 * _DESCRIPTION_BYTES]
    return text


def _first_few(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))[:MOST_CLAIMS]


def _between_commas(sentence: str) -> list[str]:
    return [clause.strip() for clause in _COMMA.split(sentence) if clause.strip()]


def _seen_sentences(prompt: str) -> Iterator[str]:
    text = _MARKUP.sub("", _SPEECH.sub(",", _SOUND_SECTION.sub("", prompt)))
    for sentence in _SENTENCE_END.split(text.replace(": ", ", ")):
        parts = (" ".join(_after_the_shot(part).split()).strip(",:： ") for part in _between_commas(sentence))
        seen = [part for part in parts if re.search(r"\w", part) and not is_denial(part)]
        kept = [not _is_unseen(part) or _is_about_a_prop(part) for part in seen]
        # In "a soft, warm sound", the adjective before the comma goes with its noun.
        dangles = [
            bool(_ADJECTIVE_ONLY.fullmatch(part)) and not following
            for part, following in zip(seen, [*kept[1:], True], strict=False)
        ]
        if seen := [part for part, keep, dangling in zip(seen, kept, dangles, strict=True) if keep and not dangling]:
            yield ("，" if is_chinese(sentence) else ", ").join(seen)


def _after_the_shot(clause: str) -> str:
    """ "A wide shot of a harbour" is a claim about a harbour."""
    if words.CAMERA_WORK.search(clause) and not words.HEARD.search(clause):
        clause = _from_the_being(clause) or clause
    return re.sub(
        r"^.{0,60}?\b(?:shot|close-up|composition) (?:of|shows|showing|frames|on) ", "", clause, flags=re.IGNORECASE
    )


def _from_the_being(clause: str) -> str:
    """From where a person or an animal is brought in; empty if none is."""
    found = _NEW_BEING.search(clause)
    return clause[found.start() :] if found else ""


def _is_unseen(clause: str) -> bool:
    return bool(words.CAMERA_WORK.search(clause) or words.HEARD.search(clause))


def _is_about_a_prop(clause: str) -> bool:
    return bool(re.search(r"\b(?:sign|that|which|label|poster) says\b|\b(?:a|an) (?:\w+ )?(?:camera|frame)\b", clause))


def _predications(sentence: str) -> Iterator[list[str]]:
    """A comma starts a new one only where a new subject or verb follows: "a tall, thin man" stays whole."""
    current: list[str] = []
    for clause in _between_commas(re.sub(r" (?:while|as|and then|then|before|after) ", ", ", sentence)):
        tokens = clause.split()
        first = tokens[0].lower()
        is_attribute = first in words.INTRODUCERS and "with" in current and _first_verb(current) == len(current)
        if current and first in _OPENERS and not is_attribute:
            yield current
            current = []
        current += tokens
    yield current


def _subject(tokens: list[str]) -> str:
    """ "She" and a bare name describe nobody."""
    phrase = _before_the_place(tokens[: _first_verb(tokens)])
    if len(phrase) < 2 or _head(phrase) in words.UNSEEN_THINGS:
        return ""
    opener = phrase[0].lower()
    is_subject = opener in words.INTRODUCERS or (opener == "the" and len(phrase) > 2 and _head(phrase) in words.BEINGS)
    return " ".join(phrase) if is_subject else ""


def _one_by_one(subject: str) -> list[str]:
    """ "A man in a suit and a woman" is two subjects; "a man with a beard and a hat" is one."""
    for joint in _JOINT.finditer(subject):
        first, rest = subject[: joint.start()], subject[joint.end() :]
        has_attributes = {"with", "in", "wearing"} & set(first.split())
        if not has_attributes or joint[1] != "and" or _NEW_BEING.match(rest):
            return [first, *_one_by_one(rest)]
    return [subject]


def _action(tokens: list[str]) -> str:
    """Only the subject's last noun comes along, so that a wrong coat is not charged to the action as well."""
    verb = _first_verb(tokens)
    doer, rest = tokens[:verb], list(dropwhile(words.LINKING_VERBS.__contains__, tokens[verb:]))
    if not rest or rest[0].lower() not in words.INFLECTED_VERBS | words.BARE_VERBS:
        return ""
    is_named = len(doer) > 1 and doer[0].lower() in words.DETERMINERS
    if is_named and _head(doer) in words.UNSEEN_THINGS:
        return ""
    deed = takewhile(lambda token: token != "and", _before_the_place(rest))
    return " ".join([f"the {_head(doer)}" if is_named else "someone", *deed])


def _first_verb(tokens: list[str]) -> int:
    lowered = [token.lower() for token in tokens]
    return next((n for n in range(len(tokens)) if _is_verb(lowered, n)), len(tokens))


def _is_verb(tokens: list[str], n: int) -> bool:
    before, word, after = ["", *tokens, ""][n : n + 3]
    if word in words.LINKING_VERBS:
        return True
    if before in words.DETERMINERS | words.PREPOSITIONS or words.ADJECTIVE.fullmatch(before):  # "a wooden hanging sign"
        return False
    if word in words.BARE_VERBS:
        return before in ("they", "people", "men", "women", "children") or (before.endswith("s") and n > 1)
    takes_an_object = n > 0 and word.endswith("s") and after in words.DETERMINERS
    return word in words.INFLECTED_VERBS or takes_an_object


def _head(phrase: list[str]) -> str:
    lowered = [token.lower() for token in phrase]
    ends = words.PREPOSITIONS | {"wearing", "dressed", "who", "that"}
    return lowered[next((n for n in range(2, len(phrase)) if lowered[n] in ends), len(phrase)) - 1]


def _places(tokens: list[str]) -> Iterator[slice]:
    """Phrases such as "inside a tiny noodle shop": from a word that locates, to a last noun that is a place."""
    lowered = [token.lower() for token in tokens]
    for start in (n for n, word in enumerate(lowered) if word in words.LOCATIVES):
        ends = (n for n in range(start + 2, len(tokens)) if lowered[n] in _PHRASE_ENDS or _is_verb(lowered, n))
        end = next(ends, len(tokens))
        if words.PLACE.fullmatch(lowered[end - 1]):
            yield slice(start, end)


def _before_the_place(tokens: list[str]) -> list[str]:
    return tokens[: next((place.start for place in _places(tokens)), None)]
