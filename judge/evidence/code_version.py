"""Versions cached work by the code that made it, so that nobody has to remember to raise a number."""

import inspect
import sys
from functools import cache
from types import ModuleType

from judge import __version__
from judge.hashing import digest


@cache
def code_version(module_name: str) -> str:
    """A hash of the module and of what it imports, directly or not, from its own package."""
    package = module_name.partition(".")[0]
    sources: dict[str, str] = {}
    waiting = [module_name]
    while waiting:
        name = waiting.pop()
        module = sys.modules.get(name)
        if name in sources or module is None:
            continue
        sources[name] = _source_hash(module)
        waiting += [home for value in vars(module).values() if (home := _home(value)).partition(".")[0] == package]
    return digest(__version__, sources)[:16]


def _home(value: object) -> str:
    return value.__name__ if isinstance(value, ModuleType) else str(getattr(value, "__module__", ""))


@cache
def _source_hash(module: ModuleType) -> str:
    try:
        return digest(inspect.getsource(module))
    except OSError, TypeError:  # A notebook, or an empty package file.
        return ""
