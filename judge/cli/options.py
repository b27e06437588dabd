"""Arguments and options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from judge.cli.output import complain
from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.items.item import Item

Files = Annotated[
    list[Path] | None,
    typer.Argument(help="The artefact: one file, or several in order. Or an item file.", metavar="FILE"),
]
ItemFile = Annotated[
    Path | None, typer.Option("--item", metavar="FILE", help="A YAML or JSON item: the artefact and its context.")
]
Prompt = Annotated[str | None, typer.Option(metavar="TEXT", help="What the artefact was asked to show.")]
ContextFields = Annotated[
    list[str] | None,
    typer.Option("--context", "-c", metavar="KEY=VALUE", help="Such as script=ep1.md, shot=3 or props=[cup,key]."),
]
StageName = Annotated[
    str | None,
    typer.Option(
        "--stage", metavar="STAGE", help="Where the files do not tell it, such as episode for one video with cuts."
    ),
]
Dimensions = Annotated[
    list[str] | None,
    typer.Option("--dimension", "-d", metavar="ID", help="An id, a paper code or a glob. Default: the whole stage."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
FailUnder = Annotated[float | None, typer.Option(min=1, max=5, metavar="BAND", help="Exit with 1 if a band is lower.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Judge again, even what was judged before.")]


@dataclass(frozen=True)
class ItemOptions:
    files: Files = None
    item: ItemFile = None
    prompt: Prompt = None
    context: ContextFields = None
    stage: StageName = None

    def parsed(self) -> Item:
        """Files and options win over the item file's fields."""
        from judge.items.item import Item
        from judge.items.item_file import is_item_file

        if not self.files and not self.item:
            raise BadInput("Give a file to judge, or --item.")
        if folder := next(filter(Path.is_dir, self.files or ()), None):
            raise BadInput(f"{folder} is a folder. To judge what is in it: judge batch {folder} --out results.jsonl")
        if self.item:
            item = Item.load(self.item, self.files)
        elif self.files and len(self.files) == 1 and is_item_file(self.files[0]):
            item = Item.load(self.files[0])
        else:
            item = Item.parse({"artefact": self.files})
        fields: dict[str, Any] = item.model_dump(exclude_unset=True) | ({"stage": self.stage} if self.stage else {})
        given = key_values(self.context) | ({"prompt": self.prompt} if self.prompt else {})
        return Item.parse(fields | {"context": fields.get("context", {}) | given}, "options")

    def to_judge(self) -> Item:
        """A misspelt field must not pass for one that was checked."""
        item = self.parsed()
        if ignored := [*item.ignored()]:
            complain(f"These fields are not known, and are ignored: {', '.join(ignored[:20])}")
        return item


def assignments(
    pairs: list[str] | None, form: str, split: Callable[[str, str], tuple[str, str, str]] = str.partition
) -> dict[str, str]:
    """`form` is how a pair is written, for the message."""
    found: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = map(str.strip, split(pair, "="))
        if not key or not equals:
            raise BadInput(f"{pair[:80]!r} must be written as {form}.")
        if found.setdefault(key, value) != value:
            raise BadInput(f"{key[:80]!r} is given two values: {found[key][:80]!r} and {value[:80]!r}.")
    return found


def key_values(pairs: list[str] | None) -> dict[str, Any]:
    """A value in brackets or braces is YAML; any other stays text."""
    from judge.items.documents import parse_data

    return {
        key: parse_data(value, key) if value[:1] + value[-1:] in ("[]", "{}") else value
        for key, value in assignments(pairs, "KEY=VALUE, or KEY=[ONE, TWO] for a list").items()
    }
