"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from judge.errors import BadInput

if TYPE_CHECKING:
    from judge.items.item import Item

Files = Annotated[
    list[Path] | None, typer.Argument(help="The artefact: one file, or several in order.", metavar="[FILE]...")
]
ItemFile = Annotated[Path | None, typer.Option("--item", help="A YAML or JSON item: the artefact and its context.")]
Prompt = Annotated[str | None, typer.Option(help="What the artefact was asked to show.")]
ContextFields = Annotated[
    list[str] | None,
    typer.Option("--context", "-c", metavar="KEY=VALUE", help="A context field, such as script=ep1.md or shot=3."),
]
StageName = Annotated[str | None, typer.Option("--stage", help="The stage, where the files do not tell it.")]
Each = Annotated[bool, typer.Option("--each", help="Judge several files one by one.")]
Dimensions = Annotated[
    list[str] | None, typer.Option("--dimension", "-d", help="An id, a paper code or a glob. Default: the whole stage.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]

# Not derived from `Settings`, whose import would double the time of `judge --help`.
_SETTING_FLAGS = {
    "home": "Folder for the database, stored files and cache.",
    "model": "Any litellm name, or hf:REPO_OR_FOLDER. Default: the embedded model. Several vote.",
    "api_base": "Address of the hosted model's server.",
    "models_dir": "Folder that holds weights as OWNER/NAME.",
    "rubrics": "Folder of rubric files that add or override dimensions.",
    "database_url": "Default: SQLite in the home folder.",
    "files_url": "Where files are stored, such as s3://bucket/prefix.",
    "api_keys": "Comma-separated keys of the service.",
    "concurrency": "Requests that a hosted model is sent at once. Default: 16.",
    "timeout": "Seconds to wait for one reply of a hosted model. Default: 120.",
    "max_cost": "US dollars that the run may spend on hosted models.",
    "input_price": "US dollars per million input tokens, for a model whose price is not known.",
    "output_price": "The same for output tokens.",
    "max_rounds": "Rounds in which the model may call tools. Default: 4.",
    "max_pictures": "Pictures that the model is sent in one conversation. Default: 40.",
    "repeats": "Judge so many times, for the median band and its spread.",
    "native": "Also send audio, video or audio,video as they are, to a model that takes them.",
    "draft_checklist": "Let the hosted model add checks for the item, once per context.",
}
_FLAG_TYPES: dict[str, Any] = {"model": list[str] | None, "draft_checklist": bool | None}

Flags = dict[str, Any]
"""The settings given as flags, for `Judge(**flags)` or `Settings.load(**flags)`."""


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Adds a flag for each setting that the command does not declare itself, and hands them over as `flags`."""
    signature = inspect.signature(command)
    names = [name for name in _SETTING_FLAGS if name not in signature.parameters]

    @wraps(command)
    def run(**given: Any) -> None:
        flags = {name: value for name in names if (value := given.pop(name)) is not None}
        flags |= {"model": ",".join(flags["model"])} if "model" in flags else {}
        command(flags=flags, **given)

    parameters = [parameter for parameter in signature.parameters.values() if parameter.name != "flags"]
    for name in names:
        option = typer.Option(f"--{name.replace('_', '-')}", help=f"{_SETTING_FLAGS[name]} [env: JUDGE_{name.upper()}]")
        annotation = Annotated[_FLAG_TYPES.get(name, str | None), option]  # type: ignore[valid-type]
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    vars(run)["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def key_values(pairs: list[str] | None) -> dict[str, Any]:
    """KEY=VALUE pairs. A value in brackets or braces is YAML; any other stays text."""
    from judge.items.documents import parse_data

    fields = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadInput(f"{pair!r} must be written as KEY=VALUE.")
        is_structure = value.strip()[:1] + value.strip()[-1:] in ("[]", "{}")
        fields[key.strip()] = parse_data(value, key) if is_structure else value
    return fields


def items_from(
    files: list[Path] | None,
    item_file: Path | None,
    prompt: str | None = None,
    context: list[str] | None = None,
    stage: str | None = None,
    each: bool = False,
) -> list["Item"]:
    """Files and options win over the item file's fields."""
    from judge.items.item import Item

    if not files and not item_file:
        raise BadInput("Give a file to judge, or --item.")
    item = Item.load(item_file, files) if item_file else Item.parse({"artefact": files})
    fields = item.model_dump(exclude_unset=True)
    fields["context"] = fields.get("context", {}) | key_values(context) | ({"prompt": prompt} if prompt else {})
    item = Item.parse(fields | ({"stage": stage} if stage else {}), "options")
    if each and len(item.artefact) > 1:
        return [item.model_copy(update={"id": None, "stage": stage, "artefact": [file]}) for file in item.artefact]
    return [item]
