"""The `judge` command."""

import atexit
import gc
import pkgutil
import sys
from importlib import import_module

import typer

from judge.cli import commands
from judge.cli.output import BAD_INPUT, FAILED, complain
from judge.errors import BadInput, JudgeError


def make_app() -> typer.Typer:
    app = typer.Typer(
        help="Judge AI-generated short drama, from storyboard to finished episodes.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").commands)
    return app


def main() -> None:
    # Imports make millions of lasting objects, which the collector would walk again and again, and once more at exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        make_app()(prog_name="judge")
    except (JudgeError, OSError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT if isinstance(error, BadInput | OSError) else FAILED)
