"""The installed tools. Ours and a user's join alike, through the entry-point group `judge.tools`."""

import logging
import threading
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from judge.errors import NotFound, Unavailable, unknown
from judge.evidence.tool import Tool
from judge.records.stage import Stage

log = logging.getLogger(__name__)

_importing = threading.RLock()


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in sorted(entry_points(group="judge.tools"), key=lambda entry: entry.name)}


def tool_names() -> list[str]:
    return list(_entries())


@cache
def find_tool(name: str) -> Tool:
    if name not in _entries():
        raise NotFound(unknown("tool", name, _entries()))
    try:
        with _importing:
            found = _entries()[name].load()
    except Exception as error:
        raise Unavailable(f"The tool {name} cannot be imported: {error!r}") from error
    if not isinstance(found, Tool) or found.name != name:
        raise Unavailable(f"The entry point {name} must be a function of that name, decorated with @tool.")
    return found


@cache
def all_tools(stage: Stage | None = None) -> tuple[Tool, ...]:
    """One broken plug-in does not take the others with it; `judge doctor` names it."""
    tools = []
    for name in _entries():
        try:
            tools.append(find_tool(name))
        except Unavailable as error:
            log.debug("%s", error)
    return tuple(tool for tool in tools if stage is None or stage in tool.stages)
