"""Episode and shot numbers, however they are written."""

import re
import unicodedata
from functools import lru_cache

NUMBER = r"(?:\d{1,4}|[零〇一二两三四五六七八九十百]{1,6})"
_ENGLISH = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_EPISODE = re.compile(
    rf"[【\[]?(?:《[^》]{{1,40}}》\s*)?(?:第\s*({NUMBER})\s*[集话回]|(?:episode|ep)\.?\s*(\d{{1,4}}"
    rf"|{'|'.join(_ENGLISH)})\b)"
    r"(?:$|[\s:：.、·—–（(《】\]|-][^。！？]{0,60}$|分镜\w{0,4}$|剧本$)",
    re.IGNORECASE,
)
_PREFIXES = re.compile(r"^(?:第|镜头|分镜|镜号?|shot|episode|cut|ep|sh|no|[se#])[\s._#-]*(?=\d)|[集话回镜号]$")


def in_digits(text: str) -> str:
    """第十二集 becomes 第12集."""
    return re.sub(r"[零〇一二两三四五六七八九十百]{1,6}", lambda found: str(_chinese_number(found[0])), text)


def _chinese_number(numeral: str) -> int:
    total = digits = 0
    for sign in numeral.replace("〇", "零").replace("两", "二"):
        if sign in "十百":
            total, digits = total + (digits or 1) * (10 if sign == "十" else 100), 0
        else:
            digits = digits * 10 + "零一二三四五六七八九".index(sign)
    return total + digits


@lru_cache(maxsize=50_000)  # Each of a folder's files is looked for among all the rows.
def number_key(label: str) -> str:
    """The same for 3, 03, 3.0, S03, Shot 3, 镜头3 and 第三镜."""
    key = _PREFIXES.sub("", re.sub(r"\s+", "", in_digits(unicodedata.normalize("NFKC", label[:200]).casefold())))
    key = re.sub(r"^(\d+)[.,]0*$", r"\1", key)
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[_.–—]", "-", key))


def number_order(label: str) -> tuple[tuple[int, str], ...]:
    """Sorts 2 before 10, and 3 before 3a."""
    parts = re.findall(r"(\d{1,18})|(\D+)", number_key(label))
    return tuple((int(digits or -1), words) for digits, words in parts)


def episode_heading(text: str) -> str | None:
    """The number in a heading such as 第三集：重逢 or EPISODE 3."""
    if not (found := _EPISODE.match(text)):
        return None
    number = (found[1] or found[2]).lower()
    return str(_ENGLISH.index(number) + 1) if number in _ENGLISH else number_key(number)


def episode_key(label: str) -> str:
    return episode_heading(label) or number_key(label)
