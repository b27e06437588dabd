"""A folder of takes as a batch: labelled shots with their storyboard rows, and each generator's episode."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from judge import limits
from judge.analysis.grouping import grouped, some
from judge.batches.folder import folder_items, stage_by_name
from judge.batches.naming import EXAMPLE, naming_from, usual_naming
from judge.errors import BadInput
from judge.items.item import Context, Item
from judge.items.reading.numbering import episode_key, number_key, number_order
from judge.items.story import Row, Storyboard
from judge.items.understand import rows_numbered, script_of, storyboard_of
from judge.records.stage import Stage

_SEQUENCE_OF: dict[Stage, Stage] = {"shot": "episode", "keyframe": "episode_keyframes"}


@dataclass
class Plan:
    items: list[Item] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """The files that do not match or have no row, and the rows that have no file."""

    def note(self, what: str, names: list[str]) -> None:
        if names:
            self.notices.append(f"{what}: {', '.join(names)}")


@dataclass
class _Take:
    item: Item
    name: str
    """Its path inside the folder."""
    rows: list[Row] = field(default_factory=list)

    @property
    def shot(self) -> str:
        return self.item.labels["shot"]

    @property
    def number(self) -> tuple[tuple[int, str], ...]:
        return number_order(self.item.labels.get("take", "1"))

    @property
    def episode(self) -> tuple[Stage, tuple[tuple[str, str], ...]]:
        labels = self.item.labels.items()
        return stage_by_name(self.item), tuple(sorted(label for label in labels if label[0] not in ("shot", "take")))


def plan_folder(
    folder: Path, pattern: str | None = None, context: Context | None = None, leaving_out: Collection[Path] = ()
) -> Plan:
    """`context` holds the storyboard, if there is one, and whatever else its reader needs."""
    context = context or Context()
    items = folder_items(folder, [*leaving_out, *context.files()])
    if pattern is None and (not context.storyboard or context.shot):
        return Plan(items)
    naming, plan = usual_naming if pattern is None else naming_from(pattern), Plan()
    board = _Board(context.storyboard, context) if context.storyboard else None
    takes, strays = list[_Take](), list[_Take]()
    for item in items:
        take = _Take(item, item.artefact[0].relative_to(folder).as_posix())
        labels = naming(PurePosixPath(take.name))
        item.labels = _tidied(labels or {})
        (strays if labels is None else takes).append(take)
    if not takes:
        what = "matches the pattern" if pattern else "has a name that tells its shot"
        raise BadInput(
            f"No file in {folder} {what}. They are named like {some((take.name for take in strays), 3)}. "
            f"Give a --pattern such as {EXAMPLE!r}, with only the parts that the names have."
        )
    _one_spelling(takes)
    if board:
        board.find_rows(takes)
    numbered = [take for take in takes if (take.rows if board else "shot" in take.item.labels)]
    _refuse_twins(numbered)
    unboarded = [take for take in takes if board and not take.rows]
    if pattern is None:
        takes, unboarded, strays = takes + strays, unboarded + strays, []
    plan.note("These files do not match the pattern, and are not judged", [take.name for take in strays])
    plan.note("These files have no storyboard row, and are judged without one", [take.name for take in unboarded])
    plan.items = [take.item for take in sorted(takes, key=lambda take: number_order(take.name))]
    taken = {item.name for item in plan.items}
    for own in grouped(numbered, lambda take: take.episode).values():
        own.sort(key=lambda take: (board.position(take) if board else 0, number_order(take.shot), take.number))
        lacking = board.lacking(own) if board else []
        plan.note(f"These rows have no file for {_whose(own[0]) or 'the episode'}", lacking)
        plan.items += _episodes(own, taken, is_whole=not lacking)
    if board:
        plan.note("These episodes of the storyboard have no file", board.episodes_without(numbered))
    limits.refuse_over(limits.ITEMS_PER_BATCH, len(plan.items), "items", folder.name)
    return plan


class _Board:
    def __init__(self, path: Path, context: Context) -> None:
        self._path, self._chosen = path, context.episode
        self._whole = storyboard_of(path, context, script_of(context))
        by_episode = grouped(self._whole.rows, lambda row: row.episode)
        self._episodes = {episode: Storyboard(rows=rows) for episode, rows in by_episode.items()}
        self._positions = {id(row): position for position, row in enumerate(self._whole.rows)}

    def find_rows(self, takes: list[_Take]) -> None:
        if not any("shot" in take.item.labels for take in takes):
            raise BadInput(f"--pattern needs {{shot}}, to find each file's row in {self._path.name}.")
        for take in takes:
            episode = take.item.labels.get("episode") if self._whole.episodes else None
            if board := self._episodes.get(episode) if episode else self._whole:
                take.rows = self._rows(board, take)
            if take.rows:
                self._give_context(take)
        if not any(take.rows for take in takes):
            raise BadInput(
                f"No file has a row in {self._path.name}. The files are of shots {some(take.shot for take in takes)}; "
                f"the rows are {some(row.shot for row in self._whole.rows)}."
            )
        boarded = {take.item.labels.get("episode") for take in takes if take.rows}
        if not self._whole.episodes and len(boarded) > 1:
            raise BadInput(
                f"The files are of episodes {some(map(str, sorted(boarded, key=str)))}, but {self._path.name} does not "
                "say which episode a row is in. Add that column, or name one episode in the pattern, as in 'ep1_…'."
            )

    def position(self, take: _Take) -> int:
        return self._positions[id(take.rows[0])]

    def lacking(self, takes: list[_Take]) -> list[str]:
        filmed = {id(row) for take in takes for row in take.rows}
        return [row.shot for row in self._episodes[takes[0].rows[0].episode].rows if id(row) not in filmed]

    def episodes_without(self, takes: list[_Take]) -> list[str]:
        filmed = {take.rows[0].episode for take in takes}
        return [episode for episode in self._whole.episodes if episode not in filmed]

    def _rows(self, board: Storyboard, take: _Take) -> list[Row]:
        try:
            return rows_numbered(board, take.shot, self._path.name)
        except BadInput as error:
            how = " Put {episode} in --pattern, or add -c episode=N." * (len(board.episodes) > 1)
            raise BadInput(f"{take.name}: {str(error).removesuffix(' Give `episode` too.')}{how}") from None

    def _give_context(self, take: _Take) -> None:
        row = take.rows[0]
        shot = row.shot if len(take.rows) == 1 and not row.clip else take.shot
        episode = row.episode or self._chosen
        take.item.context = Context(storyboard=self._path, shot=shot, episode=episode)
        take.item.labels |= {"shot": number_key(shot)} | ({"episode": episode_key(episode)} if episode else {})


def _tidied(labels: dict[str, str]) -> dict[str, str]:
    keys: dict[str, Callable[[str], str]] = {"shot": number_key, "take": number_key, "episode": episode_key}
    return {name: keys[name](value) if name in keys else value for name, value in labels.items()}


def _one_spelling(takes: list[_Take]) -> None:
    """Kling and kling are one generator."""
    spellings: dict[tuple[str, str], str] = {}
    for take in takes:
        labels = take.item.labels.items()
        take.item.labels = {name: spellings.setdefault((name, value.casefold()), value) for name, value in labels}


def _refuse_twins(takes: list[_Take]) -> None:
    for first, *others in grouped(takes, lambda take: (take.episode, take.shot, take.number)).values():
        if others:
            raise BadInput(
                f"{first.name} and {others[0].name} are the same take of shot {first.shot}. Remove one, or give "
                "--pattern a field that tells them apart, such as {take} or '{drama}/…'."
            )


def _whose(take: _Take) -> str:
    labels = dict(take.episode[1])
    episode = labels.pop("episode", None)
    return "_".join([*labels.values(), *([f"ep{episode}"] if episode else [])])


def _episodes(takes: list[_Take], taken: set[str], *, is_whole: bool) -> Iterator[Item]:
    """The first takes, which boards count; then the cut as it stood after each round of retakes.

    So every take is held against its neighbours, and a retake leaves the earlier cuts' verdicts standing.
    """
    shots = list(grouped(takes, lambda take: take.shot).values())
    stage, labels = takes[0].episode
    if len(shots) < 2 or stage not in _SEQUENCE_OF:
        return
    rounds = {take.number: take for take in sorted(takes, key=lambda take: take.number)}
    retaken = {take.number for own in shots for take in own[1:]}
    for position, (number, newest) in enumerate(rounds.items()):
        if position and number not in retaken:
            continue
        cut = [next((take for take in reversed(own) if take.number <= number), own[0]) for own in shots]
        label = newest.item.labels.get("take")
        name = "_".join(filter(None, (_whose(newest), _SEQUENCE_OF[stage], f"take{label}" if position else "")))
        while name in taken:
            name += "+"
        taken.add(name)
        context: dict[str, Any] = newest.item.context.model_dump(exclude_unset=True, exclude={"shot"})
        fields = {
            "id": name,
            "stage": _SEQUENCE_OF[stage],
            "artefact": [take.item.artefact[0] for take in cut],
            "context": context | ({} if is_whole else {"shots": [take.item.context.shot for take in cut]}),
            "labels": dict(labels) | ({"take": label} if label else {}),
            "upstream": [take.item.name for take in cut],
        }
        yield Item.parse(fields, name)
