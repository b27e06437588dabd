"""Many stored verdicts, quickly."""

from judge.records.verdict import JudgedBy, Verdict
from judge.store import tables


def fill_with_verdicts(store, count, first=0):
    """Dimension, model and grade go together, so most sets of filters match nothing: the worst case for a list."""
    rows = []
    for number in range(first, first + count):
        kind = number % 3
        by = JudgedBy(model=f"m{kind}", rubric="r", prompt="p", version="1")
        grade = [{"status": "scored", "band": 5}, {"status": "scored", "band": 3}, {"status": "error", "band": None}][
            kind
        ]
        row = {"id": f"v{number}", "item_id": f"i{number // 21}", "dimension": f"shot.d{kind}"} | grade
        verdict = Verdict(**row, reason="The motion is even. " * 10, judge=by)
        rows.append(row | {"model": by.model, "created_at": verdict.created_at, "body": verdict.model_dump_json()})
    with store.database.writing() as connection:
        connection.execute(tables.verdicts.insert(), rows)
