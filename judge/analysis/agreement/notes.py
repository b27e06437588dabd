"""What did not go into the figures, in words."""

from collections.abc import Collection

from judge.analysis.agreement.reading import Sheet
from judge.analysis.agreement.report import AgreementReport, Unmatched
from judge.analysis.grouping import some
from judge.errors import BadInput
from judge.records.verdict import Verdict


def account_for(sheet: Sheet, report: AgreementReport, verdicts: Collection[Verdict]) -> None:
    """Adds what the sheet's reader set aside, and a warning for each kind of row that was not matched."""
    if not report.dimensions:
        raise BadInput(nothing_matches(verdicts, sheet))
    report.unmatched.questions, report.unmatched.blank = dict(sheet.questions), sheet.blank
    report.warnings += sheet.warnings + unmatched_notes(report.unmatched)
    if report.doubled:
        report.warnings.append(f"Doubled ratings: {report.doubled:,}. Each rater counts once an item, by their mean.")


def unmatched_notes(left: Unmatched) -> list[str]:
    lines = f"; line {some(map(str, left.lines), 3)}" if left.lines else ""
    questions = some(f"{name} ({rows:,} rows)" for name, rows in left.questions.items())
    notes = (
        (left.ratings, f"Unmatched ratings, with no verdict: {left.ratings:,} ({some(left.items)}{lines})."),
        (left.ambiguous, f"These ids fit several items, so their ratings are not used: {some(left.ambiguous)}."),
        (left.verdicts, f"Unmatched verdicts, with no rating: {left.verdicts:,}."),
        (left.questions, f"Left out, as they are no dimension: {questions}. Use one with --map QUESTION=DIMENSION."),
        (left.blank, f"Ratings with no band: {len(left.blank):,} (line {some(map(str, left.blank))})."),
    )
    return [note for is_so, note in notes if is_so]


def nothing_matches(verdicts: Collection[Verdict], sheet: Sheet) -> str:
    judged, rated = {v.dimension for v in verdicts}, {rating.dimension for rating in sheet.ratings}
    if not rated:
        return "No rating has a band."
    if not judged & rated:
        others = f" Its other questions are {some(sheet.questions)}." if sheet.questions else ""
        return (
            f"The ratings are of {some(sorted(rated))}, but the results of {some(sorted(judged)) or 'nothing'}. "
            f"Pair them with --map QUESTION=DIMENSION.{others}"
        )
    return (
        f"No rated item is in the results. The ratings have {some((r.item_id for r in sheet.ratings), 3)}; the "
        f"results have {some((v.item_id for v in verdicts), 3)}. If another column holds the ids, "
        "pass --column item_id=NAME."
    )
