"""The items behind the verdicts, and which of them each episode is cut from."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from judge.analysis.grouping import grouped
from judge.errors import NotFound
from judge.records.place import Place
from judge.records.stage import STAGES, Stage
from judge.records.stored_item import StoredItem
from judge.records.verdict import Verdict
from judge.rubric.catalogue import Catalogue
from judge.store.store import Store

ItemOf = Callable[[str], StoredItem | None]
"""Finds a stored item by `Verdict.item`."""

MADE_OF: dict[Stage, Stage] = {"episode": "shot", "episode_keyframes": "keyframe", "drama": "episode"}


@dataclass(eq=False)
class Piece:
    id: str
    labels: dict[str, str]
    stage: Stage
    verdicts: list[Verdict]
    files: list[tuple[str, str]]
    """Name and SHA-256 of each file of the artefact; none if the store does not have the item."""
    parts: list[Piece | None] = field(default_factory=list)
    """For each file, the item that is that file."""

    def part_at(self, place: Place) -> Piece | None:
        """None where the place is about the whole, or its file was not judged as an item."""
        is_placed = place.file or place.start is not None or place.shot or place.box
        # Without the store, a later shot in the first file may mean that the episode is one video.
        may_be_one_video = not self.files and place.file == 0 and (place.shot or 1) > 1
        return (
            self.parts[place.file] if is_placed and not may_be_one_video and 0 <= place.file < len(self.parts) else None
        )


def items_in(store: Store) -> ItemOf:
    def item_of(key: str) -> StoredItem | None:
        try:
            return store.item(key)
        except NotFound:
            return None

    return item_of


def pieces_of(verdicts: Collection[Verdict], catalogue: Catalogue, item_of: ItemOf) -> list[Piece]:
    by_item = grouped(verdicts, lambda verdict: (verdict.item_id, frozenset(verdict.labels.items())))
    pieces = [_piece(own, catalogue, item_of) for own in by_item.values()]
    by_id = grouped(pieces, lambda piece: (piece.stage, piece.id))
    by_content = grouped((p for p in pieces if len(p.files) == 1), lambda piece: (piece.stage, piece.files[0][1]))
    for whole in (piece for piece in pieces if piece.stage in MADE_OF):
        stage, upstream = MADE_OF[whole.stage], whole.verdicts[0].upstream
        named = [by_id.get((stage, name), []) for name in upstream]
        if len(whole.files) > 1:
            whole.parts = [_likeliest(by_content.get((stage, sha256), []), name, whole) for name, sha256 in whole.files]
        elif not whole.files and len(named) > 1 and all(len(found) == 1 for found in named):
            whole.parts = [found[0] for found in named]
    return pieces


def stage_of(dimension: str, catalogue: Catalogue) -> Stage:
    if dimension in catalogue:
        return catalogue[dimension].stage
    return next((stage for stage in STAGES if dimension.startswith(f"{stage}.")), "shot")


def _piece(verdicts: list[Verdict], catalogue: Catalogue, item_of: ItemOf) -> Piece:
    last = max(verdicts, key=lambda verdict: verdict.created_at.timestamp())
    stored = item_of(last.item) if last.item else None
    files = [(name, stored.files[name]) for name in stored.item.get("artefact", [])] if stored else []
    stage = (stored and stored.item.get("stage")) or _judged_as(verdicts, len(files), catalogue)
    return Piece(last.item_id, last.labels, stage, verdicts, files)


def _judged_as(verdicts: list[Verdict], files: int, catalogue: Catalogue) -> Stage:
    """`-d` puts every item to the named dimensions, so those that did not apply say little."""
    applied = [verdict for verdict in verdicts if verdict.status != "not_applicable"]
    stage = Counter(stage_of(v.dimension, catalogue) for v in applied or verdicts).most_common(1)[0][0]
    labels, upstream = verdicts[0].labels, verdicts[0].upstream
    if stage in ("episode", "episode_keyframes") and files < 2 and "shot" in labels:
        return MADE_OF[stage]
    is_sequence = files > 1 or (not files and not applied and len(upstream) > 1 and "shot" not in labels)
    if stage in ("shot", "keyframe") and is_sequence:
        return "episode" if stage == "shot" else "episode_keyframes"
    return stage


def _likeliest(same_content: list[Piece], name: str, whole: Piece) -> Piece | None:
    """Two shots may be copies of one file."""
    upstream = whole.verdicts[0].upstream
    return max(same_content, key=lambda piece: (piece.id in upstream, piece.files[0][0] == name), default=None)
