"""The real service on a loopback port, in a thread of this process."""

import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn

from judge.api.app import create_app
from judge.api.settings import ServiceSettings
from tests.support.servers import wait_for


@contextmanager
def serving(judge, **settings):
    """Yields an httpx client for it, whose `base_url` is its address."""
    app = create_app(judge, ServiceSettings(**settings))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=5))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            wait_for(lambda: server.started, "the service")
            with httpx.Client(base_url=url, timeout=300) as http:
                yield http
        finally:
            server.should_exit = True
            thread.join()


def problem_of(response, status):
    """The detail of a problem document with that status."""
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json"), (
        response.text
    )
    problem = response.json()
    assert problem["status"] == status
    assert problem["title"]
    return problem["detail"]
