"""Judge AI-generated short drama: `Judge` in this process, `Client` over HTTP."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from judge.client import Client
    from judge.errors import BadInput, JudgeError
    from judge.items.item import Item
    from judge.loop.engine import Judge
    from judge.records.verdict import Verdict

__version__ = "0.1.0"
__all__ = ["BadInput", "Client", "Item", "Judge", "JudgeError", "Verdict"]

_HOMES = {
    "BadInput": "judge.errors",
    "Client": "judge.client",
    "Item": "judge.items.item",
    "Judge": "judge.loop.engine",
    "JudgeError": "judge.errors",
    "Verdict": "judge.records.verdict",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `judge --help` and the client import no media or model library.
    if name not in _HOMES:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
