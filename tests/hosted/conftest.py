import sys
from contextlib import ExitStack

import pytest

from judge import Judge
from judge.records.stage import STAGES
from tests.hosted.cases import write_rubric
from tests.support.providers import Provider

_ports: set[int] | None = None
_strays: list[object] = []


def _watch(event, arguments):
    """Stops, before it is made, any connection or look-up that is not for one of the test's own providers."""
    if _ports is None or event not in ("socket.connect", "socket.getaddrinfo"):
        return
    address = arguments[1] if event == "socket.connect" else arguments[:2]
    if address[0] != "127.0.0.1" or address[1] not in _ports:
        _strays.append(address)
        raise ConnectionRefusedError(f"{address} is not the named endpoint")


sys.addaudithook(_watch)


@pytest.fixture(scope="session")
def plain_rubrics(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rubrics")
    for stage in STAGES:
        write_rubric(folder, f"{stage}.plain", default=False)
    return folder


@pytest.fixture
def may_download():
    """For tests whose tools load real networks, which may have to come from the hub."""


@pytest.fixture
def hosted(request, tmp_path_factory, monkeypatch, plain_rubrics):
    """Starts a provider, and gives a new judge that uses it. Nothing may be sent anywhere else."""
    global _ports
    _ports = None if "may_download" in request.fixturenames else set()
    _strays.clear()
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_REGION_NAME", "us-east-1")
    with ExitStack() as stack:

        def start(script=None, protocol="openai", limits=None, model=None, **settings):
            provider = stack.enter_context(Provider(script, protocol, model, **(limits or {})))
            if _ports is not None:
                _ports.add(provider.port)
            return Judge(**{"home": home, "rubrics": plain_rubrics} | provider.settings | settings), provider

        yield start
    _ports = None
    assert not _strays
