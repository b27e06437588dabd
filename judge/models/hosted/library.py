"""Imports litellm on first use, set up so that it fetches nothing and prints nothing."""

import gc
import inspect
import logging
import os
import threading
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
    completion = inspect.unwrap(litellm().main.completion)
    return completion(**request, num_retries=0, max_retries=0, litellm_logging_obj=silent_log(request["model"]))


def silent_log(model: str) -> Any:
    """What litellm writes a call's notes in."""
    return _silent()(model, [], False, "completion", datetime.now(), litellm_call_id="", function_id="")


@cache
def _silent() -> Any:
    litellm()
    from litellm.litellm_core_utils.litellm_logging import Logging

    silenced = dict.fromkeys(("pre_call", "post_call"), lambda *_, **__: None)
    return type("Silent", (Logging,), silenced)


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
