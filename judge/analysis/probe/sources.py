"""The clean media that a probe starts from, cut down so that it stays quick."""

from importlib.resources import files
from itertools import takewhile
from pathlib import Path

from PIL import Image

from judge.analysis.probe.planting import timed_frames, whole_sound, with_artefact
from judge.evidence.case import Case, open_case
from judge.items.item import Context, Item
from judge.items.item_file import is_item_file
from judge.media.writing import write_video

SECONDS = 8.0
LONGEST_EDGE = 960
# What would be untrue of a part of a clip, or of one frame.
_ABOUT_THE_WHOLE = {"dialogue", "keyframes", "duration", "storyboard", "shot", "script", "script_text", "camera"}


def examples() -> list[Path]:
    return [Path(str(files("judge_examples"))) / name for name in ("clean.yaml", "storyboard.yaml")]


def read_source(path: Path) -> Item:
    """An item file, or the artefact itself."""
    return Item.load(path) if is_item_file(path) else Item(artefact=[path])


def cut_down(item: Item, folder: Path) -> list[Case]:
    """One source for each of the item's files."""
    case = open_case(item)
    if not case.files:
        return [case]
    sources = []
    for index, media in enumerate(case.files):
        single = item if len(case.files) == 1 else Item(artefact=[media.path])
        side = min(LONGEST_EDGE, max(media.width, media.height))
        if media.kind == "video" and (media.duration > SECONDS or side < max(media.width, media.height)):
            sound = whole_sound(media)
            frames = takewhile(lambda frame: frame[0] < SECONDS, timed_frames(media, side))
            trimmed = sound and (sound[0][:, : round(SECONDS * sound[1])], sound[1])
            path = write_video(folder / f"{index}.mp4", frames, trimmed, fps=media.fps, crf=17)
            single = _part_of(single, path) if media.duration > SECONDS else _same_as(single, path)
        sources.append(open_case(single))
    return sources


def middle_frame(source: Case, folder: Path) -> Case:
    media, path = source.files[0], folder / f"{source.artefact_key}.png"
    Image.fromarray(media.frame_at(media.duration / 2).rgb()).save(path, compress_level=1)
    return open_case(_part_of(source.item, path).model_copy(update={"id": f"{source.item.name} (frame)"}))


def _same_as(item: Item, path: Path) -> Item:
    return with_artefact(item, path).model_copy(update={"id": item.name})


def _part_of(item: Item, path: Path) -> Item:
    context = Context(**item.context.model_dump(exclude_unset=True, exclude=_ABOUT_THE_WHOLE))
    return _same_as(item, path).model_copy(update={"context": context, "stage": None})
