"""Ctrl-C and SIGTERM for commands that run a worker."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from judge.cli.output import complain

INTERRUPTED = 130


@contextmanager
def interruptible(parting: str, status: int = INTERRUPTED) -> Iterator[None]:
    """After the body's own clean-up the process ends at once: Python would wait for every model call in flight."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        complain(parting)
        sys.stdout.flush()
        os._exit(status)
