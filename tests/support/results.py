"""Made-up verdicts and ratings."""

from judge.records.rating import Rating
from judge.records.verdict import JudgedBy, Verdict

DIMENSION = "shot.motion_smoothness"


def verdict(item_id, score, dimension=DIMENSION, judge="j", rubric="r1", **fields):
    """`score` may be a status instead."""
    graded = {"status": score} if isinstance(score, str) else {"status": "scored", "score": score, "band": round(score)}
    by = JudgedBy(model=judge, rubric=rubric, prompt="p", version="0")
    return Verdict(**{"item_id": item_id, "dimension": dimension, "reason": "", "judge": by} | graded | fields)


def ratings(item_id, *scores, dimension=DIMENSION, **fields):
    return [
        Rating(item_id=item_id, dimension=dimension, rater=f"r{n}", score=score, **fields)
        for n, score in enumerate(scores)
    ]
