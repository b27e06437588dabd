"""Which of a judge's parts work on this machine."""

from pathlib import Path
from typing import Any

from judge import __version__
from judge.errors import Unavailable
from judge.evidence.hardware import torch_device, torch_dtype
from judge.evidence.lab import networks_of
from judge.evidence.networks import Network, Networks
from judge.evidence.registry import all_tools, find_tool, tool_names
from judge.loop.engine import Judge
from judge.models.embedded.model import EmbeddedModel
from judge.records.place import Record
from judge.threads import thread_count


class Part(Record):
    name: str
    ok: bool
    detail: str


class Checkup(Record):
    version: str
    home: Path
    hardware: str
    judge: Part
    networks: list[Part]
    tools: list[Part]


def checkup(judge: Judge, *, load: bool) -> Checkup:
    networks = {net: _network(net, judge.lab.networks, load) for net in networks_of(all_tools())}
    if isinstance(judge.model, EmbeddedModel):
        model = _network(judge.model.weights, judge.lab.networks, load)
    else:
        model = Part(name="judge", ok=True, detail=f"{judge.model.name} is hosted; this check does not call it.")
    precision = str(torch_dtype()).removeprefix("torch.")
    return Checkup(
        version=__version__,
        home=judge.settings.home,
        hardware=f"{torch_device().type} in {precision} with {thread_count()} threads",
        judge=model,
        networks=list(networks.values()),
        tools=[_tool(name, networks) for name in tool_names()],
    )


def _network(network: Network[Any], networks: Networks, load: bool) -> Part:
    try:
        networks.load(network) if load else networks.folder(network)
    except Unavailable as error:
        return Part(name=network.name, ok=False, detail=str(error))
    return Part(name=network.name, ok=True, detail=networks.repo(network) or "comes in its Python package")


def _tool(name: str, networks: dict[Network[Any], Part]) -> Part:
    try:
        needed = networks_of([find_tool(name)])
    except Unavailable as error:
        return Part(name=name, ok=False, detail=str(error))
    missing = [network.name for network in needed if not networks[network].ok]
    return Part(name=name, ok=not missing, detail=f"Missing: {', '.join(missing)}" if missing else "")
