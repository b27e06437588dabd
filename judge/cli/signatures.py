"""Lets a command take a group of options as one parameter, which Typer cannot."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, get_args

import typer

# Not derived from `Settings`, whose import would double the time of `judge --help`.
_SETTINGS = {
    "home": ("FOLDER", "Holds the database, stored files and cache."),
    "model": ("NAME", "Any litellm name, or hf:REPO_OR_FOLDER. Default: the embedded model. Several vote."),
    "api_base": ("URL", "Address of the hosted model's server."),
    "models_dir": ("FOLDER", "Holds weights as OWNER/NAME."),
    "rubrics": ("FOLDER", "Rubric files that add or override dimensions."),
    "database_url": ("URL", "Default: SQLite in the home folder."),
    "files_url": ("URL", "Where files are stored, such as s3://bucket/prefix."),
    "api_keys": ("KEYS", "Comma-separated keys of the service."),
    "concurrency": ("N", "Requests that a hosted model is sent at once. Default: 16."),
    "timeout": ("SECONDS", "How long to wait for one reply of a hosted model. Default: 120."),
    "max_cost": ("USD", "What the run may spend on hosted models."),
    "input_price": ("USD", "Per million input tokens, for a model whose price is not known."),
    "output_price": ("USD", "The same for output tokens."),
    "max_rounds": ("N", "Rounds in which the model may call tools. Default: 4."),
    "max_pictures": ("N", "Pictures that the model is sent in one conversation. Default: 40."),
    "repeats": ("N", "Judge so many times, for the median band and its spread."),
    "native": ("KINDS", "Also send audio, video or audio,video as they are, to a model that takes them."),
    "draft_checklist": ("", "Let the hosted model add checks for the item, once per context."),
}
_TYPES: dict[str, Any] = {"model": list[str] | None, "draft_checklist": bool | None}

Flags = Annotated[dict[str, Any], tuple(_SETTINGS)]
"""The settings given as flags, for `Judge(**flags)` or `Settings.load(**flags)`."""
DataFlags = Annotated[dict[str, Any], ("home", "models_dir", "rubrics", "database_url", "files_url")]
"""For a command that asks no model."""


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Gives an option for each field of a parameter that is a dataclass, and for each setting of `flags`."""
    declared = signature(command).parameters
    groups: dict[str, Any] = {name: own.annotation for name, own in declared.items() if is_dataclass(own.annotation)}
    parameters = [
        parameter
        for name, own in declared.items()
        if name != "flags"
        for parameter in (signature(groups[name]).parameters.values() if name in groups else [own])
    ]
    settings = [name for name in get_args(declared["flags"].annotation)[1] if name not in declared]

    @wraps(command)
    def run(**given: Any) -> None:
        made = {name: group(*map(given.pop, signature(group).parameters)) for name, group in groups.items()}
        flags = {name: value for name in settings if (value := given.pop(name)) is not None}
        command(flags=flags, **made, **given)

    parameters = [one.replace(kind=Parameter.KEYWORD_ONLY) for one in (*parameters, *map(_flag, settings))]
    vars(run)["__signature__"] = signature(command).replace(parameters=parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _flag(name: str) -> Parameter:
    metavar, meaning = _SETTINGS[name]
    option = typer.Option(f"--{name.replace('_', '-')}", metavar=metavar, help=f"{meaning} [env: JUDGE_{name.upper()}]")
    annotation = Annotated[_TYPES.get(name, str | None), option]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
