"""Who says a line that stands inside prose. Where that is not plain, nobody is named."""

import re
from collections import Counter
from collections.abc import Iterable

_TAG = re.compile(r"\((S\d{1,2})\)")
_FEMALE = re.compile(r"\b(?:woman|girl|lady|mother|mom|wife|daughter|sister|grandmother|waitress|queen|female)\b", re.I)
_MALE = re.compile(
    r"\b(?:\w*(?<!wo)(?<!hu)man|boy|father|dad|husband|son|brother|grandfather|waiter|king|male)\b", re.I
)
_ROLE = re.compile(
    r"\b(?:person|people|child|children|kid|baby|couple|owner|customer|friend|student|teacher|chef|cook"
    r"|baker|barista|doctor"
    r"|nurse|officer|driver|worker|guard|soldier|peddler|vendor|clerk|boss|detective|teenager|\w+keeper|\w{3,}ist)s?\b"
    r"|[人男女孩生师娘爷妈爸哥姐员]|老板",
    re.IGNORECASE,
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范"
    "石廖贾夏韦傅邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严覃武戴莫孔汤萧楚"
)
_CHINESE_NAME = re.compile(rf"(?<![\u3400-\u9fff])((?:[老小阿][{_SURNAMES}])|[{_SURNAMES}][\u3400-\u9fff]{{1,2}})")
_ENGLISH_NAME = re.compile(r"\b([A-Z][a-z]{1,20}) (?:say|said|ask|repli|answer|whisper|shout|mutter|call|tell)")
_LABEL = re.compile(r"([A-Z][\w.]{0,20}(?: [A-Z]\w{0,20})?|[\u3400-\u9fff]{2,3})(?:[（(].*[）)])?[:：]")
_NOT_NAMES = {"He", "She", "They", "It", "We", "You", "Then", "And", "Someone", "Who", "The", "Sign", "Text"}
MOST_NAMES = 200


def is_person(subject: str) -> bool:
    """Whether a phrase such as "a young woman in a grey blazer" names a person, as opposed to "a bowl of noodles"."""
    head = _head(subject)
    return bool(_FEMALE.search(head) or _MALE.search(head) or _ROLE.search(head) or re.fullmatch(r"[A-Z][a-z]+", head))


def names_in(text: str) -> list[str]:
    """The likely names in prose that has no cast list: they recur, at the start of a clause."""
    text = text[:100_000]
    found = Counter(name[:size] for name in _CHINESE_NAME.findall(text) for size in {2, len(name)})
    counts = {name: text.count(name) for name, _ in found.most_common(MOST_NAMES)}
    whole = [name for name, n in counts.items() if len(name) == 3 and n >= 2 and n * 3 > counts.get(name[:2], 0) * 2]
    short = [name for name, n in counts.items() if len(name) == 2 and n >= 3 and name not in {w[:2] for w in whole}]
    english = [name for name in dict.fromkeys(_ENGLISH_NAME.findall(text)) if name not in _NOT_NAMES]
    return [*whole, *short, *english][:MOST_NAMES]


class Speakers:
    def __init__(self, cast: Iterable[str] = (), prompt: str = "") -> None:
        """`prompt` may tag its speakers, as in "an old boatman (S1)"."""
        self._cast = sorted(dict.fromkeys(cast), key=len, reverse=True)[:MOST_NAMES]
        self._tagged: dict[str, str] = {}
        for tag in _TAG.finditer(prompt):
            if tag[1] not in self._tagged and (
                person := self._described(prompt[max(0, tag.start() - 250) : tag.start()])
            ):
                self._tagged[tag[1]] = person

    def of(self, lead: str, before: str = "") -> str | None:
        """The speaker, from the words that introduce a line and the text before those."""
        if tags := _TAG.findall(lead):
            return self._tagged.get(tags[-1])
        for clause in reversed(re.split(r"[,，;；/]|\b(?:and|as|while|then|but)\b", lead)):
            clause = clause.strip().removeprefix("这时")
            if name := next((name for name in self._cast if _opens_with(clause, name)), None):
                return name
            if (
                clause == lead.strip()
                and (label := _LABEL.fullmatch(clause))
                and not re.search("[说道问喊他她]", label[1])
            ):
                return label[1]
            if pronoun := re.match(r"(he|she)\b", clause, re.IGNORECASE):
                return self._only(pronoun[1].lower() == "she", before)
            if re.match(r"[他她]|(?:the|an?|his|her|they)\b", clause, re.IGNORECASE):
                return None
        return None

    def _only(self, female: bool, before: str) -> str | None:
        """The one person who can be "she", or "he"."""
        people = list(dict.fromkeys([*self._cast, *self._tagged.values()]))
        own, other = (_FEMALE, _MALE) if female else (_MALE, _FEMALE)
        fitting = [person for person in people if own.search(_head(person))]
        if not fitting and any(other.search(_head(person)) for person in people):
            fitting = [person for person in people if not other.search(_head(person))]
        elif not fitting and len(people) == 1 and people[0] in before:
            fitting = people
        return fitting[0] if len(fitting) == 1 else None

    def _described(self, before: str) -> str | None:
        """The cast member, or else the bare noun phrase, that a tag follows."""
        clause = re.split(r"[.:;>]\s", before)[-1].strip()
        if name := next((name for name in self._cast if clause.endswith(name)), None):
            return name
        phrases = re.findall(
            r"\b(?:an?|the) ((?:(?!\b(?:an?|the|with|in|at|as|and|wearing)\b)[\w'-]+ ?){1,7})", clause, re.I
        )
        people = [phrase.strip() for phrase in phrases if is_person(phrase)]
        if not people:
            return None
        words = set(people[-1].lower().split())
        matching = [name for name in self._cast if set(_head(name).lower().split()) <= words]
        return matching[0] if len(matching) == 1 else str(people[-1])


def _head(phrase: str) -> str:
    return re.split(r" (?:in|with|of|on|at|wearing|holding) ", re.sub(r"^(?:an?|the) ", "", phrase[:200], flags=re.I))[
        0
    ]


def _opens_with(clause: str, name: str) -> bool:
    clause, name = (re.sub(r"^(?:an?|the) ", "", text.lower()) for text in (clause, _head(name)))
    return bool(name) and clause.startswith(name) and not re.match(r"[a-z的'’]", clause[len(name) :])
