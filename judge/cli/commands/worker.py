from typing import Annotated

import typer

from judge.cli.signatures import Flags


def worker(
    flags: Flags,
    metrics_port: Annotated[int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics.")] = None,
    metrics_host: Annotated[str, typer.Option(help="Where the metrics are served, without a key.")] = "127.0.0.1",
) -> None:
    """Run a further worker for batches.

    It takes those that were submitted to the same database, with the same model and rubrics.
    """
    import logging
    import time

    from prometheus_client import start_http_server

    from judge.batches.monitoring import Metrics, log_structured
    from judge.batches.service import Batches
    from judge.batches.worker import Worker
    from judge.cli.stopping import interruptible
    from judge.loop.engine import Judge

    batches = Batches(Judge(**flags))
    metrics, working = Metrics(batches), Worker(batches)
    if metrics_port:
        start_http_server(metrics_port, metrics_host, metrics.registry)
    log_structured()
    with interruptible("Stopped. Other workers take over its items.", status=0):
        working.start()
        try:
            logging.getLogger(__name__).info("Waiting for batches", extra={"model": batches.judge.model_name})
            while not working.failure:
                time.sleep(0.25)
            raise working.failure  # It leaves, so that its items are not held up.
        finally:
            working.stop()
