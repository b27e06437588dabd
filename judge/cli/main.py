"""The `judge` command."""

import atexit
import gc
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from judge import __version__
from judge.cli.output import BAD_INPUT, FAILED, complain, say
from judge.cli.signatures import expanded
from judge.errors import BadInput, JudgeError

# In the order of the help. Each is a function in the module of its name.
_COMMANDS = (
    *("score", "batch", "triage", "serve", "inspect", "trace", "keyframes", "dimensions", "tools", "tool"),
    *("board", "chain", "agree", "calibrate", "probe", "doctor", "worker", "prune"),
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        say(f"drama-judge {__version__}")
        raise typer.Exit


def _judge(
    _version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Judge AI-generated short drama, from storyboard to finished episodes."""


def make_app(commands: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_judge,
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in commands:
        app.command()(expanded(getattr(import_module(f"judge.cli.commands.{name}"), name)))
    return app


def _skip_last_collection() -> None:
    if "triton" not in sys.modules:  # It comes with CUDA builds of torch, and would list its objects as leaks.
        gc.freeze()


def main() -> None:
    # Imports make millions of lasting objects, which the collector would walk again and again, and once more at exit.
    gc.set_threshold(50_000)
    atexit.register(_skip_last_collection)
    named = [word for word in sys.argv[1:2] if word in _COMMANDS]  # The others need not be loaded.
    try:
        make_app(named or _COMMANDS)(prog_name="judge")
    except (JudgeError, OSError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT if isinstance(error, BadInput | OSError) else FAILED)
