"""Ratings from CSV or XLSX: a row for each rating, or a column for each dimension."""

import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from judge.analysis.agreement.scales import Scale, number_in, on_bands
from judge.analysis.grouping import grouped, some
from judge.errors import BadInput, unknown
from judge.items.reading.durations import timing
from judge.items.tables import Table, TableRow, column_key, read_table
from judge.records.place import is_box
from judge.records.rating import Mark, Rating
from judge.rubric.catalogue import Catalogue

# For each field, the names that people give its column. Where several are there, the earliest counts.
COLUMNS = {
    "item_id": "item_id itemid item sample_id sample video_id image_id clip_id video image clip "
               "file_name filename file id 样本 视频 图片 文件名 编号",
    "dimension": "dimension dimension_id question criterion aspect metric 维度 评分维度 问题",
    "rater": "rater rater_id annotator annotator_id worker worker_id participant "
             "user user_id reviewer 评分人 标注员 标注人 评审",
    "band": "band score rating grade mos value 分数 评分 得分 档位",
    "tags": "tags tag 标签",
    "reason": "reason comment comments note notes 理由 原因 备注",
    "seconds": "seconds seconds_spent time_spent 用时",
    "marks": "marks",
    "start": "start 开始",
    "end": "end 结束",
    "box": "box bbox",
    "shot": "marked_shot",
    "file": "file_index",
}  # fmt: skip
_NO_BAND = frozenset(
    {"", "-", "–", "—", "?", "/", "na", "n/a", "#n/a", "nan", "none", "null", "skip", "skipped", "无", "不适用"}
)
_TOTALS = frozenset({"total", "sum", "mean", "average", "合计", "总计", "平均", "平均分"})


@dataclass(frozen=True)
class Layout:
    """What a sheet cannot say about itself."""

    questions: Mapping[str, str] = field(default_factory=dict)
    """A question's name in the sheet, and its dimension."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """One of `COLUMNS`, and its name in the sheet."""
    scales: Mapping[str, Scale] = field(default_factory=dict)
    """By question; under "", that of all the others."""
    reverse: bool = False


@dataclass
class Sheet:
    ratings: list[Rating] = field(default_factory=list)
    questions: Counter[str] = field(default_factory=Counter)
    """Rows of each question that is no dimension."""
    blank: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Answer:
    row: TableRow
    question: str
    text: str


def read_ratings(path: Path, catalogue: Catalogue, layout: Layout | None = None, judged: Collection[str] = ()) -> Sheet:
    """`judged` are the results' dimensions, which need not be in the catalogue."""
    layout, sheet = layout or Layout(), Sheet()
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".json", ".jsonl"):
        raise BadInput(f"{path.name}: ratings are read from CSV or XLSX, and come after the results.")
    dimensions = _dimensions(catalogue, layout, judged)
    for name in set(layout.columns) - set(COLUMNS):
        raise BadInput(unknown("field", name, COLUMNS) + f" --column takes {', '.join(COLUMNS)}.")
    names = {
        name: [column_key(layout.columns[name])] if name in layout.columns else usual.split()
        for name, usual in COLUMNS.items()
    }
    table = read_table(path, {key for keys in names.values() for key in keys}.union(dimensions).__contains__)
    columns = _columns(table, names, layout, path.name)
    answers = grouped(_answers(table, columns, dimensions, path.name), lambda answer: column_key(answer.question))
    asked = [rows[0].question for rows in answers.values()]
    for question in (*layout.questions, *filter(None, layout.scales)):
        if column_key(question) not in answers:
            raise BadInput(f"{path.name}: {unknown('question', question, asked)} It has {some(asked, 12)}.")
    if not answers.keys() & dimensions.keys():
        raise BadInput(_how_to_map(path.name, asked, judged))
    for key, rows in answers.items():
        if key in dimensions:
            _add(sheet, rows, dimensions[key], columns, layout, path.name)
        else:
            sheet.questions[rows[0].question] = len(rows)
    _name_the_nameless(sheet)
    return sheet


def _dimensions(catalogue: Catalogue, layout: Layout, judged: Collection[str]) -> dict[str, str]:
    """By every name that a sheet may use: an id or a paper code, or a judged one's title or last part."""
    short = [(column_key(name.partition(".")[2]), name) for name in judged if "." in name]
    short += [(column_key(catalogue[name].title), name) for name in judged if name in catalogue]
    known = {key: rows[0][1] for key, rows in grouped(set(short), lambda entry: entry[0]).items() if len(rows) == 1}
    known |= {column_key(name): d.id for d in catalogue for name in (d.id, *d.aliases)}
    known |= {column_key(name): name for name in judged}
    mapped = {column_key(q): known.get(column_key(name)) or catalogue[name].id for q, name in layout.questions.items()}
    return known | mapped


def _columns(table: Table, names: dict[str, list[str]], layout: Layout, name: str) -> dict[str, str]:
    claimed = {column_key(typed) for typed in layout.columns.values()}
    columns = {}
    for wanted, keys in names.items():
        present = [key for key in keys if key in table.columns and (wanted in layout.columns or key not in claimed)]
        if present:
            columns[wanted] = present[0]
        elif wanted in layout.columns or wanted == "item_id":
            raise BadInput(_no_column(name, wanted, table))
    return columns


