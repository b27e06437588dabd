"""Imports litellm on first use, set up so that it fetches nothing and prints nothing."""

import gc
import inspect
import logging
import os
import threading
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

# litellm reads these while it is imported. Without them it downloads price lists, loads .env and opens image URLs.
_ENVIRONMENT = {
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_MODE": "PRODUCTION",
    "MAX_IMAGE_URL_DOWNLOAD_SIZE_MB": "0",
    # OpenAI-style requests then go through litellm's own client: a third less CPU than through OpenAI's.
    "EXPERIMENTAL_OPENAI_BASE_LLM_HTTP_HANDLER": "true",
}

_importing = threading.Lock()


def litellm() -> Any:
    with _importing:
        return _imported()


def complete(**request: Any) -> Any:
    """`litellm.completion`, without the wrapper for its callbacks, cache, retries and cost reports.

    We use none of them, they take a third of a request's CPU time, and a callback that some other part of the
    process has registered would be sent the artefact.
    """
    completion, log = _bare()
    silent = log(request["model"], [], False, "completion", datetime.now(), litellm_call_id="", function_id="")
    return completion(**request, litellm_logging_obj=silent)


@cache
def _bare() -> tuple[Callable[..., Any], Any]:
    library = litellm()
    from litellm.litellm_core_utils.litellm_logging import Logging

    silenced = dict.fromkeys(("pre_call", "post_call"), lambda *_, **__: None)
    return inspect.unwrap(library.main.completion), type("Silent", (Logging,), silenced)


@cache
def _imported() -> Any:
    os.environ.update(_ENVIRONMENT)
    was_collecting = gc.isenabled()
    gc.disable()  # The import makes millions of lasting objects, which each collection would walk again.
    try:
        import litellm
    finally:
        gc.freeze()
        if was_collecting:
            gc.enable()
    litellm.suppress_debug_info = True  # Else it prints adverts on standard output, in the middle of --json.
    litellm.telemetry = False
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)  # Its messages can quote requests, headers included.
    return litellm
