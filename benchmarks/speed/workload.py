"""A clip, and a store of made-up verdicts and ratings about it, for timing commands and routes."""

import csv
from random import Random

from PIL import Image

from judge import Item
from judge.batches.results import write_results
from judge.hashing import digest
from judge.items.packing import pack
from judge.media.opening import open_media

DIMENSION, TOOL = "shot.motion_smoothness", "optical_flow"  # They need no network, which would hide the rest.
_UPSTREAM = "keyframe.technical_quality"


class Workload:
    def __init__(self, rig, seconds, verdicts, items):
        self.folder, self.judge, self.items = rig.new_folder(), rig.judge(), items
        self.clip = rig.excerpt(seconds)
        self.media = open_media(self.clip)
        self.keyframe = self.folder / "first.png"
        Image.fromarray(self.media.frame_at().rgb()).save(self.keyframe)
        self.keyed = Item(artefact=[self.clip], context={"keyframes": [{"image": self.keyframe, "role": "first"}]})
        self.verdict = self.judge.score(self.clip, DIMENSION)
        self.verdicts, self.ratings = self._made_up(verdicts)
        self.results, self.sheet = self.folder / "results.jsonl", self.folder / "ratings.csv"
        write_results(self.results, self.verdicts)
        with self.sheet.open("w", newline="") as file:
            writer = csv.DictWriter(file, self.ratings[0])
            writer.writeheader()
            writer.writerows(self.ratings)
        self.batch = [Item(id=f"take-{n}", artefact=[self.clip]) for n in range(items)]
        self.manifest = self.folder / "manifest.jsonl"
        self.manifest.write_text("".join(f"{item.model_dump_json(exclude_defaults=True)}\n" for item in self.batch))

    def _made_up(self, count):
        random, trace, verdicts, ratings = Random(0), self.judge.trace(self.verdict.id), [], []
        for n in range(count):
            name, band = f"shot-{n}", random.randint(2, 4)
            labels = {"model": "ab"[n % 2], "drama": str(n // 2 % 10), "episode": "1", "shot": str(n // 20)}
            stored = pack(Item(id=name, artefact=[self.clip]), lambda _: self.media.sha256)
            fields = {"id": f"{n:032x}", "item": digest(stored), "item_id": name, "labels": labels, "status": "scored"}
            is_keyframe = not n % 5  # The next four are made from it, so that there are chains.
            fields |= {"dimension": _UPSTREAM} if is_keyframe else {"upstream": [f"shot-{n - n % 5}"]}
            verdicts.append(verdict := self.verdict.model_copy(update=fields | {"band": band, "score": float(band)}))
            self.judge.store.record(verdict, trace.model_copy(update={"verdict_id": verdict.id}), stored)
            rating = {"item_id": name, "dimension": DIMENSION, "rater": "simulated"}
            ratings += [] if is_keyframe else [rating | {"band": min(4, band + random.randint(-1, 1))}]
        return verdicts, ratings