def _answers(table: Table, columns: dict[str, str], dimensions: dict[str, str], name: str) -> Iterator[_Answer]:
    rows = [row for row in table.rows if not _is_total(row, columns)]
    if not rows:
        raise BadInput(f"{name} has a header but no ratings.")
    if "dimension" in columns and "band" in columns:
        for row in rows:
            if not (question := row.cells[columns["dimension"]]) and _has_band(row.cells[columns["band"]]):
                raise BadInput(f"{name}, line {row.line}: {table.columns[columns['dimension']]} is empty.")
            if question:
                yield _Answer(row, question, row.cells[columns["band"]])
        return
    if "dimension" in columns:
        raise BadInput(_no_column(name, "band", table))
    for key, typed in table.columns.items():
        if key in dimensions or key == columns.get("band") or key not in columns.values():
            yield from (_Answer(row, typed, row.cells[key]) for row in rows)


def _add(
    sheet: Sheet, answers: list[_Answer], dimension: str, columns: dict[str, str], layout: Layout, name: str
) -> None:
    sheet.blank += [answer.row.line for answer in answers if not _has_band(answer.text)]
    given = [answer for answer in answers if _has_band(answer.text)]
    question = answers[0].question
    scale = {column_key(key): scale for key, scale in layout.scales.items()}.get(
        column_key(question), layout.scales.get("")
    )
    numbers = {answer.row.line: number_in(answer.text, f"{name}, line {answer.row.line}") for answer in given}
    for answer, score in zip(given, on_bands(numbers, scale, layout.reverse, name, question), strict=True):
        cells = {wanted: answer.row.cells[key] for wanted, key in columns.items()}
        where = f"{name}, line {answer.row.line}"
        if not cells["item_id"]:
            raise BadInput(f"{where}: there is a band, but no item.")
        spent = timing(cells.get("seconds", ""))
        sheet.ratings.append(
            Rating(
                id=f"{answer.row.line}:{question}",
                item_id=cells["item_id"],
                dimension=dimension,
                rater=" ".join(unicodedata.normalize("NFKC", cells.get("rater", "")).casefold().split()),
                band=int(score) if score.is_integer() else None,
                score=score,
                tags=_tags(cells.get("tags", ""))[:50],
                reason=cells.get("reason", "")[:5000],
                marks=_marks(cells, where, sheet),
                seconds=spent.first if spent and spent.first < 1e7 else None,
                line=answer.row.line,
            )
        )


def _is_total(row: TableRow, columns: dict[str, str]) -> bool:
    """A sum or mean under the table has no rater or question of its own."""
    first = next(filter(None, row.cells.values()), "").casefold().rstrip(":：")
    named = (row.cells[columns[name]] for name in ("item_id", "dimension", "rater") if name in columns)
    return first in _TOTALS and sum(map(bool, named)) <= 1


def _has_band(text: str) -> bool:
    return text.casefold() not in _NO_BAND


def _tags(text: str) -> list[str]:
    return [key[:500] for part in re.split(r"[,;|，；、\n]", text) if (key := column_key(part.strip("[]'\".。 ")))]


def _marks(cells: dict[str, str], where: str, sheet: Sheet) -> list[Mark]:
    """A place that cannot be read costs the mark, not the band."""
    fields: dict[str, object] = {name: cells[name] for name in ("shot", "file") if cells.get(name)}
    for name in ("start", "end"):
        if cells.get(name):
            fields[name] = found.first if (found := timing(cells[name])) else cells[name]
    if cells.get("box"):
        fields["box"] = re.findall(r"-?[\d.]+", cells["box"])
    if not fields and not cells.get("marks"):
        return []
    try:
        marks = (
            TypeAdapter(list[Mark]).validate_json(cells["marks"])
            if cells.get("marks")
            else [Mark.model_validate(fields)]
        )
        if all(mark.box is None or is_box(mark.box) for mark in marks):
            return marks[:200]
    except ValidationError:
        pass
    if len(sheet.warnings) < 5:
        sheet.warnings.append(f"{where}: the mark is left out. Times are seconds, and a box is x0, y0, x1, y1 in 0..1.")
    return []


def _name_the_nameless(sheet: Sheet) -> None:
    nameless = grouped((rating for rating in sheet.ratings if not rating.rater), lambda r: (r.item_id, r.dimension))
    for ratings in nameless.values():
        for n, rating in enumerate(ratings, 1):
            rating.rater = f"unnamed {n}"
    if nameless:
        sheet.warnings.append(
            "Rows with no rater count as different people. Name the raters' column with --column rater=NAME."
        )


def _no_column(name: str, wanted: str, table: Table) -> str:
    have = some(table.columns.values(), 15)
    return f"{name} has no column for {wanted}. Name it with --column {wanted}=NAME. It has {have}."


def _how_to_map(name: str, asked: list[str], judged: Collection[str]) -> str:
    if not asked:
        return f"{name} has no column of bands. Name it with --column band=NAME."
    dimension = next(iter(judged)) if len(judged) == 1 else "DIMENSION"
    choices = "; ".join(shlex.join(["--map", f"{question[:80]}={dimension}"]) for question in asked[:12])
    return (
        f"No question in {name} is a dimension. Say which dimension a question stands for, with one or more of: "
        f"{choices}. The results have {some(sorted(judged), 12) or 'no verdicts'}."
    )
