"""An item with its files opened and checked: what tools and the loop work on."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from judge import limits
from judge.errors import BadInput
from judge.hashing import digest, file_digest
from judge.items.documents import TEXT_SUFFIXES, check_file
from judge.items.item import Context, Item
from judge.items.story import Script, Storyboard
from judge.items.understand import understand
from judge.media.media import Media
from judge.media.opening import open_media
from judge.records.stage import Stage


@dataclass(frozen=True, eq=False)
class Case:
    item: Item
    files: list[Media]
    """The artefact, in order; empty for a storyboard or a failed generation."""
    context: Context
    """The item's context, filled in from its storyboard row."""
    script: Script | None = None
    storyboard: Storyboard | None = None
    hashes: dict[Path, str] = field(default_factory=dict)
    """The SHA-256 of every file that the item names."""

    @property
    def kind(self) -> str:
        """picture, video, text, or nothing."""
        return self.files[0].kind if self.files else "text" if self.item.artefact else "nothing"

    @property
    def stage(self) -> Stage:
        """The stage when no dimension names one."""
        several = len(self.files) > 1
        if self.item.stage or self.kind == "text":
            return self.item.stage or "storyboard"
        if self.kind == "picture":
            return "episode_keyframes" if several else "keyframe"
        return "episode" if several else "shot"

    @cached_property
    def artefact_key(self) -> str:
        """Stands for the artefact's content, whatever its files are called."""
        return digest([media.sha256 for media in self.files], self.kind == "text" and self.storyboard)

    @cached_property
    def context_keys(self) -> dict[str, str]:
        """The same for each context field."""
        by_content = self.context.map_files(lambda path: Path(self.hashes[path])).model_dump(mode="json")
        by_content |= {"script": self.script, "storyboard": self.storyboard}
        return {
            name: "" if by_content[name] in (None, []) else digest(by_content[name]) for name in Context.model_fields
        }


def open_case(item: Item) -> Case:
    """Raises `BadInput`, naming the file and the cause, before any time or money is spent."""
    limits.refuse_over(limits.FILES_PER_ITEM, len(item.files()), "files", "The item")
    texts = [path for path in item.artefact if path.suffix.lower() in TEXT_SUFFIXES]
    if texts and len(item.artefact) > 1:
        raise BadInput(f"{texts[0].name} is text, and a storyboard is judged by itself. Use --each for several.")
    files = [] if texts else [_open_as(path, "picture", "video") for path in item.artefact]
    if len({media.kind for media in files}) > 1:
        raise BadInput("The artefact mixes pictures and videos. Give one kind, or use --each.")
    context = item.context
    pictures = [path for part in (*context.characters, *context.scenes) for path in part.images]
    opened = files + [_open_as(path, "picture") for path in pictures + [key.image for key in context.keyframes]]
    opened += [_open_voice(character.voice) for character in context.characters if character.voice]
    known = {media.path: media.sha256 for media in opened}
    hashes = {path: known.get(path.absolute()) or _hash_text(path) for path in item.files()}
    understood = understand(item, artefact_is_text=bool(texts))
    return Case(item, files, understood.context, understood.script, understood.storyboard, hashes)


def _open_as(path: Path, *kinds: str) -> Media:
    media = open_media(path)
    if media.kind not in kinds:
        found = "sound without a picture" if media.kind == "sound" else f"a {media.kind}"
        raise BadInput(f"{path.name} is {found}, where a {' or '.join(kinds)} is needed.")
    return media


def _open_voice(path: Path) -> Media:
    media = open_media(path)
    if not media.has_audio:
        raise BadInput(f"{path.name} is given as a voice, but has no sound.")
    return media


def _hash_text(path: Path) -> str:
    check_file(path, limits.TEXT_BYTES)
    return file_digest(path)
