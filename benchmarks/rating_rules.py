"""How often the desk's rules flag the raters of a real study, and careless ones that are mixed in.

    python benchmarks/rating_rules.py RATINGS QUESTION

The bands must be from 1 to 5. A study with no times, reasons or marks tries only the three rules that read bands.
"""

import sys
from pathlib import Path
from random import Random

from judge.analysis.agreement.reading import Layout, read_ratings
from judge.analysis.desk.doubts import dashboard
from judge.records.rating import Rating
from judge.rubric.catalogue import Catalogue

DIMENSION = "keyframe.subject_attributes"

if __name__ == "__main__":
    ratings = read_ratings(Path(sys.argv[1]), Catalogue(), Layout(questions={sys.argv[2]: DIMENSION})).ratings
    rows, random = dashboard(ratings).raters, Random(0)
    print(f"The study's raters: {sum(bool(row.flags) for row in rows)} of {len(rows)} flagged")
    habits = {"guessing": lambda _: random.randint(1, 5), "upside down": lambda band: 6 - band, "one band": lambda _: 3}
    for name, habit in habits.items():
        caught = 0
        for row in rows:
            spoiled = [
                Rating(item_id=r.item_id, dimension=DIMENSION, rater=r.rater, band=habit(r.band))
                if r.rater == row.rater
                else r
                for r in ratings
            ]
            caught += any(found.flags for found in dashboard(spoiled).raters if found.rater == row.rater)
        print(f"{name}: {caught} of {len(rows)} flagged")
