from typing import Annotated

import typer

from judge.cli.signatures import Flags
from judge.errors import BadInput


def serve(
    flags: Flags,
    host: Annotated[str, typer.Option(help="Any address but loopback needs API keys.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave batches to `judge worker`.")] = False,
) -> None:
    """Run the service and its pages."""
    import logging
    import socket

    import uvicorn

    from judge.api.access import is_loopback
    from judge.api.app import create_app
    from judge.api.settings import ServiceSettings
    from judge.batches.monitoring import log_structured
    from judge.loop.engine import Judge

    judge, settings = Judge(**flags), ServiceSettings.load()
    if not is_loopback(host) and not judge.settings.api_keys:
        raise BadInput(f"Other machines could reach {host}, so the service needs API keys. Set JUDGE_API_KEYS.")
    settings.worker &= not no_worker
    app = create_app(judge, settings)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BadInput(f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port.") from None
    log_structured()
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
    logging.getLogger(__name__).info("Serving on %s", address, extra={"url": address, "model": judge.model_name})
    uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=30)).run([listener])
