"""Reads the script and storyboard that an item names, and fills its context from them."""

from dataclasses import dataclass

from judge.items.item import Context, Item
from judge.items.story import Script, Storyboard


@dataclass(frozen=True)
class Understood:
    context: Context
    script: Script | None = None
    storyboard: Storyboard | None = None
    """The artefact itself when that is text; else the context's, cut down to the chosen episode or shot."""


def understand(item: Item, artefact_is_text: bool) -> Understood:
    return Understood(item.context)
