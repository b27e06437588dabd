"""Text without its Markdown or Fountain markup, line by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge import limits
from judge.items.documents import read_text
from judge.items.office import Cells, read_document

MOST_LINES = 200_000
"""A hundred episodes of a short drama take about a tenth of this."""
LONGEST_LINE = 100_000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200e\u200f\u2060\xad")) | {0xA0: " ", 0x3000: " "}
_CONTROLS = re.compile(r"\x1b\[[\d;]{0,20}m|\x00")
_PREFIX = re.compile(r"(?:#{1,6}(?!\d)\s*|>\s*|[-*+]\s+|[•·●]\s*){0,4}")
_RULE = re.compile(r"([-*_=─—]\s?){3,}|```\w*|~~~\w*")
_EMPHASIS = re.compile(r"(?<!\\)(?:\*+|`+|(?<![^\W_])_+|(?<!_)_++(?![^\W_]))")
_LINK = re.compile(r"!\[[^\[\]\n]{0,200}\]\([^()\n]{0,500}\)|\[([^\[\]\n]{1,200})\]\(https?:[^()\n]{0,500}\)")
_COMMENTS = (("/*", "*/"), ("[[", "]]"), ("<!--", "-->"))


@dataclass(frozen=True)
class TextLine:
    number: int
    text: str
    """Empty for a blank line or a rule."""
    raw: str

    @property
    def is_heading(self) -> bool:
        return bool(re.match(r"#(?!\d)", self.raw))

    @property
    def is_bullet(self) -> bool:
        return bool(re.match(r"[-*+]\s|[•·●]", self.raw))

    @property
    def is_bold(self) -> bool:
        return self.raw.startswith("**") and self.raw.endswith("**") and self.raw.count("**") == 2

    @property
    def is_italic(self) -> bool:
        return self.raw[:1] + self.raw[-1:] in ("**", "__") and self.raw[1:2] not in "*_ "

    @property
    def is_rule(self) -> bool:
        return bool(self.raw) and not self.text


def text_of(path: Path) -> str:
    return read_document(path) if path.suffix.lower() == ".docx" else read_text(path)


def tidy(text: str) -> str:
    is_plain = text.isascii() and text.isprintable()
    return (text if is_plain else _CONTROLS.sub("", text).translate(_INVISIBLE)).strip()


def plain(text: str) -> str:
    text = re.sub(r"<br\s?/?>", "\n", _LINK.sub(lambda link: link[1] or "", text), flags=re.IGNORECASE)
    return re.sub(r"\\([*_|#\[\].-])", r"\1", _EMPHASIS.sub("", text)).strip()


def text_lines(text: str, name: str) -> list[TextLine]:
    raws = _without_comments(text).splitlines()
    limits.refuse_over(MOST_LINES, len(raws), "lines", name)
    limits.refuse_over(LONGEST_LINE, max(map(len, raws), default=0), "characters on one line", name)
    return [
        TextLine(number, "" if _RULE.fullmatch(raw) else plain(_PREFIX.sub("", raw, count=1)), raw)
        for number, raw in enumerate(map(tidy, raws), 1)
    ]


def pipe_tables(lines: list[TextLine]) -> Iterator[list[Cells]]:
    table: list[Cells] = []
    for line in lines:
        if "|" in line.raw:
            cells = [plain(cell) for cell in re.split(r"(?<!\\)\|", line.raw.removeprefix("|"))]
            if any(cell.strip("-: ") for cell in cells):
                table.append((line.number, cells))
        elif table and line.raw:
            yield table
            table = []
    if table:
        yield table


def _without_comments(text: str) -> str:
    """Line numbers stay as they were. A comment that is never closed is text."""
    for opening, closing in _COMMENTS:
        kept, at = [], 0
        while (start := text.find(opening, at)) >= 0 and (end := text.find(closing, start + len(opening))) >= 0:
            is_markup = opening == "/*" and text[start + 2 : start + 3] == "*"  # As in **光线**/**色调**.
            kept += [text[at : start + 2]] if is_markup else [text[at:start], "\n" * text.count("\n", start, end)]
            at = start + 2 if is_markup else end + len(closing)
        text = "".join(kept) + text[at:]
    return text
