"""The shot size and angle that were asked for, as people type them in Chinese or English."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from judge.rubric.claims import clauses

_SHOT = r"(?: angle)?(?: (?:\w+ )??(?:shots?|view|framing|frame|composition))"
_CLOSE_UP = r"close ?ups?"
# Each term's span on `SIZES`. Longer terms come first. The spans allow for schools that differ: a Chinese 中景 cuts
# at the knees and an English medium shot at the waist, and a "wide shot" is anything from the whole figure out.
_TERMS = (
    (rf"(?:extreme|big|tight) {_CLOSE_UP}|macro shot|[大极極超]特[写寫]", 0, 0.6),
    (rf"(?:medium|mid) close(?: ?ups?|{_SHOT})|(?:chest|bust) (?:up|shot)|head and shoulders", 1.5, 2.5),
    (r"中近景|近中景", 2, 3.2),
    (rf"(?:medium|mid) (?:full|long|wide){_SHOT}|(?:cowboy|american) shot|knees? up|中[全远遠]景", 3.5, 5.5),
    (rf"(?:extreme|very|ultra) (?:wide|long){_SHOT}|[大极極超][远遠]景", 6, 7),
    (rf"{_CLOSE_UP}|close shot|head ?shot|特[写寫]", 0, 1.7),
    (r"近景|胸像", 1.2, 2.8),
    (rf"(?:medium|mid){_SHOT}|waist up|half body|中景|半身", 2.5, 4.2),
    (r"full (?:body|length|figure) (?:shot|view|portrait|photo)|full shot|全身[照像镜鏡景]", 4.8, 6),
    (r"wide (?:\w+ )??(?:shots?|view|framing)|(?:long|establishing) shot|大?全景(?![窗天落玻])", 4.6, 7),
    (r"[远遠]景", 5.4, 7),
)  # fmt: skip
# Alone these say nothing of framing in a prompt ("wide eyes", "Ms Lin"), but they do in the framing field.
_SHORT = (
    ("ecu|xcu|bcu", "extreme close up"), ("mcu|中近", "medium close up"), ("cu|close|tight|特", "close up"),
    ("mls|mws|mfs|medium (?:full|long|wide)|中全", "medium full shot"), ("ms|medium|mid|中", "medium shot"),
    ("els|ews|xls|extreme (?:wide|long)", "extreme wide shot"), ("fs|full(?: body| length)?|全身", "full shot"),
    ("ls|ws|wide|long|establishing|全", "wide shot"), ("近", "近景"), ("远|遠", "远景"),
)  # fmt: skip
_SIZE = re.compile("|".join(f"((?<![a-z])(?:{term})(?![a-z])|(?=[^a-z])(?:{term}))" for term, _, _ in _TERMS))
_ANGLE = re.compile(
    r"\b(?:(?:low|high|dutch|canted) angle|(?:bird|worm)'?s eye|top down|overhead (?:shot|view)|aerial|"
    r"over the shoulder)\b|[仰俯][拍视視角瞰]|[鸟鳥]瞰|航拍|[过過]肩|[高低](?:角度|机位|機位)"
)
_DENIED = re.compile(
    r"(?:\b(?:no|not|never|without|avoid\w*|instead of)|n't)(?: \w+){0,2} $|(?:不要|不用|不是|避免|禁止|没有)\w{0,2}$"
)
_SCENERY = re.compile(r"^(?:[是为為有处處中里裡]|虚化|模糊)")  # "远景是群山" describes the background.
_PERSON = re.compile(
    r"\b(?:face|(?:wo)?m[ae]n|person|people|girl|boy|lady|child|couple|character|portrait)s?\b|\b(?:him|her)$"
    r"|[脸臉她他男女人]|面部|表情"
)
_FILLER = re.compile(r"镜头|景别|画面|固定|缓慢|[中近全远]+景|[推拉切转至到的]|\W")
_DETAIL = re.compile(r"\b(?:hand|finger|feet|foot|shoe)s?\b|'s (?!face)|[手脚腳鞋]")


@dataclass(frozen=True)
class Request:
    spans: tuple[tuple[float, float], ...] = ()
    """Any of these stretches of `SIZES` will do: a camera move passes through several."""
    words: str = ""
    angle: str | None = None
    """An angle other than eye level."""
    of_a_thing: bool = False
    """The size is that of an object or a hand, so people are no yardstick for it."""

    def miss(self, step: float) -> float:
        """Steps on `SIZES` to the nearest size that was asked for; negative when the picture is tighter."""
        low, high = min(low for low, _ in self.spans), max(high for _, high in self.spans)
        return min(0.0, step - low) + max(0.0, step - high)


def requested(framing: str | None, prompt: str | None, names: Sequence[str] = ()) -> Request:
    """The framing field speaks first; the prompt says whatever it leaves out."""
    field, described = _plain(framing or ""), _plain(prompt or "")
    angle = next((found[0] for text in (field, described) for found in _affirmed(_ANGLE, text)), None)
    for text in (field, _spelled_out(field), described):
        if found := _affirmed(_SIZE, text):
            spans = tuple(_TERMS[(match.lastindex or 1) - 1][1:] for match in found)
            words = " to ".join(dict.fromkeys(match[0] for match in found))
            return Request(spans, words, angle, any(_is_of_a_thing(match, names) for match in found))
    return Request(angle=angle)


def _plain(text: str) -> str:
    return re.sub(r"(?:[^\S\n]|[-_‐‑–])+", " ", unicodedata.normalize("NFKC", text).casefold().replace("’", "'"))


def _spelled_out(field: str) -> str:
    parts = [part.strip() for part in re.split(r"\bto\b|[/,;→>()、到至转]", field.replace(".", ""))]
    return "; ".join(full for part in parts for short, full in _SHORT if re.fullmatch(short, part))


def _affirmed(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [
        match
        for clause in clauses(text.replace(",", ", "))
        for match in pattern.finditer(clause)
        if not _DENIED.search(clause[: match.start()])
        and not (match[0].endswith("景") and _SCENERY.match(clause[match.end() :]))
    ]


def _is_of_a_thing(match: re.Match[str], names: Sequence[str]) -> bool:
    if _TERMS[(match.lastindex or 1) - 1][1] > 0:
        return False
    before, after = match.string[: match.start()], match.string[match.end() :]
    named = re.match(r"(?: shot)? (?:of|on) ((?:\S+ ?){1,5})", after)
    subject = named[1] if named else "" if match[0].isascii() else _FILLER.sub("", before[-6:] + after[:8])
    is_person = _PERSON.search(subject) or any(name.casefold() in subject for name in names)
    return bool(subject) and (not is_person or bool(_DETAIL.search(subject)))
