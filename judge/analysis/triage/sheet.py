"""A triage as a spreadsheet."""

from collections.abc import Callable
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from judge.analysis.triage.report import Change, Charge, Shot, Triage
from judge.batches.sheets import write_sheet
from judge.records.place import Place
from judge.store.atomic import atomically

PictureOf = Callable[[Shot], bytes | None]

_WIDTHS = {
    "item_id": 28, "action": 12, "band": 6, "thumbnail": 35, "when": 14, "reason": 50, "advice": 40, "fix_at": 11,
    "dimension": 28, "tag": 18, "verdict": 20, "found_in": 20, "other_defects": 60, "undecided": 28, "fixed": 18,
    "broke": 18, "other_takes": 50, "not_checked": 80,
}  # fmt: skip
_FILLS = {"regenerate": "F8CBC4", "review": "FFE9A8", "keep": "CDEBCB"}
_POINTS_A_PIXEL = 0.75
_LEAST_ROW_POINTS = 90


def verdict_url(server: str, verdict_id: str) -> str:
    return f"{server.rstrip('/')}/verdicts/{quote(verdict_id, safe='')}"


def cause(shot: Shot) -> Charge | None:
    """The defect behind the reason. Where that is a doubt, a lesser defect's time beside it would mislead."""
    return shot.defect if shot.defect and shot.defect.verdict_id == shot.verdict_id else None


def when(defect: Charge) -> str:
    """A shot's own row does not repeat its number in the episode."""
    return (Place(start=defect.start, end=defect.end) if defect.found_in else defect).when()


def tags(changes: list[Change]) -> str:
    return ", ".join(dict.fromkeys(change.tag for change in changes))


def write_triage(path: Path, found: Triage, server: str, picture_of: PictureOf) -> None:
    """XLSX holds the thumbnails. CSV cannot, so they go in a folder beside it."""
    labels = dict.fromkeys(f"labels.{name}" for shot in found.shots for name in shot.labels)
    columns, rows = [*_WIDTHS, *labels], [_cells(shot, server) for shot in found.shots]
    if path.suffix.lower() == ".xlsx":
        with TemporaryDirectory() as folder:
            write_sheet(plain := Path(folder, "plain.xlsx"), columns, ([*map(row.get, columns)] for row in rows))
            _illustrate(plain, path, found.shots, picture_of)
        return
    for shot, row in zip(found.shots, rows, strict=True):
        if path.suffix.lower() == ".csv" and (picture := picture_of(shot)):
            row["thumbnail"] = name = f"{path.stem}_thumbnails/{sha256(picture).hexdigest()[:12]}.jpg"
            with atomically(path.parent / name) as partial:
                partial.write_bytes(picture)
    write_sheet(path, columns, ([*map(row.get, columns)] for row in rows))


def _cells(shot: Shot, server: str) -> dict[str, object]:
    defect = cause(shot)
    cells: dict[str, object] = {
        **shot.model_dump(include={"item_id", "action", "band", "reason", "dimension"}),
        **(defect.model_dump(include={"advice", "fix_at", "tag", "found_in"}) if defect else {}),
        **{f"labels.{name}": value for name, value in shot.labels.items()},
        "when": defect and when(defect),
        "verdict": shot.verdict_id and verdict_url(server, shot.verdict_id),
        "other_defects": "\n".join(f"{other.tag}: {other.reason}" for other in shot.defects if other != defect),
        "undecided": ", ".join(doubt.dimension for doubt in shot.doubts if doubt.dimension),
        "fixed": tags(shot.fixed),
        "broke": tags(shot.broke),
        "other_takes": "\n".join(f"{take.item_id}: {take.action}. {take.reason}" for take in shot.other_takes),
        "not_checked": ", ".join(shot.not_checked),
    }
    return {name: value for name, value in cells.items() if value}


def _illustrate(plain: Path, path: Path, shots: list[Shot], picture_of: PictureOf) -> None:
    from openpyxl import load_workbook
    from openpyxl.drawing.image import Image
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = load_workbook(plain)
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.auto_filter.ref = "triage", "C2", sheet.dimensions
    for column, width in enumerate(_WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, (shot, line) in enumerate(zip(shots, sheet.iter_rows(min_row=2), strict=True), 2):
        cells = dict(zip(_WIDTHS, line, strict=False))
        for cell in line:
            cell.alignment = wrapped
        cells["action"].fill = PatternFill("solid", fgColor=_FILLS[shot.action])
        if link := cells["verdict"].value:
            cells["verdict"].hyperlink, cells["verdict"].font = str(link), Font(underline="single", color="0563C1")
        if picture := picture_of(shot):
            sheet.add_image(image := Image(BytesIO(picture)), cells["thumbnail"].coordinate)
            sheet.row_dimensions[number].height = max(_LEAST_ROW_POINTS, image.height * _POINTS_A_PIXEL + 4)
    with atomically(path) as partial:
        book.save(partial)
