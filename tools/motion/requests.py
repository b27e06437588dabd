"""Reads the camera move that was asked for, as people type it in English or Chinese."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from judge.rubric.claims import clauses, is_denial

from ..text_match import simplified

PANS, TILTS, ZOOMS = ("pan_left", "pan_right"), ("tilt_up", "tilt_down"), ("zoom_in", "zoom_out")
TRAVELS = (*PANS, *TILTS, *ZOOMS, "roll")


@dataclass(frozen=True)
class Request:
    words: str
    moves: tuple[str, ...]
    """Any one of these meets it."""


_FORMS = r"(?:s|es|ed|n?ing|ned)?\b"
_MANNER = (
    r"(?:\s+(?:\w+ly|slow|fast|back|over|across|around|to|towards?|the|screen|frame|camera|from (?:the )?\w+)){0,7}"
)
_PACE = "(?:缓缓|缓慢|慢慢|快速|迅速|逐渐|轻微|微微|平稳|匀速|水平|垂直|急|快|慢|缓|微|地){0,4}"
_GOES = "glid|slid|mov|driv"
_SIDEWAYS = rf"(?:pan|truck|track|dolly|dollie|crab|sweep|swing|drift|shift|turn|whip|(?:{_GOES})e?){_FORMS}"
_UPRIGHT = rf"(?:tilt|pan|boom|pedestal|jib|track|drift|sweep|dolly|(?:cran|{_GOES})e?){_FORMS}"
_AXIAL = rf"(?:zoom|push|pull|dolly|dollie|track|truck|creep|draw|punch|(?:clos|eas|{_GOES})e?){_FORMS}"
_OTHER_SIDE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def _way(verbs: str, english: str, chinese: str) -> str:
    return (
        rf"{verbs}{_MANNER}(?:\s+{_OTHER_SIDE[english]} to)?\s+{english}(?:wards?)?\b(?! to {_OTHER_SIDE[english]})|"
        rf"{english}(?:ward)? (?:pan|tilt|truck)\b|"
        rf"(?:[从由自][^向往到至]{{1,6}})?{_PACE}[向往朝到至]?{chinese}[侧边方]?{_PACE}[横平]?[摇移]|"
        rf"(?:[从由自].)?[横平]?[摇移][动镜]?头?[ (:]*(?:[从由自].)?[向往到至]?{chinese}"
    )


# The first that matches at a place wins, so the particular comes before the general.
_PHRASES = [
    (re.compile(pattern), moves)
    for pattern, moves in (
        (r"dolly zoom|vertigo|(?:希区柯克|滑动)变焦|推拉", ZOOMS),
        (_way(_SIDEWAYS, "left", "左") + r"|right to left", ("pan_left",)),
        (_way(_SIDEWAYS, "right", "右") + r"|left to right", ("pan_right",)),
        (_way(_UPRIGHT, "up", "上") + r"|ris(?:es?|ing)\b|ascend|仰摇|[上拉抬]升|[上]抬|升(?!降|格)", ("tilt_up",)),
        (_way(_UPRIGHT, "down", "下") + r"|descend|lowers\b|俯摇|下降|降(?!格)", ("tilt_down",)),
        (rf"{_AXIAL}{_MANNER}\s+(?:in|into|closer|forwards?)\b|approach|拉近|放大|前移|靠近|逼近", ("zoom_in",)),
        (rf"{_AXIAL}{_MANNER}\s+(?:out|back|backwards?|away)\b|retreat|推远|缩小|后[退移撤]", ("zoom_out",)),
        (rf"push{_FORMS}|(?:[向往]?前)?{_PACE}推", ("zoom_in",)),
        (rf"pull{_FORMS}(?! focus)|(?:[向往]?后)?{_PACE}拉(?!焦)", ("zoom_out",)),
        (rf"zoom{_FORMS}|变焦", ZOOMS),
        (rf"(?:orbit|arc|circl(?:e|ing)){_FORMS}|rotat\w+ around|环绕|围绕|环拍|绕", (*PANS, "roll")),
        (rf"roll{_FORMS}|翻滚", ("roll",)),
        (rf"(?:spin|rotat(?:e|ion|ing)){_FORMS}|旋转", ("roll", *PANS)),
        (r"hand ?held|shak[eyi]|手持|肩扛|[晃抖]动|摇晃|震动", ("shake",)),
        (rf"(?:track|follow|dolly|steadicam){_FORMS}|跟|追踪|斯坦尼康", TRAVELS),
        (rf"(?:tilt|crane|boom|pedestal|jib){_FORMS}|升降|俯仰|摇臂", TILTS),
        (rf"(?:truck|whip pan){_FORMS}|横[摇移]|平移|甩", PANS),
        (rf"pan{_FORMS}|[摇移]", (*PANS, *TILTS)),
        (r"static|fixed|locked|lock off|stationary|still\b|tripod|motionless|固定|静止|静态|定镜|定机位", ("static",)),
    )
]
_NO_MOVE = re.compile(
    r"(?:no|without) camera (?:move|motion)|camera (?:does ?n.?t|never|must not) move|"
    r"(?:镜头|机位)(?:保持)?不移?动|[无不]运镜"
)
_ONLY_NO_MOVE = re.compile(r"none|no|no move(?:ment)?|no motion|无|不移?动|无运动|定")
_STEPS = re.compile(
    r"\b(?:and then|then|and|before|while)\b|"
    r"然后|随后|接着|之后|同时|[再并+→、]|(?<=[摇移近远定止推拉升降])后(?![退撤]|移(?!动))"
)
_CHOICE = re.compile(r"\bor\b|[或/]")
# From here on the words are about the people, not the camera.
_ASIDE = re.compile(r"(?:\b(?:as|when|who|he|she|they|to (?:reveal|show))\b|人物|角色|主角|演员|[他她]|焦点|视线).*")

# In a prompt people push, pull and tilt too, so a move counts only straight after the camera or as a term of the trade.
_CAMERA = re.compile(
    r"(?<!at the )(?<!to the )(?<!ward the )(?<!wards the )(?<!from the )(?<!facing the )(?<!faces the )(?<!\ba )"
    r"(?<!\bat )(?<!\bto )(?<!\boff )(?<!her )(?<!his )\bcamera\b(?: move(?:ment)?:| motion:)?|"
    r"(?<![向着对望看视离近朝冲出过])(?:镜头|摄[影像]机|机位)|运镜"
)
_FILLER = re.compile(
    r"(?:[\s:*\[\]()]|(?:\w+ly|an?|the|very|slow|fast|quick|gentle|smooth|subtle|slight|is|then|stays?|remains?|holds?|"
    rf"keeps?|begins?|starts?|continues?|performs?|does|makes?|to)\b|保持|开始|继续|始终|全程|完全|随即|采用|{_PACE[3:-6]})*"
)
_TERM = re.compile(
    r"(?:^|(?<=[\[(:])|(?<=: )|(?<=slow )|(?<=ly )|(?<=gentle )|(?<=quick )|(?<=then )|(?<=\ba ))"
    r"(?:zoom|dolly|push|pull|tilt|pan|truck|crane) (?:in|out|back|left|right|up|down)\b(?=\s*(?:$|[\])]|on\b|to\b|"
    r"towards?\b|from\b|shot\b|\w+ly\b))|(?<=slow )(?:zoom|pan|dolly|push in)\b|hand ?held(?=$| shot| camera| footage)|"
    r"(?:static|fixed|locked off|stationary|tracking|panning|orbit(?:ing)?|crane|dolly|shaky) (?:shot|camera)|"
    r"(?:固定|静止|手持|跟随|环绕|[推拉摇移跟])(?:镜头|机位|拍摄)|跟拍|"
    r"^[\[ ]*" + _PACE + r"(?:推[近进]|拉[远近]|[左右上下][摇移])\]?$"
)


def requested(camera: str | None, prompt: str | None) -> list[Request]:
    """Each must be met. The camera field rules; the prompt fills in for it, or says which way a bare "pan" goes."""
    in_prompt = _gathered(list(_from_prompt(prompt or "")))
    in_field = _gathered(list(_from_field(camera or "")))
    return [
        next((closer for closer in in_prompt if set(closer.moves) < set(request.moves)), request)
        for request in in_field
    ] or in_prompt


def _plain(text: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|[_\-–]", " ", unicodedata.normalize("NFKC", text.replace("，", "\n")))
    return simplified(re.sub(r"[^\S\n]+", " ", text).lower())


def _at(text: str, position: int) -> tuple[str, ...]:
    return next((moves for pattern, moves in _PHRASES if pattern.match(text, position)), ())


def _first(text: str) -> tuple[str, ...]:
    starts = (word.start() for word in re.finditer(r"[a-z]+|\S", text))
    return next(filter(None, (_at(text, start) for start in starts)), ())


def _from_field(camera: str) -> Iterator[Request]:
    for clause in clauses(_plain(camera).replace(",", "\n")):
        if _NO_MOVE.search(clause) or _ONLY_NO_MOVE.fullmatch(clause):
            yield Request(clause, ("static",))
            continue
        for step in _STEPS.split(_ASIDE.sub("", clause)):
            moves = tuple(dict.fromkeys(move for choice in _CHOICE.split(step) for move in _first(choice)))
            if moves and not is_denial(step):
                yield Request(step.strip(), moves)


def _from_prompt(prompt: str) -> Iterator[Request]:
    for clause in clauses(_plain(prompt)):
        if still := _NO_MOVE.search(clause):
            yield Request(still[0], ("static",))
            continue
        for camera in _CAMERA.finditer(clause):
            steps = _STEPS.split(_ASIDE.sub("", clause[camera.end() :]))
            for step in () if is_denial(clause[: camera.start()]) else steps:
                filler = _FILLER.match(step)
                if not (moves := _at(step, filler.end() if filler else 0)):
                    break
                yield Request(step.strip(" :*"), moves)
        for term in _TERM.finditer(clause):
            if not is_denial(clause[: term.start()]) and (moves := _first(clause[term.start() :])):
                yield Request(term[0].strip("[] "), moves)


def _gathered(requests: list[Request]) -> list[Request]:
    """A hold before or after a move is no separate demand, nor is a vaguer wording of another."""
    distinct = list({request.moves: request for request in reversed(requests)}.values())[::-1]
    moving = [request for request in distinct if request.moves != ("static",)] or distinct
    return [request for request in moving if not any(set(other.moves) < set(request.moves) for other in moving)]
